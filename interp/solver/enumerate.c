/* Trying every value of the variables, in batches. */
#include "solver/procedures.h"

#include "crowd/crowd.h"
#include "symbolic/traverse.h"

#include <math.h>

Extent extent_of(const Term *condition) {
    Arena scratch = {0};
    const Terms terms = terms_below(&scratch, &condition, 1);
    Extent extent = {.terms = terms.count, .points = 1};
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (term->kind != TERM_VARIABLE) continue;
        const uint64_t count = term_is_whole(term) ? interval_count(&scratch, term->range) : UINT64_MAX;
        extent.points *= count == UINT64_MAX ? HUGE_VAL : (double)count;
    }
    extent.work = extent.points * (double)extent.terms;
    arena_free(&scratch);
    return extent;
}

Solution solve_by_enumeration(Solver *solver, Query query) {
    if (!(solver->allowed & METHOD_EVERY_SPECTATOR)) return (Solution){0};
    Arena scratch = {0};
    Value *values = ARENA_ARRAY(&scratch, Value, query.variable_count);
    const CrowdEnd end = crowd_satisfy(&scratch, query.condition, query.fuel, solver->jobs, values);
    Solution solution = {.methods = end == CROWD_ENDLESS ? 0 : METHOD_EVERY_SPECTATOR};
    if (end == CROWD_COMPLETE) solution.result = UNSATISFIABLE;
    if (end == CROWD_FOUND) {
        solution.result = SATISFIABLE;
        solution.variables = ARENA_ARRAY(solver->arena, Value, query.variable_count);
        for (size_t i = 0; i < query.variable_count; i++)
            if (!value_is_none(values[i])) solution.variables[i] = value_copy(solver->arena, values[i]);
    }
    arena_free(&scratch);
    return solution;
}
