/* Those who finish a case, and the values that a term takes among them, where the crowd is small. */
#ifndef BACHET_EXPLAIN_COLUMN_OUTCOMES_H
#define BACHET_EXPLAIN_COLUMN_OUTCOMES_H

#include "symbolic/model.h"

/* False only where nobody finishes. */
bool case_may_finish(const Case *in);
/* The case of everyone who finishes; NULL if there are several. */
const Case *only_finishing_case(const Model *model);

/* Whether it can be worked out for all values of its variables in a few milliseconds. */
bool is_quick_to_try(const Term *term);

/* The question that a card of numbers asks, as arithmetic: x div 4 mod 2, or the like, if the condition
 * equals that for all the few values of its one variable. Otherwise the condition itself. */
const Term *binary_digit_of(TermGraph *graph, const Term *condition, const Fuel *fuel);

enum { MOST_OUTCOMES = 60 };

/* For each term its values, rising. None where they are more than the most, or that is much work. */
const Values *outcomes_of(Arena *arena, const Case *in, const Terms *terms, const Fuel *fuel);

#endif
