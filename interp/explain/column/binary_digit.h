/* The question that a card of numbers asks, as arithmetic. */
#ifndef BACHET_EXPLAIN_COLUMN_BINARY_DIGIT_H
#define BACHET_EXPLAIN_COLUMN_BINARY_DIGIT_H

#include "base/fuel.h"
#include "symbolic/term.h"

/* x div 4 mod 2, or the like, if the condition equals that for all the few values of its one variable.
 * Otherwise the condition itself. */
const Term *binary_digit_of(TermGraph *graph, const Term *condition, const Fuel *fuel);

#endif
