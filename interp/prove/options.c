/* claim_options of claim.h: "for everyone there is an option". A spectator who is not yet provided for is
 * looked for, then an option for that one. The option is widened into recipes ("two more than x"), and all
 * whom they serve are struck off, until nobody is left or somebody has none. */
#include "prove/claim.h"

#include "symbolic/traverse.h"

enum { MOST_ROUNDS = 100, MOST_LANDMARKS = 3 };

typedef struct Provision {
    Claim *claim;
    TermGraph *graph;
    const Case *in;
    const Event *doubt;
    Terms variables; /* of the option */
    Terms tests;     /* the comparisons in it */
} Provision;

/* Where a comparison changes its answer as one variable moves, and how far the option found is from there. */
typedef struct Landmark {
    const Term *root, *recipe; /* the recipe keeps that distance from the root */
    Value distance;
} Landmark;

static Question question_of(const Provision *provision, const Term *condition, const Fuel *fuel) {
    return (Question){provision->graph, condition, provision->in->choices.count, fuel};
}

/* `variables` with a value for each one of the option; those from `first` on come from `later`. */
static Value *joined(const Provision *provision, const Value *variables, size_t first, const Value *later) {
    Arena *arena = provision->claim->arena;
    Value *values = arena_copy(arena, variables, provision->in->choices.count, sizeof *values);
    for (size_t i = 0; i < provision->variables.count; i++) {
        const Term *variable = provision->variables.items[i];
        values[variable->index] = term_evaluate(arena, variable, variable->index < first ? variables : later);
    }
    return values;
}

/* By index: constants for the option's variables from `first` up to `end`. */
static const Term **constants(const Provision *provision, const Value *values, size_t first, size_t end) {
    const Term **terms = ARENA_ARRAY(provision->claim->arena, const Term *, provision->in->choices.count);
    for (size_t i = 0; i < provision->variables.count; i++) {
        const size_t index = provision->variables.items[i]->index;
        if (index >= first && index < end) terms[index] = term_constant(provision->graph, values[index]);
    }
    return terms;
}

/* Any recipe is safe, since it is only ever put to the test. So the comparison is taken to be linear in the
 * variable, and its root is read from two values. */
static Landmark landmark_of(const Provision *provision, const Term *test, const Term *variable,
                            const Value *values, const Term **recipes) {
    TermGraph *graph = provision->graph;
    Arena *arena = provision->claim->arena;
    const size_t count = provision->in->choices.count;
    const Term *gap = term_binary(graph, TERM_SUBTRACT, test->parts[0], test->parts[1]);
    const Term *at = recipes[variable->index], *next = term_shift(graph, at, 1);
    if (!term_is_constant(next) || !interval_contains(variable->range, next->value))
        next = term_shift(graph, at, -1);
    const Term *here = term_substitute(graph, gap, recipes, count);
    recipes[variable->index] = next;
    const Term *slope = term_binary(graph, TERM_SUBTRACT, term_substitute(graph, gap, recipes, count), here);
    recipes[variable->index] = at;
    slope = term_binary(graph, TERM_MULTIPLY, slope, term_binary(graph, TERM_SUBTRACT, next, at));
    const Term *step = term_binary(graph, TERM_DIVIDE, here, slope);
    if (term_is_whole(variable)) step = term_floor(graph, step);
    const Value distance = term_evaluate(arena, step, values);
    if (term_is_constant(step) || !value_is_number(distance) ||
        value_is(term_evaluate(arena, slope, values), 0))
        return (Landmark){0};
    const Term *root = term_binary(graph, TERM_SUBTRACT, at, step);
    return (Landmark){root, term_binary(graph, TERM_ADD, root, term_constant(graph, distance)),
                      number_abs(arena, distance)};
}

/* The nearest landmarks, nearest first; unused ones have no recipe. */
static void find_landmarks(const Provision *provision, const Term *variable, const Value *values,
                           const Term **recipes, Landmark nearest[MOST_LANDMARKS]) {
    for (size_t i = 0; i < provision->tests.count; i++) {
        Landmark mark = landmark_of(provision, provision->tests.items[i], variable, values, recipes);
        for (size_t j = 0; j < MOST_LANDMARKS && mark.recipe; j++) {
            if (nearest[j].recipe && number_compare(nearest[j].distance, mark.distance) <= 0) continue;
            const Landmark displaced = nearest[j];
            nearest[j] = mark;
            mark = displaced;
        }
    }
}

/* The condition that the recipes give an option. */
static const Term *serves(const Provision *provision, const Term *const *recipes) {
    TermGraph *graph = provision->graph;
    const size_t count = provision->in->choices.count;
    const Term **clamped = ARENA_ARRAY(provision->claim->arena, const Term *, count);
    for (size_t i = 0; i < provision->variables.count; i++) {
        const Term *variable = provision->variables.items[i], *recipe = recipes[variable->index];
        if (!recipe) continue;
        if (term_is_whole(variable)) recipe = term_floor(graph, recipe);
        if (!value_is_none(variable->range.low))
            recipe = term_binary(graph, TERM_MAX, recipe, term_constant(graph, variable->range.low));
        if (!value_is_none(variable->range.high))
            recipe = term_binary(graph, TERM_MIN, recipe, term_constant(graph, variable->range.high));
        clamped[variable->index] = recipe;
    }
    return term_substitute(graph, provision->doubt->option, clamped, count);
}

