/* One rule in words: a number to start from, and what is done to it in turn. */
#ifndef BACHET_EXPLAIN_RECIPE_RULE_WORDS_H
#define BACHET_EXPLAIN_RECIPE_RULE_WORDS_H

#include "explain/subject.h"

/* "take away 3, then divide by 10". NULL if it has no steps, or too many, or one that has no short words. */
const char *rule_words(Arena *arena, const Subject *subject, const Expr *rule);

#endif
