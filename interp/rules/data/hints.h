/* The numbers and texts that a script mentions, which its rule is likely to mention too. */
#ifndef BACHET_RULES_DATA_HINTS_H
#define BACHET_RULES_DATA_HINTS_H

#include "rules/data/dataset.h"

/* Each once, in the script's order. Rules, examples and patter are not read. */
typedef struct Constants {
    Integers integers; /* from 2 up */
    Integers divisors; /* those of them that something is divided by */
    Values texts;
} Constants;

const Constants *search_constants(RuleSearch *search);
/* The texts that are values of the column, or items of them, in the script's order. */
Values column_texts(const Dataset *data, const Column *column);
/* Adds a number from 2 up, if it is new and there is room. */
void integers_include(Arena *arena, Integers *integers, int64_t number);

/* Expressions for the target if it can be reached, and for the last numbers that can be on the way to it and
 * to the answers. They are guesses: undoing a square, say, takes the root that is not negative. */
Exprs undo_steps(Arena *arena, RuleSearch *search);

#endif
