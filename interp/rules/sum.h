/* Writing a weighted sum as a book would: few operations, common factors pulled out, no leading minus. */
#ifndef BACHET_RULES_SUM_H
#define BACHET_RULES_SUM_H

#include "rules/sample.h"

typedef struct Addend {
    Value weight;
    Expr *expr;
} Addend;

typedef ARRAY(Addend) Addends;

/* Addends with a weight of 0 are left out; the others keep their order where they can. NULL if a weight
 * is a fault. */
Expr *sum_written(Arena *arena, Addends addends, Value constant);
Expr *sum_of_one(Arena *arena, Value weight, Expr *expr, Value constant);

/* The same for columns, where a run of the items of one list may become `sum(L)`, `number(L, 2)` or a loop.
 * With a modulus other than 0, the result need only leave the same remainder. */
Expr *sum_of_columns(const Sample *sample, Columns columns, const Value *weights, Value constant,
                     int64_t modulus);

#endif
