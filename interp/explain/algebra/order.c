#include "explain/algebra/order.h"

#include "explain/prose.h"

#include <stdlib.h>

/* Secrets before open choices, and each choice's parts together: 4n + a + 2b, but 100a + 10b + c. */
static uint64_t rank_of(const Letter *letter) {
    const uint64_t within = letter->role == LETTER_QUOTIENT ? 0
                            : letter->base                  ? UINT16_MAX - letter->order
                                                            : letter->order;
    const uint64_t group = letter->role == LETTER_WRITTEN_OUT ? 1 : letter->is_open ? 2 : 0;
    return group << 48U | (uint64_t)letter->origin << 16U | within;
}

static uint64_t lowest_rank(const Monomial *monomial) {
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < monomial->count; i++) {
        const uint64_t rank = rank_of(letter_of(monomial->factors[i].atom));
        if (rank < lowest) lowest = rank;
    }
    return lowest;
}

/* A product of remainders is small, and so does not come first. */
static uint32_t size_of(const Monomial *monomial) {
    for (size_t i = 0; i < monomial->count; i++) {
        const Letter *letter = letter_of(monomial->factors[i].atom);
        if (letter->role != LETTER_REMAINDER || letter->base) return monomial_degree(monomial);
    }
    return monomial->count > 0;
}

static int reading_order(const void *left, const void *right) {
    const Monomial *a = *(const Monomial *const *)left;
    const Monomial *b = *(const Monomial *const *)right;
    if (size_of(a) != size_of(b)) return size_of(a) > size_of(b) ? -1 : 1;
    if (lowest_rank(a) != lowest_rank(b)) return lowest_rank(a) < lowest_rank(b) ? -1 : 1;
    return a < b ? -1 : a > b;
}

/* Digits in their places, in whatever order: 10b + a. */
static bool is_numeral(Polynomial formula) {
    for (size_t i = 0; i < formula.count; i++) {
        const Monomial *monomial = &formula.monomials[i];
        if (monomial_degree(monomial) != 1 || letter_of(monomial->factors[0].atom)->base != 10 ||
            prose_zeros(monomial->coefficient) == SIZE_MAX)
            return false;
    }
    return true;
}

static int numeral_order(const void *left, const void *right) {
    const Monomial *a = *(const Monomial *const *)left;
    const Monomial *b = *(const Monomial *const *)right;
    const int order = number_compare(b->coefficient, a->coefficient);
    return order != 0 ? order : reading_order(left, right);
}

const Monomial **order_monomials(Arena *arena, Polynomial formula) {
    const Monomial **order = ARENA_ARRAY(arena, const Monomial *, formula.count);
    for (size_t i = 0; i < formula.count; i++) order[i] = &formula.monomials[i];
    qsort((void *)order, formula.count, sizeof *order, is_numeral(formula) ? numeral_order : reading_order);
    return order;
}

/* Open choices come first, as coefficients do: ax + b. */
static int factor_order(const void *left, const void *right) {
    const Letter *a = letter_of(((const Factor *)left)->atom);
    const Letter *b = letter_of(((const Factor *)right)->atom);
    if (a->is_open != b->is_open) return a->is_open ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

const Factor *order_factors(Arena *arena, const Monomial *monomial) {
    Factor *factors = arena_copy(arena, monomial->factors, monomial->count, sizeof *factors);
    qsort(factors, monomial->count, sizeof *factors, factor_order);
    return factors;
}
