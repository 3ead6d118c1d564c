/* Writing polynomials and their quotients in few operations: `(r - k)/m`, `(s + q/s)/2`, `n * (n + 1)/2`. */
#ifndef BACHET_RULES_FORMULA_H
#define BACHET_RULES_FORMULA_H

#include "rules/data/dataset.h"
#include "symbolic/polynomial.h"

/* The atoms are variables, and each stands for the expression at its index. */
typedef struct Formulas {
    RuleSearch *search;
    Arena *arena;
    TermGraph graph;
    Exprs meanings;
} Formulas;

/* A new atom. */
const Term *formula_atom(Formulas *formulas, Expr *meaning);
/* These are NULL for what is too large. */
Expr *formula_of_polynomial(Formulas *formulas, Polynomial polynomial);
Expr *formula_of_quotient(Formulas *formulas, Polynomial above, Polynomial below);

#endif
