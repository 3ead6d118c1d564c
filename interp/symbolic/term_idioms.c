/* The constructors of term.h that are spelt with other constructors. */
#include "symbolic/term.h"

enum { MOST_DIGITS = 64 };

const Term *term_not(TermGraph *graph, const Term *a) {
    return term_unary(graph, TERM_NOT, a);
}

const Term *term_and(TermGraph *graph, const Term *a, const Term *b) {
    return term_binary(graph, TERM_AND, a, b);
}

const Term *term_or(TermGraph *graph, const Term *a, const Term *b) {
    return term_binary(graph, TERM_OR, a, b);
}

const Term *term_equal(TermGraph *graph, const Term *a, const Term *b) {
    return term_binary(graph, TERM_EQUAL, a, b);
}

const Term *term_less(TermGraph *graph, const Term *a, const Term *b) {
    return term_binary(graph, TERM_LESS, a, b);
}

const Term *term_at_most(TermGraph *graph, const Term *a, const Term *b) {
    return term_not(graph, term_less(graph, b, a));
}

const Term *term_shift(TermGraph *graph, const Term *a, int64_t number) {
    if (number < 0 && number > INT64_MIN)
        return term_binary(graph, TERM_SUBTRACT, a, term_small(graph, -number));
    return term_binary(graph, TERM_ADD, a, term_small(graph, number));
}

const Term *term_within(TermGraph *graph, const Term *a, Interval range) {
    const Term *within = term_small(graph, 1);
    if (!value_is_none(range.low)) within = term_at_most(graph, term_constant(graph, range.low), a);
    if (value_is_none(range.high)) return within;
    return term_and(graph, within, term_at_most(graph, a, term_constant(graph, range.high)));
}

const Term *term_wholeness(TermGraph *graph, const Term *a) {
    if (term_is_whole(a)) return term_small(graph, 1);
    const bool plain_quotient =
        a->kind == TERM_DIVIDE && !interval_contains(a->parts[1]->range, value_small(0));
    const Term *left_over = plain_quotient ? term_binary(graph, TERM_MOD, a->parts[0], a->parts[1])
                                           : term_binary(graph, TERM_MOD, a, term_small(graph, 1));
    return term_equal(graph, left_over, term_small(graph, 0));
}

const Term *term_floor(TermGraph *graph, const Term *a) {
    return term_binary(graph, TERM_DIV, a, term_small(graph, 1));
}

size_t most_digits(Arena *arena, Interval range, Value base) {
    if (value_is_none(range.high)) return 0;
    size_t count = 1;
    for (Value rest = range.high; number_compare(rest, base) >= 0; rest = number_div(arena, rest, base))
        if (++count > MOST_DIGITS) return 0;
    return count;
}

Interval digit_count_range(Arena *arena, Interval range) {
    const size_t fewest = most_digits(arena, interval_point(range.low), value_small(10));
    const size_t most = most_digits(arena, range, value_small(10));
    return (Interval){value_small(fewest ? (int64_t)fewest : 1),
                      most ? value_small((int64_t)most) : value_none()};
}

/* Each digit comes from the quotient before it, so that the solver sees one chain and not many quotients. */
Terms term_digits(TermGraph *graph, const Term *number, Value base, size_t count) {
    const Term *divisor = term_constant(graph, base);
    Terms digits = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0) number = term_binary(graph, TERM_DIV, number, divisor);
        ARRAY_PUSH(graph->arena, &digits, term_binary(graph, TERM_MOD, number, divisor));
    }
    return digits;
}

const Term *term_digit_sum_written_out(TermGraph *graph, const Term *digit_sum) {
    const Term *number = digit_sum->parts[0];
    const size_t count = most_digits(graph->arena, number->range, value_small(10));
    if (count == 0) return NULL;
    const Terms digits = term_digits(graph, number, value_small(10), count);
    const Term *sum = term_small(graph, 0);
    for (size_t i = 0; i < count; i++) sum = term_binary(graph, TERM_ADD, sum, digits.items[i]);
    return sum;
}
