/* Quotients of polynomials. */
#ifndef BACHET_SYMBOLIC_QUOTIENT_H
#define BACHET_SYMBOLIC_QUOTIENT_H

#include "symbolic/polynomial.h"

/* Common factors are cancelled, unless that is much work. The denominator has whole coefficients with no
 * common factor, the first of them positive; so a constant one is 1. If either part is too large, both are.
 */
typedef struct Quotient {
    Polynomial numerator, denominator;
} Quotient;

static inline Quotient quotient_too_large(void) {
    return (Quotient){polynomial_too_large(), polynomial_too_large()};
}
static inline bool quotient_is_too_large(Quotient a) {
    return a.numerator.too_large;
}

Quotient quotient_whole(Arena *arena, Polynomial a);
/* A division by zero gives 0, as it does in a term. */
Quotient quotient_divide(Arena *arena, Quotient a, Quotient b);

#endif
