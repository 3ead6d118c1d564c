#include "prove/picture/integer_sets.h"
#include "prove/prover.h"
#include "symbolic/traverse.h"

#include <math.h>

enum {
    FEW_POINTS = 8,
    SOME_TERMS = 60,
    MANY_TERMS = 400,
    SOME_WORK = 50000000,
    MUCH_WORK = 1000000000,
    LITTLE_WORK = 4000000
};

/* A few spectators, or some more of a trick too long to be worth reasoning about. */
static Answer enumerate_if_small(Solver *solver, Question question, Extent extent) {
    if (extent.points > FEW_POINTS && (extent.terms < MANY_TERMS || extent.work > LITTLE_WORK))
        return (Answer){0};
    return prove_by_enumeration(solver, question);
}

/* For a long trick with too many spectators, unless a little reasoning is enough. */
static Answer forget(Solver *solver, Question question, Extent extent) {
    if (extent.terms < SOME_TERMS || extent.work < MUCH_WORK || !(solver->allowed & METHOD_CASES))
        return (Answer){0};
    const Fuel share = fuel_share(question.fuel, 0.4);
    question.fuel = &share;
    const Answer quick = prove_by_reasoning(solver, question, SOME_WORK);
    return quick.finding == FINDING_UNKNOWN ? prove_by_bottleneck(solver, question) : quick;
}

/* Where enumeration would do, reasoning may take only a part of the work, and of the time, that it needs. */
static Answer reason(Solver *solver, Question question, Extent extent) {
    if (!(solver->allowed & METHOD_ALGEBRA)) return (Answer){0};
    const bool has_fallback = (solver->allowed & METHOD_EVERY_SPECTATOR) && isfinite(extent.work);
    const bool in_reach = has_fallback && extent.work < 2 * (double)fuel_left(question.fuel);
    const Fuel share = fuel_share(question.fuel, in_reach ? 0.4 : has_fallback ? 0.8 : 1);
    question.fuel = &share;
    const double allowance = has_fallback ? extent.work / 4 : HUGE_VAL;
    return prove_by_reasoning(solver, question,
                              solver->most_work > 0 ? fmin(allowance, solver->most_work) : allowance);
}

static Answer enumerate(Solver *solver, Question question, Extent extent) {
    return isfinite(extent.work) ? prove_by_enumeration(solver, question) : (Answer){0};
}

static bool satisfies(Solver *solver, Question question, const Value *variables) {
    const ArenaMark mark = arena_mark(&solver->scratch);
    const Terms terms = terms_below(&solver->scratch, &question.condition, 1);
    bool satisfied = true;
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (term->kind != TERM_VARIABLE || value_is_none(variables[term->index])) continue;
        const Value value = variables[term->index];
        satisfied &=
            interval_contains(term->range, value) && (number_is_whole(value) || !term_is_whole(term));
    }
    satisfied =
        satisfied && value_is(terms_evaluate(&solver->scratch, &terms, variables)[terms.count - 1], 1);
    arena_release(&solver->scratch, mark);
    return satisfied;
}

Answer solver_answer(Solver *solver, Question question) {
    static Answer (*const provers[])(Solver *, Question, Extent) = {enumerate_if_small, forget, reason,
                                                                    enumerate};
    if (term_is(question.condition, 0)) return (Answer){.finding = FINDING_NONE};
    if (term_is_constant(question.condition))
        return (Answer){FINDING_SOME, 0, ARENA_ARRAY(solver->arena, Value, question.variable_count)};
    const Extent extent = extent_of(question.condition);
    unsigned tried = 0;
    for (size_t i = 0; i < COUNT_OF(provers) && !fuel_is_out(question.fuel); i++) {
        const Answer answer = provers[i](solver, question, extent);
        if (answer.finding == FINDING_NONE) return answer;
        if (answer.finding == FINDING_SOME && satisfies(solver, question, answer.variables)) return answer;
        tried |= answer.methods;
    }
    return (Answer){.methods = tried};
}

void solver_close(Solver *solver) {
    isl_ctx_free(solver->sets);
    solver->sets = NULL;
    arena_free(&solver->scratch);
}
