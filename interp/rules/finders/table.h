/* Rules that list their results, on just the keys that they need. */
#ifndef BACHET_RULES_FINDERS_TABLE_H
#define BACHET_RULES_FINDERS_TABLE_H

#include "rules/data/dataset.h"

/* For each row, the first row that agrees with it in all of these columns. */
size_t *table_groups(Arena *arena, size_t count, Columns keys);
/* Leaves out, from the last to the first, each column that is not needed to tell the goal. False if even
 * all of them do not tell it. */
bool table_needed_keys(const Dataset *data, const Column *goal, Columns *keys);
/* The cheapest table of the goal on these keys, which tell it. It is right for every row. NULL if it would
 * have more than so many entries. */
Expr *table_on(const Dataset *data, const Column *goal, Columns keys, size_t most_entries);

#endif
