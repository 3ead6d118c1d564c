/* Rules for the items of a list that differ only in their constants, written as one. */
#ifndef BACHET_RULES_MERGE_H
#define BACHET_RULES_MERGE_H

#include "rules/sample.h"

/* `sent[[1, 4, 7]]`, `[r mod k for k in [3, 5, 7]]`, or a loop over places in which each constant that varies
 * is worked out or looked up. NULL if the rules are not alike. */
Expr *merge_items(const Sample *sample, Expr *const *items, size_t count);

#endif
