/* Everyone who finishes one case of a model, where they are few enough to list in a few milliseconds. */
#ifndef BACHET_EXPLAIN_ALGEBRA_CENSUS_H
#define BACHET_EXPLAIN_ALGEBRA_CENSUS_H

#include "symbolic/model.h"

/* False only where nobody finishes. */
bool census_may_finish(const Case *in);
/* The case of everyone who finishes; NULL if there are several. */
const Case *census_only_case(const Model *model);

typedef struct Census {
    ARRAY(const Value *) rows; /* for each spectator, the variables' values by index; none if too many */
    bool is_taken;
} Census;

Census census_take(Arena *arena, const Case *in);

/* Moves to the next whole values within the terms' bounded ranges. False after the last. */
bool census_next_point(Arena *arena, const Terms *terms, Value *values);
/* How many such points there are; UINT64_MAX if a term is not whole and bounded, or they are very many. */
uint64_t census_count_points(Arena *arena, const Terms *terms);

#endif
