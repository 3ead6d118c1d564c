/* What the provers reason with: a polynomial, and the signs that it may have. */
#ifndef BACHET_PROVE_ALGEBRA_CONSTRAINT_H
#define BACHET_PROVE_ALGEBRA_CONSTRAINT_H

#include "symbolic/polynomial.h"

/* A set of signs. */
typedef unsigned Signs;
enum {
    NEGATIVE = 1,
    ZERO = 2,
    POSITIVE = 4,
    NOT_POSITIVE = NEGATIVE | ZERO,
    NOT_NEGATIVE = ZERO | POSITIVE,
    NOT_ZERO = NEGATIVE | POSITIVE,
    ANY_SIGN = NEGATIVE | ZERO | POSITIVE,
};

typedef struct Constraint {
    Polynomial polynomial;
    Signs signs;
} Constraint;

typedef ARRAY(Constraint) Constraints;

/* The same constraint as `form - threshold` having these signs, where the form has no constant, whole
 * coefficients with no common factor, and a positive first one. The polynomial was
 * `scale * (form - threshold)`. */
typedef struct Comparison {
    Polynomial form;
    Value threshold, scale;
    Signs signs;
} Comparison;

static inline bool signs_within(Signs signs, Signs allowed) {
    return (signs & ~allowed) == 0;
}
static inline Signs signs_mirrored(Signs signs) {
    return (signs & ZERO) | (signs & NEGATIVE ? POSITIVE : 0U) | (signs & POSITIVE ? NEGATIVE : 0U);
}
Signs sign_of(Value number);

/* Its content, with the sign of its first coefficient. It is not zero. */
Value polynomial_signed_content(Arena *arena, Polynomial a);
/* The polynomial is tame and not constant. */
Comparison comparison_of(Arena *arena, Constraint constraint);

/* Whether it is small enough that arithmetic on its coefficients stays far below the limit on numbers. */
bool polynomial_is_tame(Polynomial a);
/* What makes all its coefficients whole; no value unless all its atoms are whole. */
Value polynomial_denominator(Arena *arena, Polynomial a);
bool polynomial_is_whole(Polynomial a);
/* The monomials that are whole, coefficient and atoms. */
Polynomial polynomial_whole_part(Arena *arena, Polynomial a);
/* NULL unless it is one atom, times any coefficient. */
const Term *monomial_as_atom(const Monomial *monomial);
/* NULL unless the polynomial is one atom, with coefficient 1. */
const Term *polynomial_as_atom(Polynomial a);
Polynomial polynomial_shift(Arena *arena, Polynomial a, Value amount);
Polynomial polynomial_less(Arena *arena, Polynomial a, Value amount);
Polynomial polynomial_negate(Arena *arena, Polynomial a);
Polynomial polynomial_over(Arena *arena, Polynomial a, Value divisor);
/* Monomial `index`, with coefficient 1. */
Polynomial polynomial_unit(Arena *arena, Polynomial a, size_t index);
/* The monomials before the constant. */
size_t polynomial_variable_count(Polynomial a);
uint64_t polynomial_hash(Polynomial a);

#endif
