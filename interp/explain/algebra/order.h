/* The order in which a book writes the monomials of a formula in letters, and the factors of each. */
#ifndef BACHET_EXPLAIN_ALGEBRA_ORDER_H
#define BACHET_EXPLAIN_ALGEBRA_ORDER_H

#include "explain/algebra/letter.h"

/* As many as the formula has, which is at least one; and likewise for the monomial. */
const Monomial **order_monomials(Arena *arena, Polynomial formula);
const Factor *order_factors(Arena *arena, const Monomial *monomial);

#endif
