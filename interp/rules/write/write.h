/* Writing what a finder has found as a short expression. */
#ifndef BACHET_RULES_WRITE_WRITE_H
#define BACHET_RULES_WRITE_WRITE_H

#include "rules/fit/fit.h"
#include "syntax/linear.h"

/* The sum of a fit, in which the items of one list may become `sum(L)`, `number(L, 2)` or a loop. Under a
 * modulus, it is the cheapest sum that leaves the same remainder. NULL if a weight is a fault. */
Expr *write_sum(const Dataset *data, LinearFit fit);

typedef struct TableEntry {
    const Value *keys; /* one for each key expression */
    Value result;
} TableEntry;

typedef ARRAY(TableEntry) TableEntries;

/* The shortest of `[...][r]`, `position(r, [...])` and `lookup(r, [...])`, or one of those with lists as its
 * results and a second key to pick from them. There is an entry and a key, and no two entries agree in every
 * key. NULL if the table would be past the limits on a list. */
Expr *write_table(Arena *arena, TableEntries entries, Exprs keys);

/* A list from rules for its items that differ only in their constants: `sent[[1, 4, 7]]`,
 * `[r mod k for k in [3, 5, 7]]`, or a loop over places in which each constant that varies is worked out or
 * looked up. NULL if the rules are not alike. */
Expr *write_items_as_one(const Dataset *data, Expr *const *items, size_t count);

#endif
