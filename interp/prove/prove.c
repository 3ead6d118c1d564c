/* The claims about one spectator at a time. What the model leaves open falls to running everyone. */
#include "prove/claim.h"

#include "run/walk.h"

#include <math.h>

/* A case that goes badly must leave time for the others, and for running everyone. */
static double share_for(const Model *model, size_t index) {
    return index + 1 < model->cases.count ? 0.5 : 0.9;
}

static void challenge_case(Claim *claim, size_t index, const Term *condition) {
    const Model *model = claim->crowd->model;
    const Case *in = &model->cases.items[index];
    if (condition && term_is(condition, 0)) return;
    const Challenge challenge = {condition, {role_of(claim->arena, in, in->choices.count)}, 1};
    claim_challenge(claim, &challenge, share_for(model, index));
}

static const Term *among_finishers(const Claim *claim, const Case *in, const Term *condition) {
    return condition ? term_and(claim->crowd->model->graph, in->finishes, condition) : NULL;
}

static bool needs_everyone(const Crowd *crowd, Proof proof) {
    if (!crowd->model) return true;
    return proof.status == PROOF_UNKNOWN && !fuel_is_out(crowd->fuel) &&
           isfinite(model_population(crowd->model));
}

/* What running everyone came to, after `before`. */
static Proof by_everyone(Proof before, const Spectator *witness, CrowdEnd end) {
    if (witness) return (Proof){PROOF_BROKEN, METHOD_EVERY_SPECTATOR, {witness}};
    if (end == CROWD_COMPLETE) return (Proof){.status = PROOF_HOLDS, .methods = METHOD_EVERY_SPECTATOR};
    return (Proof){.methods = before.methods | (end == CROWD_ENDLESS ? 0U : METHOD_EVERY_SPECTATOR)};
}

static bool is_stuck(const Claim *claim, const Spectator *const *spectators) {
    (void)claim;
    return spectators[0]->outcome == OUTCOME_STUCK || spectators[0]->outcome == OUTCOME_TOO_LARGE;
}

Proof prove_nobody_stuck(Arena *arena, const Crowd *crowd) {
    Claim claim = claim_open(arena, crowd);
    claim.is_broken_by = is_stuck;
    for (size_t i = 0; crowd->model && i < crowd->model->cases.count && claim_goes_on(&claim); i++) {
        const Case *in = &crowd->model->cases.items[i];
        challenge_case(&claim, i, in->stuck);
        for (size_t event = 0; event < in->events.count; event++)
            if (in->events.items[event].kind == EVENT_DOUBT && claim_goes_on(&claim))
                claim_options(&claim, in, event);
    }
    const Proof proof = claim_close(&claim);
    if (!needs_everyone(crowd, proof)) return proof;
    const Tally tally =
        crowd_tally(arena, crowd, ARENA_ARRAY(arena, const Expr *, crowd->program->targets.count));
    const Spectator *witness = tally.first_stuck;
    if (!witness && tally.first_unfinished && tally.first_unfinished->outcome == OUTCOME_TOO_LARGE)
        witness = tally.first_unfinished;
    return by_everyone(proof, witness, tally.unfinished > 0 ? CROWD_OUT_OF_ROOM : tally.end);
}

static bool is_misled(const Claim *claim, const Spectator *const *spectators) {
    const Crowd *crowd = claim->crowd;
    return spectators[0]->outcome == OUTCOME_FINISHED &&
           rule_fit(crowd->program, claim->expr, claim->target, spectators[0], crowd->fuel) == FIT_WRONG;
}

Proof prove_rule(Arena *arena, const Crowd *crowd, size_t target, const Expr *rule) {
    Claim claim = claim_open(arena, crowd);
    claim.is_broken_by = is_misled;
    claim.expr = rule;
    claim.target = target;
    for (size_t i = 0; crowd->model && i < crowd->model->cases.count && claim_goes_on(&claim); i++) {
        const Case *in = &crowd->model->cases.items[i];
        if (!in->targets) continue;
        const Term *misses = model_rule_misses(crowd->model, in, target, rule, crowd->fuel);
        challenge_case(&claim, i, among_finishers(&claim, in, misses));
        if (!misses && claim.proof.status == PROOF_UNKNOWN) break;
    }
    const Proof proof = claim_close(&claim);
    if (!needs_everyone(crowd, proof)) return proof;
    const Expr **rules = ARENA_ARRAY(arena, const Expr *, crowd->program->targets.count);
    rules[target] = rule;
    const Tally tally = crowd_tally(arena, crowd, rules);
    const bool misled = tally.first_wrong && is_misled(&claim, &tally.first_wrong);
    const bool all_known = tally.wrong == 0 && tally.unfinished == 0;
    return by_everyone(proof, misled ? tally.first_wrong : NULL, all_known ? tally.end : CROWD_OUT_OF_ROOM);
}

/* A fault unless the condition was evaluated, or is stuck. */
static Value meets(Arena *arena, const Claim *claim, const Spectator *spectator) {
    if (spectator->outcome != OUTCOME_FINISHED || !claim->expr)
        return value_small(spectator->outcome == OUTCOME_FINISHED);
    const Value truth =
        evaluate(arena, claim->crowd->program, claim->expr, spectator->names, claim->crowd->fuel);
    if (value_is_fault(truth) && !fault_is_stuck(truth.fault)) return truth;
    return value_small(value_is_number(truth) && !value_is(truth, 0));
}

static bool is_somebody(const Claim *claim, const Spectator *const *spectators) {
    return value_is(meets(claim->arena, claim, spectators[0]), 1);
}

typedef struct Lookout {
    const Claim *claim;
    Arena scratch;
    const Spectator *found;
    bool in_doubt;
} Lookout;

static bool look_out(void *context, const Spectator *spectator) {
    Lookout *lookout = context;
    const ArenaMark mark = arena_mark(&lookout->scratch);
    const Value truth = meets(&lookout->scratch, lookout->claim, spectator);
    arena_release(&lookout->scratch, mark);
    lookout->in_doubt |= value_is_fault(truth) || spectator_met_limit(spectator);
    if (value_is(truth, 1))
        lookout->found = spectator_copy(lookout->claim->arena, lookout->claim->crowd->program, spectator);
    return !lookout->found;
}

Proof prove_nobody(Arena *arena, const Crowd *crowd, const Expr *condition) {
    Claim claim = claim_open(arena, crowd);
    claim.is_broken_by = is_somebody;
    claim.expr = condition;
    for (size_t i = 0; crowd->model && i < crowd->model->cases.count && claim_goes_on(&claim); i++) {
        const Case *in = &crowd->model->cases.items[i];
        if (!in->targets) continue;
        const Term *holds =
            condition ? model_condition(crowd->model, in, condition, crowd->fuel) : in->finishes;
        challenge_case(&claim, i, among_finishers(&claim, in, holds));
    }
    const Proof proof = claim_close(&claim);
    if (!needs_everyone(crowd, proof)) return proof;
    Lookout lookout = {.claim = &claim};
    const WalkEnd end = walk_everyone(crowd->program, crowd->fuel, look_out, &lookout);
    arena_free(&lookout.scratch);
    const CrowdEnd ran = end == WALK_COMPLETE && !lookout.in_doubt ? CROWD_COMPLETE : CROWD_OUT_OF_TIME;
    return by_everyone(proof, lookout.found, end == WALK_ENDLESS ? CROWD_ENDLESS : ran);
}
