/* Writing a weighted sum of columns. */
#ifndef BACHET_RULES_SUM_H
#define BACHET_RULES_SUM_H

#include "rules/sample.h"
#include "syntax/linear.h"

/* A run of the items of one list may become `sum(L)`, `number(L, 2)` or a loop. With a modulus other than 0,
 * the result need only leave the same remainder. */
Expr *sum_of_columns(const Sample *sample, Columns columns, const Value *weights, Value constant,
                     int64_t modulus);

#endif
