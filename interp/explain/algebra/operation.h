/* One term as a formula, from the formulas of its parts. */
#ifndef BACHET_EXPLAIN_ALGEBRA_OPERATION_H
#define BACHET_EXPLAIN_ALGEBRA_OPERATION_H

#include "explain/algebra/algebra.h"

/* Too large if it has none, or none that is small enough to be of use. */
Quotient operation_formula(Algebra *algebra, const Term *term, const Quotient *parts);

#endif
