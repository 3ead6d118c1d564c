#include "symbolic/quotient.h"

/* For one greatest common divisor, whose remainders can grow fast. Past it, nothing is cancelled. */
enum { MOST_BYTES = 128 * 1024 };

static Polynomial common_divisor(Arena *arena, Polynomial a, Polynomial b, size_t byte_limit);

static Polynomial exact_quotient(Arena *arena, Polynomial a, Polynomial divisor) {
    Polynomial remainder;
    const Polynomial quotient = polynomial_divide(arena, a, divisor, &remainder);
    return polynomial_is_zero(remainder) ? quotient : polynomial_too_large();
}

/* Divides out, and returns, the common divisor of what multiplies each power of the atom. */
static Polynomial take_content(Arena *arena, Polynomial *a, const Term *atom, size_t byte_limit) {
    Polynomial content = {0};
    for (uint32_t left = polynomial_degree_in(*a, atom) + 1; left > 0; left--)
        content =
            common_divisor(arena, polynomial_coefficient(arena, *a, atom, left - 1), content, byte_limit);
    if (!polynomial_is_constant(content)) *a = exact_quotient(arena, *a, content);
    *a = polynomial_over(arena, *a, polynomial_content(arena, *a));
    return content;
}

/* Long division in the atom, where `a` is multiplied by b's first coefficient so that each step is exact. */
static Polynomial pseudo_remainder(Arena *arena, Polynomial a, Polynomial b, const Term *atom,
                                   size_t byte_limit) {
    const uint32_t degree = polynomial_degree_in(b, atom);
    const Polynomial lead = polynomial_coefficient(arena, b, atom, degree);
    for (uint32_t top = polynomial_degree_in(a, atom); top >= degree; top = polynomial_degree_in(a, atom)) {
        if (arena->bytes > byte_limit) return polynomial_too_large();
        const Polynomial step =
            polynomial_multiply(arena, polynomial_coefficient(arena, a, atom, top),
                                polynomial_power(arena, polynomial_atom(arena, atom), top - degree));
        a = polynomial_subtract(arena, polynomial_multiply(arena, a, lead),
                                polynomial_multiply(arena, step, b));
    }
    return a;
}

/* Euclid's algorithm in one atom at a time, by primitive remainder sequences. Right up to a constant factor.
 */
static Polynomial common_divisor(Arena *arena, Polynomial a, Polynomial b, size_t byte_limit) {
    if (a.too_large || b.too_large || arena->bytes > byte_limit) return polynomial_too_large();
    if (a.count == 0 || b.count == 0) return a.count ? a : b;
    if (polynomial_is_constant(a) || polynomial_is_constant(b)) return polynomial_is_constant(a) ? a : b;
    const Term *atom = a.monomials[0].factors[0].atom;
    const Polynomial first = take_content(arena, &a, atom, byte_limit);
    const Polynomial content =
        common_divisor(arena, first, take_content(arena, &b, atom, byte_limit), byte_limit);
    while (polynomial_degree_in(b, atom) > 0) {
        Polynomial rest = pseudo_remainder(arena, a, b, atom, byte_limit);
        if (polynomial_is_zero(rest)) return polynomial_multiply(arena, content, b);
        (void)take_content(arena, &rest, atom, byte_limit);
        a = b;
        b = rest;
    }
    return b.too_large ? b : content;
}

Quotient quotient_whole(Arena *arena, Polynomial a) {
    return a.too_large ? quotient_too_large() : (Quotient){a, polynomial_constant(arena, value_small(1))};
}

Quotient quotient_divide(Arena *arena, Quotient a, Quotient b) {
    Polynomial above = polynomial_multiply(arena, a.numerator, b.denominator);
    Polynomial below = polynomial_multiply(arena, a.denominator, b.numerator);
    if (polynomial_is_zero(below)) return quotient_whole(arena, below);
    const Polynomial common = common_divisor(arena, above, below, arena->bytes + MOST_BYTES);
    if (polynomial_degree(common) > 0) {
        above = exact_quotient(arena, above, common);
        below = exact_quotient(arena, below, common);
    }
    if (above.too_large || below.too_large) return quotient_too_large();
    const Value content = polynomial_signed_content(arena, below);
    above = polynomial_over(arena, above, content);
    below = polynomial_over(arena, below, content);
    return above.too_large || below.too_large ? quotient_too_large() : (Quotient){above, below};
}
