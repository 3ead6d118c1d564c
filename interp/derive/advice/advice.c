#include "derive/advice/advice.h"

#include "derive/advice/description.h"
#include "derive/advice/mender.h"
#include "syntax/expr.h"

enum { MOST_LISTED = 60000, MOST_LISTED_IF_ENDLESS = 1000, DRAWS = 200 };

/* Somebody who has a failure to look at should not be kept waiting for advice. */
static const Work WORK_ON_A_FAILURE = WORK_OF_MILLISECONDS(2200),
                  WORK_ON_A_BOUND = WORK_OF_MILLISECONDS(2000), WORK_ON_A_COUNT = WORK_OF_MILLISECONDS(1600),
                  WORK_ON_WHO_FAILS = WORK_OF_MILLISECONDS(400),
                  WORK_ON_ONE_KIND_OF_MEND = WORK_OF_MILLISECONDS(450);

/* With a sample that lists everyone or, where that is too many, some. */
static Analysis *list_spectators(Arena *arena, const Mender *mender, const Fuel *fuel) {
    Analysis *listing = analysis_of(arena, mender->program, mender->options.jobs);
    listing->model = mender->verdict->model;
    Sample *sample = &listing->sample;
    sample->lists_members = true;
    const bool is_endless = listing->model && model_is_endless(listing->model);
    sample_walk(sample, is_endless ? MOST_LISTED_IF_ENDLESS : MOST_LISTED, SIZE_MAX, fuel);
    if (sample->met_everyone) return listing;
    for (size_t i = 0; i < COUNT_OF(mender->verdict->witnesses) && mender->verdict->witnesses[i]; i++)
        sample_add(sample, mender->verdict->witnesses[i], MET_AS_WITNESS, mender->fuel);
    sample_draw(sample, DRAWS, mender->fuel);
    return listing;
}

/* That nobody whom the description counts as failing finishes with the right reveal. */
static bool all_described_do_fail(const Mender *mender, Description description) {
    Arena *arena = mender->arena;
    const Program *program = mender->program;
    Expr *escapes = description.of_working ? expr_compound(arena, EXPR_NOT, &description.condition, 1)
                                           : description.condition;
    for (size_t i = 0; i < program->rules.count; i++) {
        Expr *both[] = {escapes, expr_operator(arena, OPERATOR_EQUAL, program->rules.items[i],
                                               program->targets.items[i])};
        escapes = expr_compound(arena, EXPR_AND, both, 2);
    }
    const Fuel fuel = fuel_part(mender->fuel, WORK_ON_WHO_FAILS);
    return decide(mender->verdict->analysis, (Question){.kind = QUESTION_NOBODY, .expr = escapes}, &fuel)
        .proof;
}

/* True if leaving out those who fail is a mend. */
static bool tell_who_fails(const Mender *mender) {
    Advice *advice = mender->advice;
    Arena scratch = {0};
    Fuel fuel = fuel_part(mender->fuel, WORK_ON_WHO_FAILS);
    Analysis *listing = list_spectators(&scratch, mender, &fuel);
    fuel = fuel_part(mender->fuel, WORK_ON_WHO_FAILS);
    const Description description = describe_failures(mender->arena, &listing->sample, &fuel);
    const Spectator *misled = sample_misled(&listing->sample, &advice->misled_target).spectators[0];
    if (misled) advice->misled = spectator_copy(mender->arena, mender->program, misled);
    const bool is_exact = listing->sample.is_complete;
    fuel = fuel_part(mender->fuel, WORK_ON_A_COUNT);
    const Decision count = decide(listing, (Question){.kind = QUESTION_HOW_MANY_FAIL}, &fuel);
    advice->failing = count.failing;
    advice->population = count.population;
    arena_free(&scratch);
    if (!description.condition) return false;
    /* Where everyone left is one of two look-alikes, a bound can keep more spectators than this would. */
    const bool worth_keeping = mender->program->rules.count || mender->verdict->reason == REASON_STUCK;
    const bool rest_work =
        worth_keeping && mend_by_condition(mender, description.condition, description.of_working);
    if (is_exact || (rest_work && all_described_do_fail(mender, description))) {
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

static void try_briefly(Mender mender, void (*mend)(const Mender *)) {
    const Fuel fuel = fuel_part(mender.fuel, WORK_ON_ONE_KIND_OF_MEND);
    mender.fuel = &fuel;
    mend(&mender);
}

Advice advise(Arena *arena, Verdict *verdict, DeriveOptions options, const Fuel *fuel) {
    Advice advice = {0};
    /* It has fuel of its own, since a verdict that burnt all there was needs advice most. */
    const Fuel wording = fuel_for_wording(fuel), until_deadline = fuel_until_deadline(&wording);
    const Fuel own =
        fuel_part(&until_deadline, verdict->kind == VERDICT_FAILS ? WORK_ON_A_FAILURE : WORK_ON_A_BOUND);
    const Mender mender = {arena, verdict, verdict->program, options, &own, &advice};
    if (verdict->kind == VERDICT_UNDECIDED) mend_by_bound(&mender);
    if (verdict->reason == REASON_EXAMPLE) mend_example(&mender);
    if (verdict->kind != VERDICT_FAILS || verdict->reason > REASON_WRONG_RULE) return advice;

    (void)verdict_model(verdict, &own);
    const bool narrowed = tell_who_fails(&mender);
    /* With a rule to keep, a misprint is the likelier cause; without one, a question left out. */
    const bool ambiguous = verdict->reason == REASON_AMBIGUOUS, has_rule = mender.program->rules.count > 0;
    if (ambiguous && !has_rule) try_briefly(mender, mend_question);
    try_briefly(mender, mend_constant);
    if (ambiguous && has_rule && !advice.mends.count) try_briefly(mender, mend_question);
    if (narrowed)
        move_first_to_last(&advice);
    else
        mend_by_bound(&mender);
    return advice;
}
