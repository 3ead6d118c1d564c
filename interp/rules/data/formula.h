/* Quasiquotation: a finder writes the shape of a rule in the language itself, and has its blanks filled in.
 *
 *     formula(data, "number(reverse(x), b)", (Blanks){.x = list, .b = 2})
 *
 * A base of 10 and an added 0 are left out. The name of a `for` is changed if the script has it too. */
#ifndef BACHET_RULES_DATA_FORMULA_H
#define BACHET_RULES_DATA_FORMULA_H

#include "rules/data/dataset.h"

typedef struct Blanks {
    Expr *x, *y, *z;
    int64_t a, b, m;
} Blanks;

/* The text is a string literal, with no loop inside another. NULL if it needs a blank that is NULL, or has a
 * loop where the dataset allows none. */
Expr *formula(const Dataset *data, const char *text, Blanks blanks);
/* Those that are not NULL, of several with commas between them. */
Exprs formulas(const Dataset *data, const char *text, Blanks blanks);

#endif
