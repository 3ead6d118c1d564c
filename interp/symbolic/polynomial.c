/* Sums and products of polynomials. */
#include "symbolic/polynomial.h"

#include <stdlib.h>

/* Of one product: pairs of monomials, and machine words in all their coefficients. */
enum { MOST_PAIRS = 1 << 15, MOST_WORDS = 1 << 18 };

uint32_t monomial_degree(const Monomial *monomial) {
    uint32_t degree = 0;
    for (size_t i = 0; i < monomial->count; i++) degree += monomial->factors[i].exponent;
    return degree;
}

uint32_t monomial_degree_in(const Monomial *monomial, const Term *atom) {
    for (size_t i = 0; i < monomial->count; i++)
        if (monomial->factors[i].atom == atom) return monomial->factors[i].exponent;
    return 0;
}

/* Negative if `a` is stored first. Multiplying both by one monomial never changes the order. */
static int monomial_order(const void *left, const void *right) {
    const Monomial *a = left;
    const Monomial *b = right;
    uint32_t degree_a = monomial_degree(a);
    uint32_t degree_b = monomial_degree(b);
    if (degree_a != degree_b) return degree_a > degree_b ? -1 : 1;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        Factor x = a->factors[i];
        Factor y = b->factors[i];
        if (x.atom != y.atom) return x.atom->id < y.atom->id ? -1 : 1;
        if (x.exponent != y.exponent) return x.exponent > y.exponent ? -1 : 1;
    }
    return 0;
}

/* Adds up neighbours that are alike, in place. */
static Polynomial join_sorted(Arena *arena, Monomial *monomials, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count;) {
        Monomial sum = monomials[i++];
        for (; i < count && monomial_order(&sum, &monomials[i]) == 0; i++)
            sum.coefficient = number_add(arena, sum.coefficient, monomials[i].coefficient);
        if (!value_is_number(sum.coefficient)) return polynomial_too_large();
        if (!value_is(sum.coefficient, 0)) monomials[kept++] = sum;
    }
    if (kept > POLYNOMIAL_MOST_MONOMIALS) return polynomial_too_large();
    if (kept > 0 && monomial_degree(&monomials[0]) > POLYNOMIAL_MOST_DEGREE) return polynomial_too_large();
    return (Polynomial){.monomials = monomials, .count = kept};
}

Polynomial polynomial_collect(Arena *arena, Monomial *monomials, size_t count) {
    if (count > 1) qsort(monomials, count, sizeof *monomials, monomial_order);
    return join_sorted(arena, monomials, count);
}

Polynomial polynomial_constant(Arena *arena, Value number) {
    Monomial *monomial = ARENA_NEW(arena, Monomial);
    monomial->coefficient = number;
    return join_sorted(arena, monomial, 1);
}

Polynomial polynomial_atom(Arena *arena, const Term *atom) {
    Factor *factor = ARENA_NEW(arena, Factor);
    *factor = (Factor){atom, 1};
    Monomial *monomial = ARENA_NEW(arena, Monomial);
    *monomial = (Monomial){value_small(1), factor, 1};
    return (Polynomial){.monomials = monomial, .count = 1};
}

Polynomial polynomial_add(Arena *arena, Polynomial a, Polynomial b) {
    if (a.too_large || b.too_large) return polynomial_too_large();
    if (a.count == 0) return b;
    if (b.count == 0) return a;
    Monomial *merged = arena_reserve(arena, a.count + b.count, sizeof *merged);
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        bool from_a = j == b.count || (i < a.count && monomial_order(&a.monomials[i], &b.monomials[j]) <= 0);
        merged[i + j] = from_a ? a.monomials[i] : b.monomials[j];
        i += from_a;
        j += !from_a;
    }
    return join_sorted(arena, merged, a.count + b.count);
}

Polynomial polynomial_subtract(Arena *arena, Polynomial a, Polynomial b) {
    return polynomial_add(arena, a, polynomial_negate(arena, b));
}

