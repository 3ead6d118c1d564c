/* Short questions that the performer can ask of what is known, to split the rows in two. */
#ifndef BACHET_RULES_DATA_CONDITIONS_H
#define BACHET_RULES_DATA_CONDITIONS_H

#include "rules/data/dataset.h"

typedef struct Condition {
    Expr *expr;
    Indices sides[2]; /* the rows in which it does not hold, and those in which it does; neither is empty */
} Condition;

/* No two split the rows alike. */
typedef ARRAY(Condition) Conditions;

/* The numbers that are worth asking about. */
Columns conditions_subjects(Dataset *data);
/* Those that suggest themselves whatever the goal: `a`, `row = 3`, `r is odd`, `a > b`. */
Conditions conditions_usual(Dataset *data);
/* Adds those on this number that set apart the rows which a rule misses: `r = 0`, `r < 50`. */
void conditions_add_apart(Dataset *data, Conditions *conditions, const Column *number, const Indices *missed);

#endif
