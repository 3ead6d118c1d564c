#include "derive/advice/advice.h"

#include "derive/advice/description.h"
#include "derive/advice/mender.h"
#include "syntax/expr.h"

/* Somebody who has a failure to look at should not be kept waiting for advice. */
static const Work WORK_ON_A_FAILURE = WORK_OF_MILLISECONDS(1200);

static Crowd crowd_of(const Mender *mender, Model *model, const Fuel *fuel) {
    return (Crowd){.program = mender->program, .model = model, .fuel = fuel, .jobs = mender->options.jobs};
}

static void count_failures(const Mender *mender, const RollCall *roll, Model *model) {
    Advice *advice = mender->advice;
    const Program *program = mender->program;
    if (roll->complete) {
        advice->failing = roll->failing;
        advice->population = roll->counted.count;
    } else if (program->rules.count && model && !model_is_endless(model)) {
        const Fuel fuel = fuel_share(mender->fuel, 0.3);
        const Crowd crowd = crowd_of(mender, model, &fuel);
        const Tally tally = crowd_tally(mender->arena, &crowd, verdict_performed_rules(mender->verdict));
        if (tally.end != CROWD_COMPLETE || tally.unfinished) return;
        advice->failing = tally.wrong + tally.stuck;
        advice->population = tally.spectators;
    }
}

/* That nobody whom the description counts as failing finishes with the right reveal. */
static bool all_described_do_fail(const Mender *mender, Description description, Model *model) {
    Arena *arena = mender->arena;
    const Program *program = mender->program;
    Expr *escapes = description.of_working ? expr_compound(arena, EXPR_NOT, &description.condition, 1)
                                           : description.condition;
    for (size_t i = 0; i < program->rules.count; i++) {
        Expr *both[] = {escapes, expr_operator(arena, OPERATOR_EQUAL, program->rules.items[i],
                                               program->targets.items[i])};
        escapes = expr_compound(arena, EXPR_AND, both, 2);
    }
    const Fuel fuel = fuel_share(mender->fuel, 0.3);
    const Crowd crowd = crowd_of(mender, model, &fuel);
    return prove_nobody(arena, &crowd, escapes).status == PROOF_HOLDS;
}

/* True if leaving out those who fail is a mend. */
static bool tell_who_fails(const Mender *mender, Model *model) {
    Advice *advice = mender->advice;
    Arena scratch = {0};
    const Fuel fuel = fuel_share(mender->fuel, 0.5);
    const RollCall roll = roll_call_take(&scratch, mender->program, mender->verdict->witnesses,
                                         model && model_is_endless(model), &fuel);
    if (roll.misled) advice->misled = spectator_copy(mender->arena, mender->program, roll.misled);
    advice->misled_target = roll.misled_target;
    count_failures(mender, &roll, model);
    const Description description = describe_failures(mender->arena, mender->program, &roll, &fuel);
    arena_free(&scratch);
    if (!description.condition) return false;
    /* Where everyone left is one of two look-alikes, a bound can keep more spectators than this would. */
    const bool worth_keeping = mender->program->rules.count || mender->verdict->reason == REASON_STUCK;
    const bool rest_work =
        worth_keeping && mend_by_condition(mender, description.condition, description.of_working);
    if (roll.complete || (rest_work && all_described_do_fail(mender, description, model))) {
        advice->condition = description.condition;
        advice->describes_working = description.of_working;
    }
    return rest_work;
}

/* Sending spectators away is the last resort, though it is the first mend to be found. */
static void move_first_to_last(Advice *advice) {
    const Mend first = advice->mends.items[0];
    for (size_t i = 1; i < advice->mends.count; i++) advice->mends.items[i - 1] = advice->mends.items[i];
    advice->mends.items[advice->mends.count - 1] = first;
}

static void in_share_of_time(Mender mender, double share, void (*mend)(const Mender *)) {
    const Fuel fuel = fuel_share(mender.fuel, share);
    mender.fuel = &fuel;
    mend(&mender);
}

Advice advise(Arena *arena, Verdict *verdict, DeriveOptions options, const Fuel *fuel) {
    Advice advice = {0};
    const Fuel brief = fuel_part(fuel, WORK_ON_A_FAILURE);
    const Mender mender = {
        arena, verdict, verdict->program, options, verdict->kind == VERDICT_FAILS ? &brief : fuel, &advice};
    if (verdict->kind == VERDICT_UNDECIDED) mend_by_bound(&mender);
    if (verdict->reason == REASON_EXAMPLE) mend_example(&mender);
    if (verdict->kind != VERDICT_FAILS || verdict->reason > REASON_WRONG_RULE) return advice;

    const bool narrowed = tell_who_fails(&mender, verdict_model(arena, verdict, &brief));
    /* With a rule to keep, a misprint is the likelier cause; without one, a question left out. */
    const bool ambiguous = verdict->reason == REASON_AMBIGUOUS, has_rule = mender.program->rules.count > 0;
    if (ambiguous && !has_rule) in_share_of_time(mender, 0.4, mend_question);
    in_share_of_time(mender, 0.5, mend_constant);
    if (ambiguous && has_rule && !advice.mends.count) in_share_of_time(mender, 0.5, mend_question);
    if (narrowed)
        move_first_to_last(&advice);
    else
        mend_by_bound(&mender);
    return advice;
}
