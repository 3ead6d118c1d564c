/* The ways to put rules into words, among which recipe.c chooses. */
#ifndef BACHET_EXPLAIN_RECIPE_WORDINGS_H
#define BACHET_EXPLAIN_RECIPE_WORDINGS_H

#include "explain/subject.h"

/* place_value.c: all targets at once, read off the digits of the answer in this slot; NULL if they are not
 * its digits. It is right for every spectator, because it rests on the model's algebra and ranges, and not on
 * the look of a rule. */
const char *place_value_recipe(Arena *arena, const Subject *subject, size_t answer);

/* rule_words.c: "take away 3, then divide by 10". NULL if the rule has no steps, or too many, or one that has
 * no short words. */
const char *rule_words(Arena *arena, const Subject *subject, const Expr *rule);

/* weighted_sum.c: "multiply the numbers in row by 1, 4, 6, 4 and 1", "add them up". None for any other kind
 * of expression. */
Strings weighted_sum_steps(Arena *arena, const Program *program, const Expr *expr);

#endif
