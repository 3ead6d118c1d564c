/* Fitting a goal to a weighted sum of columns: exactly, under a modulus, or nearly. */
#ifndef BACHET_RULES_FIT_FIT_H
#define BACHET_RULES_FIT_FIT_H

#include "rules/data/dataset.h"
#include "syntax/linear.h"

/* goal = constant + the weighted sum of the columns + a multiple of the modulus, which is 0 for an exact fit
 */
typedef struct LinearFit {
    Columns columns;
    Value *weights; /* by column */
    Value constant;
    int64_t modulus;
} LinearFit;

/* Its sum, term by term. */
LinearForm fit_form(Arena *arena, LinearFit fit);
/* The fit of the goal times this factor. */
LinearFit fit_scaled(Arena *arena, LinearFit fit, Value factor);

/* An exact fit, on those of the columns that it needs. Where columns depend on each other, it looks for the
 * cheapest sum. False if there is none, or if so few rows would fit anything. */
bool linear_fit(const Dataset *data, const Column *goal, Columns columns, LinearFit *fit);

/* The fit with the largest modulus, found without trying any. The goal has whole numbers, and the columns
 * have `integers`. A weight is a fraction only where no whole number will do. False if the modulus would be 1
 * or outgrow a word, if the sum is exact, or if too few rows bear it out. */
bool congruence_fit(const Dataset *data, const Column *goal, Columns columns, LinearFit *fit);

/* How fast the goal's `integers` rise with those of each column, over rows in which none is OVERSIZED. A
 * column that depends on earlier ones gets 0. */
double *least_squares(const Dataset *data, const Column *goal, Columns columns, const Indices *rows);

#endif
