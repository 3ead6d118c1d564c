/* The exact linear fit, on which most other finders end. */
#ifndef BACHET_RULES_FIT_FIT_H
#define BACHET_RULES_FIT_FIT_H

#include "rules/data/dataset.h"

typedef struct LinearFit {
    Columns columns; /* those that are needed */
    Value *weights;
    Value constant;
} LinearFit;

/* The goal as a constant plus multiples of columns of numbers. Where columns depend on each other, it looks
 * for the cheapest such sum. False if there is none, or if so few rows would fit anything. */
bool linear_fit(const Dataset *data, const Column *goal, Columns columns, LinearFit *fit);
/* The fit written out, or NULL. */
Expr *linear_rule(const Dataset *data, const Column *goal, Columns columns);
/* The same on the data's numbers and items, and this expression; NULL if that is NULL or stuck. */
Expr *linear_rule_with(const Dataset *data, const Column *goal, Expr *extra);

/* goal = constant + the weighted sum of the columns + a multiple of `modulus` */
typedef struct Congruence {
    int64_t modulus;
    Value *weights; /* by column; fractions only where no whole number will do */
    Value constant;
} Congruence;

/* The goal has whole numbers, and the columns have `integers`. False if the modulus would be 1 or outgrow a
 * word, if the sum is exact, or if too few rows bear it out. */
bool congruence_fit(const Dataset *data, const Column *goal, Columns columns, Congruence *found);

/* How fast the goal's `integers` rise with those of each column, over rows in which none is OVERSIZED. A
 * column that depends on earlier ones gets 0. */
double *least_squares(const Dataset *data, const Column *goal, Columns columns, const Indices *rows);

#endif
