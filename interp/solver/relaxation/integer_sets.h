/* The bridge to isl, which decides whether a polyhedron has a whole point. Any error of isl's, running out
 * of fuel included, is UNSETTLED. */
#ifndef BACHET_SOLVER_RELAXATION_INTEGER_SETS_H
#define BACHET_SOLVER_RELAXATION_INTEGER_SETS_H

#include "solver/relaxation/polyhedron.h"

#include <isl/set.h>

/* It may be cut short and called again, and must free all that it makes in the context. */
typedef void IslComputation(isl_ctx *context, void *argument);
/* What was computed may be used only if this is true. `per_operation` is the work of one of isl's operations.
 */
bool integer_sets_run(IslComputation *compute, void *argument, Work per_operation, const Fuel *fuel);

/* The rows, over the columns that are not eliminated, which are whole. */
isl_basic_set *integer_set_of(isl_ctx *context, const Polyhedron *polyhedron);
/* Takes the reference. No value unless it is a number. */
Value integer_sets_number(Arena *arena, isl_val *number);

/* SATISFIABLE gives a value to every column that is not eliminated. */
Satisfiability integer_sets_sample(Polyhedron *polyhedron, const Fuel *fuel);

#endif
