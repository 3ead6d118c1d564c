/* Abstraction, for a trick that forgets its choices on the way: all that follows depends on one number, which
 * has far fewer values than they have. That number becomes a choice of its own, with any value that its range
 * and its remainder allow. Some of those may never occur, so this can prove and never refute. */
#include "algebra/subproblem.h"
#include "base/random.h"
#include "solver/procedures.h"
#include "symbolic/traverse.h"

enum { MOST_VARIABLES = 64, MOST_CONJUNCTS = 200, LEAST_GAIN = 20, SAMPLES = 12, PATHS_MODULUS = 2147483647 };

/* The paths from the last of the terms down to each. Only their equality matters, so they may wrap round. */
static uint64_t *paths_from_top(Arena *arena, const Terms *terms) {
    uint64_t *paths = ARENA_ARRAY(arena, uint64_t, terms->count);
    paths[terms->count - 1] = 1;
    for (size_t i = terms->count; i-- > 0;)
        for (size_t part = 0; part < terms->items[i]->count; part++) {
            uint64_t *below = &paths[terms_place(terms, terms->items[i]->parts[part])];
            *below = (*below + paths[i]) % PATHS_MODULUS;
        }
    return paths;
}

/* For each term, how many settings its variables have; 0 if one also reaches the top by another way. */
static double *settings_behind(Arena *arena, const Terms *terms) {
    const uint64_t *from_top = paths_from_top(arena, terms);
    uint64_t *to_variable = ARENA_ARRAY(arena, uint64_t, terms->count);
    double *settings = ARENA_ARRAY(arena, double, terms->count);
    for (size_t i = 0; i < terms->count; i++) settings[i] = 1;
    for (size_t at = 0; at < terms->count; at++) {
        if (terms->items[at]->kind != TERM_VARIABLE) continue;
        const double values = extent_of(terms->items[at]).points;
        for (size_t i = 0; i < terms->count; i++) {
            to_variable[i] = i == at;
            for (size_t part = 0; part < terms->items[i]->count; part++)
                to_variable[i] += to_variable[terms_place(terms, terms->items[i]->parts[part])];
            to_variable[i] %= PATHS_MODULUS;
            if (to_variable[i] == 0 || settings[i] == 0) continue;
            settings[i] =
                from_top[i] * to_variable[i] % PATHS_MODULUS == from_top[at] ? settings[i] * values : 0;
        }
    }
    return settings;
}

/* The first in the longest conjunct, which is taken to be the one that matters. NULL if there is none. */
static const Term *find_bottleneck(Arena *arena, const Terms *conjuncts) {
    Terms longest = {0};
    for (size_t i = 0; i < conjuncts->count; i++) {
        const Terms terms = terms_below(arena, &conjuncts->items[i], 1);
        if (terms.count > longest.count) longest = terms;
    }
    if (longest.count == 0) return NULL;
    const double *settings = settings_behind(arena, &longest);
    for (size_t i = 0; i < longest.count; i++) {
        const Term *term = longest.items[i];
        const uint64_t values = term_is_whole(term) ? interval_count(arena, term->range) : UINT64_MAX;
        if (values > 2 && values < UINT64_MAX && (double)values * LEAST_GAIN < settings[i]) return term;
    }
    return NULL;
}

/* The term is always `start` more than a multiple of `step`. */
typedef struct Stride {
    Value start, step;
} Stride;