/* The condition that some recipe made from this option serves. */
static const Term *provided_for(const Provision *provision, const Value *values) {
    TermGraph *graph = provision->graph;
    const size_t first = provision->doubt->choices_made;
    const Term **recipes = constants(provision, values, first, SIZE_MAX);
    const Term *served = serves(provision, recipes);
    for (size_t i = 0; i < provision->variables.count; i++) {
        const Term *variable = provision->variables.items[i];
        if (variable->index < first) continue;
        Landmark nearest[MOST_LANDMARKS] = {0};
        find_landmarks(provision, variable, values, recipes, nearest);
        if (nearest[1].recipe && !term_is_whole(variable)) {
            const Term *sum = term_binary(graph, TERM_ADD, nearest[0].root, nearest[1].root);
            nearest[MOST_LANDMARKS - 1].recipe = term_binary(graph, TERM_DIVIDE, sum, term_small(graph, 2));
        }
        for (size_t j = MOST_LANDMARKS; j-- > 0;) {
            if (!nearest[j].recipe) continue;
            recipes[variable->index] = nearest[j].recipe;
            served = term_or(graph, served, serves(provision, recipes));
        }
    }
    return served;
}

/* On an endless domain the plain interpreter can only turn one option away; that there is no other is what
 * has just been proved. */
static void report_no_option(const Provision *provision, const Value *values) {
    Claim *claim = provision->claim;
    const size_t made = provision->doubt->choices_made;
    Spectator *spectator = claim_replay(claim, provision->in, made, values, true);
    if (spectator->outcome == OUTCOME_EXCLUDED && spectator->stopped_at == provision->doubt->statement &&
        spectator->picks.count > made) {
        spectator = claim_replay(claim, provision->in, made, values, false);
        if (spectator->outcome == OUTCOME_EXCLUDED && spectator->picks.count == made) {
            spectator->outcome = OUTCOME_STUCK;
            spectator->fault = FAULT_NO_OPTION;
        }
    }
    if (spectator->outcome == OUTCOME_STUCK)
        claim_break(claim, spectator, NULL);
    else
        claim_leave_open(claim, 0);
}

/* NULL when the matter is settled, one way or another; else who is still not provided for. */
static const Term *provide(const Provision *provision, const Term *wanting, const Fuel *fuel) {
    Claim *claim = provision->claim;
    const size_t made = provision->doubt->choices_made, count = provision->in->choices.count;
    const Question question = question_of(provision, wanting, fuel);
    Answer answer = solver_answer(&claim->solver, question);
    if (answer.finding == FINDING_SOME) {
        const Challenge challenge = {wanting, {role_of(claim->arena, provision->in, made)}, 1};
        const Value *earlier = smallest_solution(&claim->solver, question, &challenge, answer.variables);
        const Value *values = joined(provision, earlier, SIZE_MAX, NULL);
        const Term *option = term_substitute(provision->graph, provision->doubt->option,
                                             constants(provision, values, 0, made), count);
        answer = solver_answer(&claim->solver, question_of(provision, option, fuel));
        if (answer.finding == FINDING_NONE) report_no_option(provision, values);
        if (answer.finding == FINDING_SOME) {
            const Term *served = provided_for(provision, joined(provision, values, made, answer.variables));
            return term_and(provision->graph, wanting, term_not(provision->graph, served));
        }
    }
    claim->proof.methods |= answer.methods;
    if (answer.finding == FINDING_UNKNOWN) claim_leave_open(claim, answer.methods);
    return NULL;
}

void claim_options(Claim *claim, const Case *in, size_t event) {
    Model *model = claim->crowd->model;
    Provision provision = {claim, model->graph, in, &in->events.items[event], {0}, {0}};
    const Term *option = provision.doubt->option;
    provision.variables = term_variables(claim->arena, option);
    const Terms terms = terms_below(claim->arena, &option, 1);
    for (size_t i = 0; i < terms.count; i++)
        if (terms.items[i]->kind == TERM_LESS || terms.items[i]->kind == TERM_EQUAL)
            ARRAY_PUSH(claim->arena, &provision.tests, terms.items[i]);
    const Fuel fuel =
        claim->proof.status == PROOF_BROKEN ? claim->refinement : fuel_share(claim->crowd->fuel, 0.5);
    const Term *wanting = term_and(model->graph, model_reaches(model, in, event), provision.doubt->condition);
    for (int round = 0; wanting && round < MOST_ROUNDS; round++)
        wanting = provide(&provision, wanting, &fuel);
    if (wanting) claim_leave_open(claim, 0);
}
