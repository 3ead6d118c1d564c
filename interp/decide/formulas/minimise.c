/* Making a solution smaller by bisection: the largest place is brought down first, then each place in turn.
 */
#include "decide/formulas/refutation.h"

#include "symbolic/traverse.h"

typedef struct Descent {
    Solver *solver;
    Query query; /* its condition gains each bound that is settled */
    Value *best;
} Descent;

static Value largest(const Descent *descent, const Term *const *places, size_t count) {
    Value most = value_small(0);
    for (size_t i = 0; i < count; i++) {
        const Value place = term_evaluate(descent->solver->arena, places[i], descent->best);
        if (value_is_number(place) && number_compare(place, most) > 0) most = place;
    }
    return most;
}

static Query bounded(const Descent *descent, const Term *const *places, size_t count, Value most) {
    Query query = descent->query;
    TermGraph *graph = query.graph;
    for (size_t i = 0; i < count; i++)
        query.condition =
            term_and(graph, query.condition, term_at_most(graph, places[i], term_constant(graph, most)));
    return query;
}

/* The first try is just below the best, which is often the smallest already. Then the search halves the
 * number of digits, and then the gap. */
static Value next_bound(Arena *arena, Value least, Value best, bool first) {
    if (first) return number_subtract(arena, best, value_small(1));
    const size_t low_bits = number_bits(least), high_bits = number_bits(best);
    if (high_bits > low_bits + 4)
        return number_power(arena, value_small(2), value_small((int64_t)(low_bits + high_bits) / 2));
    return number_div(arena, number_add(arena, least, best), value_small(2));
}

static void descend(Descent *descent, const Term *const *places, size_t count) {
    Arena *arena = descent->solver->arena;
    Value least = value_small(0), best = largest(descent, places, count);
    for (bool first = true; number_compare(least, best) < 0 && !fuel_is_out(descent->query.fuel);
         first = false) {
        const Value bound = next_bound(arena, least, best, first);
        const Solution solution = solver_solve(descent->solver, bounded(descent, places, count, bound));
        if (solution.result == SATISFIABLE) {
            descent->best = solution.variables;
            best = largest(descent, places, count);
        } else if (solution.result == UNSATISFIABLE || !first) {
            least = number_add(arena, bound, value_small(1));
        }
    }
    descent->query = bounded(descent, places, count, best);
}

Value *smallest_solution(Solver *solver, Query query, const Obligation *obligation, Value *variables) {
    Descent descent = {solver, query, variables};
    Terms places = {0};
    for (size_t i = 0; i < obligation->spectator_count; i++)
        for (size_t j = 0; j < obligation->spectators[i].places.count; j++) {
            const Term *place = obligation->spectators[i].places.items[j];
            if (place) ARRAY_PUSH(solver->arena, &places, place);
        }
    descend(&descent, places.items, places.count);
    for (size_t i = 0; i < places.count && places.count > 1; i++) descend(&descent, &places.items[i], 1);
    return descent.best;
}
