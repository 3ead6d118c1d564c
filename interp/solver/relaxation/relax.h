/* The linear relaxation of a condition: constraints that hold wherever it does. Where they leave no point, it
 * is impossible; a point that they do leave is only a hint. */
#ifndef BACHET_SOLVER_RELAXATION_RELAX_H
#define BACHET_SOLVER_RELAXATION_RELAX_H

#include "algebra/facts.h"

typedef struct Relaxation {
    /* The convex facts, and what is always true of each atom. Those with ANY_SIGN say nothing, and only ask
     * for the values of their monomials. */
    Constraints constraints;
    Terms atoms;
    bool rounds; /* an atom is a quotient or a remainder by a constant */
} Relaxation;

Relaxation relax(Facts *facts);

/* Uses equations to remove atoms from products: with x = 2q + r, x^2 becomes a polynomial in q and r. */
void relaxation_substitute(Facts *facts, Relaxation *relaxation);
/* The constraints, and products of them that bear on their products of atoms: from q >= 1 and d >= 3 comes
 * qd >= 3q + d - 3. None at all if there is no such product. */
Constraints relaxation_multiplied(Facts *facts, const Relaxation *relaxation);

#endif
