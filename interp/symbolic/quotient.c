#include "symbolic/quotient.h"

Quotient quotient_whole(Arena *arena, Polynomial a) {
    return a.too_large ? quotient_too_large() : (Quotient){a, polynomial_constant(arena, value_small(1))};
}

static bool divides_exactly(Arena *arena, Polynomial a, Polynomial divisor, Polynomial *quotient) {
    if (polynomial_degree(a) < polynomial_degree(divisor)) return false;
    Polynomial remainder;
    *quotient = polynomial_divide(arena, a, divisor, &remainder);
    return polynomial_is_zero(remainder);
}

static uint32_t lowest_degree_in(Polynomial a, const Term *atom, uint32_t lowest) {
    for (size_t i = 0; i < a.count; i++) {
        uint32_t degree = monomial_degree_in(&a.monomials[i], atom);
        if (degree < lowest) lowest = degree;
    }
    return lowest;
}

/* The atoms that divide every monomial of both. */
static Polynomial shared_monomial(Arena *arena, Quotient a) {
    const Monomial *first = a.denominator.monomials;
    ARRAY(Factor) factors = {0};
    for (size_t i = 0; i < first->count; i++) {
        Factor factor = first->factors[i];
        factor.exponent = lowest_degree_in(a.denominator, factor.atom, factor.exponent);
        factor.exponent = lowest_degree_in(a.numerator, factor.atom, factor.exponent);
        if (factor.exponent > 0) ARRAY_PUSH(arena, &factors, factor);
    }
    Monomial *shared = ARENA_NEW(arena, Monomial);
    *shared = (Monomial){value_small(1), factors.items, factors.count};
    return (Polynomial){.monomials = shared, .count = 1};
}

/* The quotient with one of the easily found common factors cancelled. Its denominator is not zero. */
static Quotient cancelled(Arena *arena, Quotient a) {
    if (a.numerator.too_large || a.denominator.too_large) return quotient_too_large();
    if (polynomial_is_zero(a.numerator)) return quotient_whole(arena, a.numerator);
    if (polynomial_is_constant(a.denominator) || polynomial_is_constant(a.numerator)) return a;
    Polynomial factors[] = {a.denominator, a.numerator, shared_monomial(arena, a)};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        Quotient smaller;
        if (!polynomial_is_constant(factors[i]) &&
            divides_exactly(arena, a.numerator, factors[i], &smaller.numerator) &&
            divides_exactly(arena, a.denominator, factors[i], &smaller.denominator))
            return smaller;
    }
    return a;
}

static Quotient reduced(Arena *arena, Polynomial numerator, Polynomial denominator) {
    Quotient a = cancelled(arena, (Quotient){numerator, denominator});
    if (a.numerator.too_large) return a;
    const Value content = polynomial_signed_content(arena, a.denominator);
    a = (Quotient){polynomial_over(arena, a.numerator, content),
                   polynomial_over(arena, a.denominator, content)};
    return a.numerator.too_large || a.denominator.too_large ? quotient_too_large() : a;
}

Quotient quotient_divide(Arena *arena, Quotient a, Quotient b) {
    if (polynomial_is_zero(b.numerator)) return quotient_whole(arena, b.numerator);
    const Quotient inverse = reduced(arena, b.denominator, b.numerator);
    const Quotient left = cancelled(arena, (Quotient){a.numerator, inverse.denominator});
    const Quotient right = cancelled(arena, (Quotient){inverse.numerator, a.denominator});
    return reduced(arena, polynomial_multiply(arena, left.numerator, right.numerator),
                   polynomial_multiply(arena, left.denominator, right.denominator));
}
