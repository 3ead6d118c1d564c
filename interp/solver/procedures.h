/* The decision procedures behind solver.h. UNSATISFIABLE is a proof. SATISFIABLE is believed only once its
 * values are checked. */
#ifndef BACHET_SOLVER_PROCEDURES_H
#define BACHET_SOLVER_PROCEDURES_H

#include "solver/solver.h"

/* What it takes to try every value of a condition's variables. */
typedef struct Extent {
    size_t terms;
    double points, work; /* infinite unless all variables are whole and bounded; the work is at most this */
} Extent;

Extent extent_of(const Term *condition);

Solution solve_by_enumeration(Solver *solver, Query query);
/* After `allowance`, it splits no further and does not call isl. */
Solution solve_by_branching(Solver *solver, Query query, Work allowance);
/* Never SATISFIABLE. */
Solution solve_by_abstraction(Solver *solver, Query query);

#endif
