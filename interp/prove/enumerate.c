/* The prover that tries every value. */
#include "prove/prover.h"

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

Answer prove_by_enumeration(Solver *solver, Question question) {
    if (!(solver->allowed & METHOD_EVERY_SPECTATOR)) return (Answer){0};
    Arena scratch = {0};
    Value *values = ARENA_ARRAY(&scratch, Value, question.variable_count);
    const CrowdEnd end = crowd_satisfy(&scratch, question.condition, question.fuel, solver->jobs, values);
    Answer answer = {.methods = end == CROWD_ENDLESS ? 0 : METHOD_EVERY_SPECTATOR};
    if (end == CROWD_COMPLETE) answer.finding = FINDING_NONE;
    if (end == CROWD_FOUND) {
        answer.finding = FINDING_SOME;
        answer.variables = ARENA_ARRAY(solver->arena, Value, question.variable_count);
        for (size_t i = 0; i < question.variable_count; i++)
            if (!value_is_none(values[i])) answer.variables[i] = value_copy(solver->arena, values[i]);
    }
    arena_free(&scratch);
    return answer;
}
