/* Linear equations, solved exactly by Gaussian elimination as they come. */
#ifndef BACHET_VALUE_EQUATIONS_H
#define BACHET_VALUE_EQUATIONS_H

#include "value/value.h"

typedef struct Equations {
    Arena *arena;
    size_t unknowns;
    size_t rank;     /* how many of the equations did not follow from those before */
    Value **echelon; /* those, by their first coefficient that is not 0, which is 1 */
} Equations;

Equations equations_new(Arena *arena, size_t unknowns);
/* `row` has a coefficient for each unknown, and then the right side. It is changed, and is kept if the rank
 * grows. False if it contradicts the equations before it. */
bool equations_add(Equations *equations, Value *row);
/* A value for each unknown; 0 for one that no equation fixes. */
Value *equations_solution(const Equations *equations);

#endif
