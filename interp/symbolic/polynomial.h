/* Polynomials over the rationals. An atom is any term that algebra does not look into: a variable, a
 * remainder, a condition. */
#ifndef BACHET_SYMBOLIC_POLYNOMIAL_H
#define BACHET_SYMBOLIC_POLYNOMIAL_H

#include "symbolic/term.h"

typedef struct Factor {
    const Term *atom;
    uint32_t exponent;
} Factor;

/* Factors by rising id of their atoms; none in the constant monomial. The coefficient is not 0. */
typedef struct Monomial {
    Value coefficient;
    const Factor *factors;
    size_t count;
} Monomial;

/* Monomials by falling degree, then in dictionary order; none in the zero polynomial. Equal polynomials
 * are stored alike. One that outgrew the module's bound is `too_large`, as is every result from it; it is
 * equal to nothing, and neither zero nor constant. */
typedef struct Polynomial {
    const Monomial *monomials;
    size_t count;
    bool too_large;
} Polynomial;

enum { POLYNOMIAL_MOST_MONOMIALS = 2048, POLYNOMIAL_MOST_DEGREE = 4096 };

static inline Polynomial polynomial_too_large(void) {
    return (Polynomial){.too_large = true};
}
/* Too large if the number is a fault. */
Polynomial polynomial_constant(Arena *arena, Value number);
Polynomial polynomial_atom(Arena *arena, const Term *atom);
/* The sum of these monomials, which may be in any order, alike, or have the coefficient 0. Reorders them. */
Polynomial polynomial_collect(Arena *arena, Monomial *monomials, size_t count);
Polynomial polynomial_add(Arena *arena, Polynomial a, Polynomial b);
Polynomial polynomial_subtract(Arena *arena, Polynomial a, Polynomial b);
Polynomial polynomial_multiply(Arena *arena, Polynomial a, Polynomial b);
Polynomial polynomial_scale(Arena *arena, Polynomial a, Value factor);
Polynomial polynomial_negate(Arena *arena, Polynomial a);
/* a + amount, a - amount and a/divisor */
Polynomial polynomial_shift(Arena *arena, Polynomial a, Value amount);
Polynomial polynomial_less(Arena *arena, Polynomial a, Value amount);
Polynomial polynomial_over(Arena *arena, Polynomial a, Value divisor);
/* With each coefficient replaced by its remainder. */
Polynomial polynomial_modulo(Arena *arena, Polynomial a, Value modulus);
Polynomial polynomial_power(Arena *arena, Polynomial base, uint32_t exponent);
Polynomial polynomial_substitute(Arena *arena, Polynomial a, const Term *atom, Polynomial replacement);
/* a = quotient * b + remainder, where b's first monomial divides none of the remainder's. Both are too large
 * if b is zero. */
Polynomial polynomial_divide(Arena *arena, Polynomial a, Polynomial b, Polynomial *remainder);
/* Whether a is a power of this degree; an even root has a positive first coefficient. */
bool polynomial_root(Arena *arena, Polynomial a, uint32_t degree, Polynomial *root);

bool polynomial_equal(Polynomial a, Polynomial b);
bool polynomial_is_zero(Polynomial a);
bool polynomial_is_constant(Polynomial a);
/* Whether it has at most so many monomials, and so many bits in each coefficient. */
bool polynomial_is_within(Polynomial a, size_t monomials, size_t bits);
/* Whether every coefficient has this sign, which is 1 or -1. `a` is not too large. */
bool polynomial_has_only_sign(Polynomial a, int sign);
/* This and the next two give 0 for one that is too large, so ask that first. */
Value polynomial_constant_part(Polynomial a);
uint32_t polynomial_degree(Polynomial a);
uint32_t polynomial_degree_in(Polynomial a, const Term *atom);
uint32_t monomial_degree(const Monomial *monomial);
uint32_t monomial_degree_in(const Monomial *monomial, const Term *atom);
/* What multiplies atom^exponent. */
Polynomial polynomial_coefficient(Arena *arena, Polynomial a, const Term *atom, uint32_t exponent);
/* The coefficient of the monomial that is the atom alone. */
Value polynomial_weight(Arena *arena, Polynomial a, const Term *atom);
/* The positive number that leaves whole coefficients with no common factor when divided out; 1 for zero. */
Value polynomial_content(Arena *arena, Polynomial a);
/* The same, with the sign of the first coefficient. `a` is not zero. */
Value polynomial_signed_content(Arena *arena, Polynomial a);
/* What makes all its coefficients whole; no value unless all its atoms are whole. */
Value polynomial_denominator(Arena *arena, Polynomial a);
/* Whether its coefficients and its atoms are all whole. */
bool polynomial_is_whole(Polynomial a);
/* The monomials of which that is true. */
Polynomial polynomial_whole_part(Arena *arena, Polynomial a);
/* NULL unless it is one atom, times any coefficient. */
const Term *monomial_as_atom(const Monomial *monomial);
/* NULL unless the polynomial is one atom, with coefficient 1. */
const Term *polynomial_as_atom(Polynomial a);
/* Monomial `index`, with coefficient 1. */
Polynomial polynomial_unit(Arena *arena, Polynomial a, size_t index);
/* How many monomials come before the constant. */
size_t polynomial_variable_count(Polynomial a);
uint64_t polynomial_hash(Polynomial a);
/* By rising id. */
Terms polynomial_atoms(Arena *arena, Polynomial a);
/* `a` is not too large. */
const Term *polynomial_term(TermGraph *graph, Polynomial a);

/* Multiplies out sums, products, small constant powers and division by constants other than 0. Equal to
 * the term everywhere. */
Polynomial polynomial_of_term(Arena *arena, const Term *term);

/* The same for many terms of one graph, each expanded once, so that all the steps of a chain cost no more
 * than the last. `Expander expander = {.arena = arena}` is a new one. Its memory is bounded: past that
 * bound, whatever is not yet expanded is too large. */
typedef struct ExpandedTerm ExpandedTerm;

typedef struct Expander {
    Arena *arena;
    ARRAY(ExpandedTerm) known;
    HashIndex index;
    Terms pending;
    size_t bytes;
} Expander;

Polynomial expander_expand(Expander *expander, const Term *term);

#endif
