/* From polynomials to expressions, for rules and for reports. syntax/linear.h writes the sum. */
#ifndef BACHET_SYMBOLIC_POLYNOMIAL_EXPR_H
#define BACHET_SYMBOLIC_POLYNOMIAL_EXPR_H

#include "symbolic/polynomial.h"
#include "syntax/linear.h"

typedef Expr *AtomWriter(void *context, const Term *atom);

/* One addend for each monomial but the constant. Monomials and factors keep the order in which they come. */
LinearForm monomials_linear_form(Arena *arena, const Monomial *monomials, size_t count,
                                 AtomWriter *write_atom, void *context);
/* `a * b * c`, with no brackets around a product on the right. `left` may be NULL. */
Expr *product_expr(Arena *arena, Expr *left, Expr *right);

#endif
