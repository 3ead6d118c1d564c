#include "explain/column/binary_digit.h"

#include "symbolic/traverse.h"

enum { HIGHEST_NUMBER = 255, MOST_TERMS = 1000, WORK_PER_TERM = 30 };

/* The powers of two whose digit in x agrees with the condition for every x, as a set of bits. */
static int64_t agreeing_weights(Arena *arena, const Term *condition, const Term *x, const Fuel *fuel) {
    if (!term_is_whole(x) || !interval_at_least(x->range, 0) || !interval_at_most(x->range, HIGHEST_NUMBER))
        return 0;
    const Terms terms = terms_below(arena, &condition, 1);
    Value *variables = ARENA_ARRAY(arena, Value, x->index + 1);
    int64_t weights = terms.count <= MOST_TERMS ? HIGHEST_NUMBER : 0;
    for (int64_t number = x->range.low.small; number <= x->range.high.small && weights; number++) {
        const ArenaMark mark = arena_mark(arena);
        variables[x->index] = value_small(number);
        const Value holds = terms_evaluate(arena, &terms, variables)[terms.count - 1];
        weights &= value_is(holds, 1) ? number : value_is(holds, 0) ? ~number : 0;
        arena_release(arena, mark);
        fuel_burn(fuel, WORK_PER_TERM * (Work)terms.count);
    }
    return weights;
}

const Term *binary_digit_of(TermGraph *graph, const Term *condition, const Fuel *fuel) {
    Arena scratch = {0};
    const Terms variables = term_variables(&scratch, condition);
    const Term *x = variables.count == 1 ? variables.items[0] : NULL;
    const int64_t weights = x ? agreeing_weights(&scratch, condition, x, fuel) : 0;
    arena_free(&scratch);
    if (weights == 0) return condition;
    const Term *shifted = term_binary(graph, TERM_DIV, x, term_small(graph, weights & -weights));
    return term_binary(graph, TERM_MOD, shifted, term_small(graph, 2));
}
