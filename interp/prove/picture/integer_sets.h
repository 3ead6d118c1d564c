/* The bridge to isl, which decides whether a polyhedron has a whole point. Any error of isl's, running out
 * of time included, is FINDING_UNKNOWN. */
#ifndef BACHET_PROVE_PICTURE_INTEGER_SETS_H
#define BACHET_PROVE_PICTURE_INTEGER_SETS_H

#include "prove/picture/polyhedron.h"

#include <isl/set.h>

/* One isl context, for one thread, and a second thread that stops it when its time is up. */
typedef struct IntegerSets IntegerSets;

/* NULL if it cannot be started. */
IntegerSets *integer_sets_open(void);
/* Takes NULL too. */
void integer_sets_close(IntegerSets *sets);

/* Work in the context is bracketed by these two. `most_operations` is in isl's own count, or 0 for any
 * number. What was computed may be used only if the end says that nothing went wrong. */
isl_ctx *integer_sets_begin(IntegerSets *sets, const Fuel *fuel, unsigned long most_operations);
bool integer_sets_end(IntegerSets *sets);

/* The rows, over the columns that are not eliminated, which are whole. */
isl_basic_set *integer_set_of(isl_ctx *context, const Polyhedron *polyhedron);
/* Takes the reference. No value unless it is a number. */
Value integer_sets_number(Arena *arena, isl_val *number);

/* FINDING_SOME gives a value to every column that is not eliminated. */
Finding integer_sets_sample(IntegerSets *sets, Polyhedron *polyhedron, const Fuel *fuel,
                            unsigned long most_operations);

#endif
