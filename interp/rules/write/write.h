/* Writing a weighted sum of columns. */
#ifndef BACHET_RULES_WRITE_WRITE_H
#define BACHET_RULES_WRITE_WRITE_H

#include "rules/data/dataset.h"
#include "syntax/linear.h"

/* A run of the items of one list may become `sum(L)`, `number(L, 2)` or a loop. With a modulus other than 0,
 * the result need only leave the same remainder. */
Expr *sum_of_columns(const Dataset *data, Columns columns, const Value *weights, Value constant,
                     int64_t modulus);

typedef struct TableEntry {
    const Value *keys; /* one for each key expression */
    Value result;
} TableEntry;

typedef ARRAY(TableEntry) TableEntries;

/* There is an entry and a key, and no two entries agree in every key. NULL if the table would be past the
 * limits on a list. */
Expr *entries_written(Arena *arena, TableEntries entries, Exprs keys);

/* `sent[[1, 4, 7]]`, `[r mod k for k in [3, 5, 7]]`, or a loop over places in which each constant that varies
 * is worked out or looked up. NULL if the rules are not alike. */
Expr *anti_unify_items(const Dataset *data, Expr *const *items, size_t count);

#endif
