/* Where a point of the linear relaxation is no solution, the condition is split into cases that the
 * relaxation shows better. Whatever the point, the cases leave nothing out. */
#ifndef BACHET_SOLVER_RELAXATION_SPLIT_H
#define BACHET_SOLVER_RELAXATION_SPLIT_H

#include "algebra/subproblem.h"
#include "solver/relaxation/polyhedron.h"
#include "solver/relaxation/relax.h"

typedef ARRAY(Branch) Branches;

typedef struct Split {
    Branches branches; /* none if no split would help */
    bool by_value;     /* it tries the values of a number, rather than the ways of a condition */
} Split;

/* `point` has its values, and `variables` are those that it gives to the variables. If they are NULL, the
 * split is one step towards cases whose relaxations are exact. */
Split split_at(Facts *facts, const Relaxation *relaxation, const Polyhedron *point, const Value *variables);
/* On a choice among a few places that several branches test, since fixing it settles them all. It needs no
 * point. No branches if there is no such choice. */
Split split_on_place(Facts *facts, const Relaxation *relaxation);

#endif
