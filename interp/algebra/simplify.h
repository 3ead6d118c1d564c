/* Rewrites a condition into a simpler one that the same values satisfy. Each conjunct may assume the others.
 * Most linear tricks, and most identities, end here as the constant 0. */
#ifndef BACHET_ALGEBRA_SIMPLIFY_H
#define BACHET_ALGEBRA_SIMPLIFY_H

#include "algebra/facts.h"
#include "base/fuel.h"

/* The variables by index, each with the range that is left for it; NULL for one that is not in use. */
typedef struct Box {
    const Term **variables;
    size_t count;
} Box;

/* One pass over the condition that the facts came from. The result means nothing if they become unwieldy. */
const Term *simplify(Facts *facts, const Fuel *fuel);

/* Bounds propagation: shrinks the ranges of the variables to what the facts allow, and says whether any
 * changed. One with a single value left becomes a constant; one with none makes the facts contradictory. */
bool narrow(Facts *facts, Box box);

#endif
