/* How hard a rule is to do in the head. Its size counts most; the rest mostly settles ties. */
#ifndef BACHET_RULES_RANKING_H
#define BACHET_RULES_RANKING_H

#include "syntax/cost.h"

#define COST_UNLIMITED (UINT64_MAX / 4)

/* A bound on the cost of an ordinary rule of this size. */
static inline Cost cost_of_size(size_t size) {
    return (Cost)size * COST_OF_NODE * 5 / 4;
}

/* Whether it spends about one operation and one constant on each thing that it reads, so that a rule which
 * needs them all can hardly be shorter, and has no riddle in it. */
bool rule_is_concise(const Expr *rule);
/* The operators and functions that a rule uses, as a set: rules of one form are alike to a prover. */
uint64_t rule_operations(const Expr *rule);

#define USES_IF (UINT64_C(1) << 63)
#define USES_LOOP (UINT64_C(1) << 62)

static inline uint64_t uses_operator(Operator operation) {
    return UINT64_C(1) << (BUILTIN_TOTAL + operation);
}

/* The number from `low` to `high` with the fewest figures, zeros aside; of those, the nearest to 0. */
int64_t cost_roundest_between(int64_t low, int64_t high);

#endif
