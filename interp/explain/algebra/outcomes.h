/* The values that a term takes among those who finish, found by trying them all in batches. */
#ifndef BACHET_EXPLAIN_ALGEBRA_OUTCOMES_H
#define BACHET_EXPLAIN_ALGEBRA_OUTCOMES_H

#include "symbolic/model.h"

enum { MOST_OUTCOMES = 60 };

/* For each term its values, rising. None where they are more than the most, or that is much work. */
const Values *outcomes_of(Arena *arena, const Case *in, const Terms *terms, const Fuel *fuel);
/* Whether a condition is shown, with little work, to be false for everyone who finishes. */
bool outcomes_exclude(const Case *in, const Term *condition, const Fuel *fuel);

#endif
