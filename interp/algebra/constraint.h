/* What the solver reasons with: a polynomial, and the signs that it may have. */
#ifndef BACHET_ALGEBRA_CONSTRAINT_H
#define BACHET_ALGEBRA_CONSTRAINT_H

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

/* The polynomial is tame and not constant. */
Comparison comparison_of(Arena *arena, Constraint constraint);

/* A tame polynomial is small enough that arithmetic on its coefficients stays far below the limit on numbers.
 */
bool polynomial_is_tame(Polynomial a);

#endif
