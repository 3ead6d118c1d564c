/* What a piece of a rule looks like, for choosing its words. */
#ifndef BACHET_EXPLAIN_RECIPE_RULE_SHAPE_H
#define BACHET_EXPLAIN_RECIPE_RULE_SHAPE_H

#include "resolve/program.h"

size_t rule_names_in(const Expr *expr);
/* No value unless it is a constant. */
Value rule_constant_of(const Expr *expr);
/* `a`, or `odds[2]` */
bool rule_is_answer(const Expr *expr);
/* The answer of `3a` or `a`, and its multiplier; NULL for anything else. */
const Expr *rule_multiple_of(const Expr *expr, Value *times);

#endif
