#include "prove/claim.h"

#include <math.h>

/* Of the time left, for making witnesses smaller. */
static const double REFINEMENT_SHARE = 0.2;

Claim claim_open(Arena *arena, const Crowd *crowd) {
    return (Claim){.arena = arena,
                   .crowd = crowd,
                   .solver = {.arena = arena, .jobs = crowd->jobs, .allowed = EVERY_METHOD},
                   .proof = {.status = PROOF_HOLDS}};
}

Proof claim_close(Claim *claim) {
    solver_close(&claim->solver);
    if (claim->proof.status == PROOF_UNKNOWN) claim->proof.methods |= claim->tried;
    return claim->proof;
}

Role role_of(Arena *arena, const Case *in, size_t choice_count) {
    Role role = {.in = in};
    for (size_t i = 0; i < choice_count; i++) ARRAY_PUSH(arena, &role.places, in->choices.items[i].place);
    return role;
}

void claim_leave_open(Claim *claim, unsigned tried) {
    if (claim->proof.status == PROOF_HOLDS) claim->proof.status = PROOF_UNKNOWN;
    claim->tried |= tried;
}

bool claim_goes_on(Claim *claim) {
    if (claim->proof.status == PROOF_BROKEN) return !fuel_is_out(&claim->refinement);
    if (!fuel_is_out(claim->crowd->fuel)) return true;
    claim_leave_open(claim, 0);
    return false;
}

static Fuel refinement_fuel(const Claim *claim) {
    if (claim->proof.status == PROOF_BROKEN) return claim->refinement;
    return fuel_share(claim->crowd->fuel, REFINEMENT_SHARE);
}

void claim_break(Claim *claim, const Spectator *first, const Spectator *second) {
    if (second && spectator_order(first, second) > 0) {
        claim_break(claim, second, first);
        return;
    }
    const Spectator *const *kept = claim->proof.witnesses;
    if (claim->proof.status == PROOF_BROKEN) {
        const int later = second ? spectator_order(second, kept[1]) : 0;
        if (later > 0 || (later == 0 && spectator_order(first, kept[0]) >= 0)) return;
    }
    claim->refinement = refinement_fuel(claim);
    claim->proof = (Proof){PROOF_BROKEN, claim->proof.methods, {first, second}};
}

typedef struct Dictation {
    Picks picks;
    size_t next;
    bool goes_on;
} Dictation;

static Value choose_dictated(void *context, Arena *arena, const Statement *choice, size_t slot,
                             const Domain *domain, Value *place) {
    (void)choice;
    Dictation *dictation = context;
    const Pick *pick =
        dictation->next < dictation->picks.count ? &dictation->picks.items[dictation->next++] : NULL;
    if (pick && pick->slot == slot && !value_is_none(pick->value) && !value_is_fault(pick->value) &&
        !value_is_none(domain_place(arena, domain, pick->value)))
        return pick->value;
    if (!dictation->goes_on) return value_none();
    *place = value_small(0);
    return domain_option(arena, domain, *place);
}

Spectator *claim_replay(const Claim *claim, const Case *in, size_t choice_count, const Value *variables,
                        bool goes_on) {
    const Crowd *crowd = claim->crowd;
    Arena scratch = {0};
    Value *all = ARENA_ARRAY(&scratch, Value, in->choices.count);
    for (size_t i = 0; i < choice_count; i++) all[i] = variables[i];
    Dictation dictation = {.picks = model_picks(&scratch, crowd->model, in, all), .goes_on = goes_on};
    dictation.picks.count = choice_count;
    const Director director = {.choose = choose_dictated, .context = &dictation};
    const Spectator spectator = spectator_run(&scratch, crowd->program, &director, crowd->fuel);
    Spectator *kept = spectator_copy(claim->arena, crowd->program, &spectator);
    arena_free(&scratch);
    return kept;
}

static bool try_witnesses(Claim *claim, const Challenge *challenge, const Value *variables) {
    const Spectator *spectators[2] = {0};
    for (size_t i = 0; i < challenge->role_count; i++) {
        const Role *role = &challenge->roles[i];
        spectators[i] = claim_replay(claim, role->in, role->places.count, variables + role->offset, true);
    }
    if (!claim->is_broken_by(claim, spectators)) return false;
    claim_break(claim, spectators[0], spectators[1]);
    return true;
}

/* Once there are witnesses, only those whose places are no larger can take over from them. */
static const Term *within_witnesses(const Claim *claim, const Challenge *challenge) {
    TermGraph *graph = claim->crowd->model->graph;
    const Value most = spectator_largest_place(claim->proof.witnesses[challenge->role_count - 1]);
    const Term *condition = challenge->condition;
    for (size_t i = 0; i < challenge->role_count; i++)
        for (size_t j = 0; j < challenge->roles[i].places.count; j++) {
            const Term *place = challenge->roles[i].places.items[j];
            if (place)
                condition =
                    term_and(graph, condition, term_at_most(graph, place, term_constant(graph, most)));
        }
    return condition;
}

void claim_challenge(Claim *claim, const Challenge *challenge, double share) {
    if (!challenge->condition) claim_leave_open(claim, 0);
    if (!challenge->condition || term_is(challenge->condition, 0)) return;
    const bool broken = claim->proof.status == PROOF_BROKEN;
    const Fuel fuel = broken ? claim->refinement : fuel_share(claim->crowd->fuel, share);
    const Role *last = &challenge->roles[challenge->role_count - 1];
    Question question = {claim->crowd->model->graph,
                         broken ? within_witnesses(claim, challenge) : challenge->condition,
                         last->offset + last->in->choices.count, &fuel};
    const Answer answer = solver_answer(&claim->solver, question);
    if (answer.finding == FINDING_NONE) {
        claim->proof.methods |= answer.methods;
    } else if (answer.finding == FINDING_SOME && try_witnesses(claim, challenge, answer.variables)) {
        question.fuel = &claim->refinement;
        const Value *smallest = smallest_solution(&claim->solver, question, challenge, answer.variables);
        if (smallest != answer.variables) (void)try_witnesses(claim, challenge, smallest);
    } else {
        claim_leave_open(claim, answer.methods);
    }
}

double model_population(const Model *model) {
    Arena scratch = {0};
    double total = 0;
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        double product = 1;
        for (size_t j = 0; j < in->choices.count; j++) {
            const ModelChoice *choice = &in->choices.items[j];
            const uint64_t count =
                choice->place ? interval_count(&scratch, choice->variable->range) : UINT64_MAX;
            product *= count == UINT64_MAX ? HUGE_VAL : (double)count;
        }
        total += product;
    }
    arena_free(&scratch);
    return total;
}
