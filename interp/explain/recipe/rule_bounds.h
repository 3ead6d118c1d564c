/* What is sure of a piece of a rule for every spectator, so that its words may take a shortcut. */
#ifndef BACHET_EXPLAIN_RECIPE_RULE_BOUNDS_H
#define BACHET_EXPLAIN_RECIPE_RULE_BOUNDS_H

#include "explain/subject.h"

/* Whether a top-level expression is shown to be a whole number that is at least this. */
bool rule_is_whole_from(const Subject *subject, const Expr *expr, int64_t least);

#endif
