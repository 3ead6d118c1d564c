/* smt_lowered of writer.h. */
#include "export/writer.h"

#include "base/limits.h"
#include "symbolic/traverse.h"

enum { MOST_TABLED = 64 };

static const Term *constant_power(TermGraph *graph, const Term *base, int64_t exponent) {
    if (exponent < 0)
        return term_binary(graph, TERM_DIVIDE, term_small(graph, 1), constant_power(graph, base, -exponent));
    if (exponent == 0) return term_small(graph, 1);
    const Term *half = constant_power(graph, base, exponent / 2);
    const Term *square = term_binary(graph, TERM_MULTIPLY, half, half);
    return exponent % 2 ? term_binary(graph, TERM_MULTIPLY, square, base) : square;
}

static const Term *power(TermGraph *graph, const Term *term) {
    const Term *base = term->parts[0], *exponent = term->parts[1];
    if (!interval_at_least(exponent->range, -LIMIT_EXPORT_EXPONENT) ||
        !interval_at_most(exponent->range, LIMIT_EXPORT_EXPONENT))
        return term;
    const int64_t low = number_ceil(graph->arena, exponent->range.low).small;
    const int64_t high = number_floor(graph->arena, exponent->range.high).small;
    const Term *result = constant_power(graph, base, low);
    for (int64_t i = low + 1; i <= high; i++)
        result = term_if(graph, term_equal(graph, exponent, term_small(graph, i)),
                         constant_power(graph, base, i), result);
    return result;
}

static const Term *reversed(TermGraph *graph, const Term *term) {
    const Term *number = term->parts[0], *ten = term_small(graph, 10);
    const size_t count = most_digits(graph->arena, number->range, ten->value);
    if (count == 0) return term;
    const Terms digits = term_digits(graph, number, ten->value, count);
    const Term *result = term_small(graph, 0), *turned = result, *least = term_small(graph, 1);
    for (size_t i = 0; i < count; i++) {
        turned =
            term_binary(graph, TERM_ADD, term_binary(graph, TERM_MULTIPLY, turned, ten), digits.items[i]);
        result = term_if(graph, term_less(graph, number, least), result, turned);
        least = term_binary(graph, TERM_MULTIPLY, least, ten);
    }
    return result;
}

static const Term *primality(TermGraph *graph, const Term *term) {
    const Term *number = term->parts[0];
    if (!interval_at_most(number->range, LIMIT_EXPORT_PRIME)) return term;
    const Term *prime = term_less(graph, term_small(graph, 1), number);
    for (int64_t factor = 2; !interval_at_most(number->range, factor * factor - 1); factor++) {
        const Term *divisor = term_small(graph, factor);
        if (term_is(term_call(graph, BUILTIN_PRIME, divisor, NULL), 0)) continue;
        const Term *left_over =
            term_less(graph, term_small(graph, 0), term_binary(graph, TERM_MOD, number, divisor));
        prime = term_and(graph, prime, term_or(graph, term_equal(graph, number, divisor), left_over));
    }
    return prime;
}

/* The operation with one part, which has few values, fixed at each of them in turn; so it is linear. */
static const Term *tabled(TermGraph *graph, const Term *term, size_t index) {
    const Term *few = term->parts[index];
    const uint64_t count = term_is_whole(few) ? interval_count(graph->arena, few->range) : UINT64_MAX;
    if (count > MOST_TABLED || term_is_constant(few)) return term;
    const Term *result = NULL, *parts[] = {term->parts[0], term->parts[1], NULL};
    for (uint64_t i = 0; i < count; i++) {
        parts[index] = term_shift(graph, term_constant(graph, few->range.low), (int64_t)i);
        const Term *fixed = term_rebuild(graph, term, parts);
        result = result ? term_if(graph, term_equal(graph, few, parts[index]), fixed, result) : fixed;
    }
    return result;
}

static const Term *linear_product(TermGraph *graph, const Term *term) {
    if (term_is_constant(term->parts[0]) || term_is_constant(term->parts[1])) return term;
    const uint64_t first = interval_count(graph->arena, term->parts[0]->range);
    return tabled(graph, term, interval_count(graph->arena, term->parts[1]->range) < first);
}

static const Term *lower(void *context, const Term *original, const Term *term) {
    (void)original;
    TermGraph *graph = context;
    switch (term->kind) {
    case TERM_MULTIPLY: return linear_product(graph, term);
    case TERM_DIVIDE:
    case TERM_DIV:
    case TERM_MOD: return tabled(graph, term, 1);
    case TERM_POWER: {
        const Term *by_base = term_is_constant(term->parts[1]) ? tabled(graph, term, 0) : term;
        return by_base == term ? power(graph, term) : by_base;
    }
    case TERM_DIGIT_SUM: {
        const Term *sum = term_digit_sum_written_out(graph, term);
        return sum ? sum : term;
    }
    case TERM_CALL:
        if (term->builtin == BUILTIN_REVERSE) return reversed(graph, term);
        return term->builtin == BUILTIN_PRIME ? primality(graph, term) : term;
    default: return term;
    }
}

const Term *smt_lowered(TermGraph *graph, const Term *term) {
    return term_rewrite(graph, term, lower, graph);
}
