/* Looks for the way to factor a polynomial, or a quotient of two, that makes the cheapest rule: `(s +
 * q/s)/2`, `n * (n + 1)/2`. The pieces are written by symbolic/polynomial_expr.h. */
#ifndef BACHET_RULES_FACTORING_H
#define BACHET_RULES_FACTORING_H

#include "rules/data/dataset.h"
#include "symbolic/polynomial.h"

/* The atoms are variables, and each stands for the expression at its index. */
typedef struct Factoring {
    RuleSearch *search;
    Arena *arena;
    TermGraph graph;
    Exprs meanings;
} Factoring;

/* A new atom. */
const Term *factoring_atom(Factoring *factoring, Expr *meaning);
/* These are NULL for what is too large. */
Expr *factored_polynomial(Factoring *factoring, Polynomial polynomial);
Expr *factored_quotient(Factoring *factoring, Polynomial above, Polynomial below);

#endif
