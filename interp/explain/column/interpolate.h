/* Finding a short polynomial that has the same values as a term, by trying them all. */
#ifndef BACHET_EXPLAIN_COLUMN_INTERPOLATE_H
#define BACHET_EXPLAIN_COLUMN_INTERPOLATE_H

#include "explain/column/alphabet.h"

typedef enum InterpolationScope {
    FOR_ALL_VALUES,     /* that the ranges of the operands allow */
    FOR_ALL_SPECTATORS, /* who finish */
} InterpolationScope;

/* The goal is a term in the operands, which are atoms by rising id. The result is linear in them, but for
 * products of two that are 0 or 1. Too large if there is none, or if there are too many values to try. */
Polynomial interpolate(Alphabet *alphabet, const Term *goal, const Terms *operands, InterpolationScope scope);

#endif