static Stride guess_stride(Arena *arena, Box box, const Term *term) {
    const Stride any = {value_small(0), value_small(1)};
    Stride stride = {value_none(), value_small(0)};
    Random random = {0};
    for (int i = 0; i < SAMPLES; i++) {
        Value *values = ARENA_ARRAY(arena, Value, box.count);
        box_fill(box, values);
        for (size_t j = 0; j < box.count; j++) {
            if (!box.variables[j]) continue;
            const uint64_t count = interval_count(arena, box.variables[j]->range);
            values[j] = number_add(
                arena, values[j],
                value_small((int64_t)random_below(&random, count < INT32_MAX ? count : INT32_MAX)));
        }
        box_fill(box, values);
        const Value value = term_evaluate(arena, term, values);
        if (!number_is_whole(value)) return any;
        if (i == 0) stride.start = value;
        stride.step = number_gcd(arena, stride.step, number_subtract(arena, value, stride.start));
    }
    return value_is(stride.step, 0) ? any
                                    : (Stride){number_mod(arena, stride.start, stride.step), stride.step};
}

/* The conjuncts with a new variable for the bottleneck, less those that still read what lies behind it. */
static const Term *forgetting(Subproblem *subproblem, const Term *bottleneck, Stride stride) {
    TermGraph *graph = &subproblem->graph;
    Arena *arena = graph->arena;
    const Interval moved =
        interval_add(arena, bottleneck->range, interval_point(number_negate(arena, stride.start)));
    const Interval steps =
        interval_snap(arena, interval_divide(arena, moved, interval_point(stride.step)), value_small(1));
    if (interval_is_empty(steps)) return term_small(graph, 1);
    const Term *fresh = term_variable(graph, subproblem->box.count, steps, true);
    fresh = term_binary(graph, TERM_MULTIPLY, fresh, term_constant(graph, stride.step));
    fresh = term_binary(graph, TERM_ADD, fresh, term_constant(graph, stride.start));
    const Term *all = term_replace(graph, subproblem->condition, bottleneck, fresh);
    const Box behind = box_of(arena, bottleneck, subproblem->box.count + 1);
    const Terms conjuncts = conjuncts_of(graph, all, true);
    const Term *kept = term_small(graph, 1);
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Terms variables = term_variables(arena, conjuncts.items[i]);
        bool forgets = true;
        for (size_t j = 0; j < variables.count; j++) forgets &= !behind.variables[variables.items[j]->index];
        if (forgets) kept = term_and(graph, kept, conjuncts.items[i]);
    }
    return kept;
}

static Solution prove_subproblem(Solver *solver, Subproblem *subproblem, const Fuel *fuel) {
    TermGraph *graph = &subproblem->graph;
    const Terms conjuncts = conjuncts_of(graph, subproblem->condition, true);
    const Term *bottleneck =
        conjuncts.count <= MOST_CONJUNCTS ? find_bottleneck(graph->arena, &conjuncts) : NULL;
    if (!bottleneck) return (Solution){0};
    const Stride stride = guess_stride(graph->arena, subproblem->box, bottleneck);
    const Query rest = {graph, forgetting(subproblem, bottleneck, stride), subproblem->box.count + 1, fuel};
    const Solution first = solver_solve(solver, rest);
    if (first.result != UNSATISFIABLE) return (Solution){0};
    const Term *remainder = term_binary(graph, TERM_MOD, bottleneck, term_constant(graph, stride.step));
    const Term *strays = term_not(graph, term_equal(graph, remainder, term_constant(graph, stride.start)));
    const Solution second =
        solve_by_branching(solver, (Query){graph, strays, subproblem->box.count, fuel}, ENDLESS_WORK);
    if (second.result != UNSATISFIABLE) return (Solution){0};
    return (Solution){.result = UNSATISFIABLE, .methods = first.methods | second.methods | METHOD_CASES};
}

Solution solve_by_abstraction(Solver *solver, Query query) {
    if (query.variable_count > MOST_VARIABLES) return (Solution){0};
    Arena arena = {0};
    const Box box = box_of(&arena, query.condition, query.variable_count);
    Subproblem *subproblem = subproblem_of(&arena, box, query.condition, (Branch){0}, query.fuel);
    const Solution solution = subproblem ? prove_subproblem(solver, subproblem, query.fuel) : (Solution){0};
    arena_free(&arena);
    return solution;
}
