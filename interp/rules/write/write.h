/* Writing what a finder has found as a short expression. */
#ifndef BACHET_RULES_WRITE_WRITE_H
#define BACHET_RULES_WRITE_WRITE_H

#include "rules/fit/fit.h"

/* The sum of a fit, in which the items of one list may become `sum(L)`, `number(L, 2)` or a loop. Under a
 * modulus, it is the cheapest sum that leaves the same remainder. NULL if a weight is a fault. */
Expr *write_sum(const Dataset *data, LinearFit fit);

/* The shortest of `[...][r]`, `position(r, [...])` and `lookup(r, [...])`, or one of those with lists as its
 * results and a second key to pick from them. It has a result for each of the rows, of which there is
 * one at least, and no two of which agree in every key. NULL if it would be past the limits on a list. */
Expr *write_table(Arena *arena, Columns keys, Indices rows, const Value *results);

/* Two or more numbers, by their place from 1: worked out if they rise evenly (under the modulus, unless that
 * is 0), else looked up in the part that repeats. */
Expr *write_by_place(Arena *arena, Values numbers, Expr *place, int64_t modulus);

/* One rule from several that differ only in their constants, each of which is looked up by the keys. Each
 * rule is for the values that the keys have in one of the rows. NULL if the rules are not alike. */
Expr *write_rules_by_key(const Dataset *data, Expr *const *rules, Indices rows, Columns keys);

/* A list from rules for its items that differ only in their constants: `sent[[1, 4, 7]]`,
 * `[r mod k for k in [3, 5, 7]]`, or a loop over places in which each constant that varies is worked out or
 * looked up. NULL if the rules are not alike. */
Expr *write_items_as_one(const Dataset *data, Expr *const *items, size_t count);

#endif