Polynomial polynomial_scale(Arena *arena, Polynomial a, Value factor) {
    if (value_is(factor, 1)) return a;
    return polynomial_multiply(arena, a, polynomial_constant(arena, factor));
}

Polynomial polynomial_shift(Arena *arena, Polynomial a, Value amount) {
    return value_is(amount, 0) ? a : polynomial_add(arena, a, polynomial_constant(arena, amount));
}

Polynomial polynomial_less(Arena *arena, Polynomial a, Value amount) {
    return polynomial_shift(arena, a, number_negate(arena, amount));
}

Polynomial polynomial_negate(Arena *arena, Polynomial a) {
    return polynomial_scale(arena, a, value_small(-1));
}

Polynomial polynomial_over(Arena *arena, Polynomial a, Value divisor) {
    return polynomial_scale(arena, a, number_divide(arena, value_small(1), divisor));
}

Polynomial polynomial_modulo(Arena *arena, Polynomial a, Value modulus) {
    Monomial *reduced = arena_copy(arena, a.monomials, a.count, sizeof *reduced);
    for (size_t i = 0; i < a.count; i++)
        reduced[i].coefficient = number_mod(arena, reduced[i].coefficient, modulus);
    return polynomial_collect(arena, reduced, a.count);
}

static Monomial monomial_multiply(Arena *arena, const Monomial *a, const Monomial *b) {
    Value coefficient = number_multiply(arena, a->coefficient, b->coefficient);
    if (a->count == 0) return (Monomial){coefficient, b->factors, b->count};
    if (b->count == 0) return (Monomial){coefficient, a->factors, a->count};
    Factor *factors = arena_reserve(arena, a->count + b->count, sizeof *factors);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        bool from_a = j == b->count || (i < a->count && a->factors[i].atom->id <= b->factors[j].atom->id);
        Factor next = from_a ? a->factors[i++] : b->factors[j++];
        if (count > 0 && factors[count - 1].atom == next.atom)
            factors[count - 1].exponent += next.exponent;
        else
            factors[count++] = next;
    }
    return (Monomial){coefficient, factors, count};
}

static uint64_t words_in(Polynomial a) {
    uint64_t words = 0;
    for (size_t i = 0; i < a.count; i++)
        words += a.monomials[i].count + number_bits(a.monomials[i].coefficient) / 64;
    return words;
}

Polynomial polynomial_multiply(Arena *arena, Polynomial a, Polynomial b) {
    if (a.too_large || b.too_large) return polynomial_too_large();
    size_t pairs = a.count * b.count;
    if (pairs == 0) return (Polynomial){0};
    if (pairs > MOST_PAIRS || words_in(a) * b.count + words_in(b) * a.count > MOST_WORDS)
        return polynomial_too_large();
    Monomial *products = arena_reserve(arena, pairs, sizeof *products);
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            products[i * b.count + j] = monomial_multiply(arena, &a.monomials[i], &b.monomials[j]);
    if (a.count == 1 || b.count == 1) return join_sorted(arena, products, pairs);
    return polynomial_collect(arena, products, pairs);
}

Polynomial polynomial_power(Arena *arena, Polynomial base, uint32_t exponent) {
    if (base.too_large || exponent == 1) return base;
    if (exponent == 0) return polynomial_constant(arena, value_small(1));
    Polynomial half = polynomial_power(arena, base, exponent / 2);
    Polynomial square = polynomial_multiply(arena, half, half);
    return exponent % 2 ? polynomial_multiply(arena, square, base) : square;
}

bool polynomial_equal(Polynomial a, Polynomial b) {
    if (a.too_large || b.too_large || a.count != b.count) return false;
    for (size_t i = 0; i < a.count; i++)
        if (monomial_order(&a.monomials[i], &b.monomials[i]) != 0 ||
            !value_equal(a.monomials[i].coefficient, b.monomials[i].coefficient))
            return false;
    return true;
}
