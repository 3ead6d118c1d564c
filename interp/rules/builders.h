/* Building the pieces of rules in the way that a person would write them. */
#ifndef BACHET_RULES_BUILDERS_H
#define BACHET_RULES_BUILDERS_H

#include "syntax/expr.h"

enum { SHORTEST_RUN = 4 };

/* Whether it counts up in ones from a whole number, or is empty. */
bool list_is_run(Arena *arena, const List *list);
/* As expr_value, but 1..9 for a run that is not shorter than SHORTEST_RUN. */
Expr *rule_constant(Arena *arena, Value value);
/* `number div divisor`, less a factor that they share. */
Expr *rule_quotient(Arena *arena, Expr *number, int64_t divisor);
/* The number from `low` to `high` with the fewest figures, final zeros aside; of those, the nearest to 0. */
int64_t roundest_between(int64_t low, int64_t high);
/* A copy that can stand inside one more loop. */
Expr *rule_moved_inwards(Arena *arena, const Expr *expr);

#endif
