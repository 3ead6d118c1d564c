/* The words for a list of answers in which each has its own worth. */
#ifndef BACHET_EXPLAIN_RECIPE_WEIGHTED_SUM_H
#define BACHET_EXPLAIN_RECIPE_WEIGHTED_SUM_H

#include "resolve/program.h"

/* "multiply the numbers in row by 1, 4, 6, 4 and 1", "add them up". None for any other kind of expression. */
Strings weighted_sum_steps(Arena *arena, const Program *program, const Expr *expr);

#endif
