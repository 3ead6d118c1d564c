/* Formulas as a book prints them: x² + 2x + 1, x/2 + 5, (ax + b)/c. */
#ifndef BACHET_EXPLAIN_COLUMN_NOTATION_H
#define BACHET_EXPLAIN_COLUMN_NOTATION_H

#include "explain/column/alphabet.h"
#include "syntax/linear.h"

typedef struct PrintedFormula {
    const char *text;  /* NULL if it is too long to help */
    size_t operations; /* beyond those of a polynomial or a fraction: x mod 7, |a - c| */
} PrintedFormula;

PrintedFormula notation_of(Alphabet *alphabet, Polynomial formula);
/* NULL unless the formula is a sum of multiples of chosen numbers, not of their parts, and a constant. */
const LinearForm *notation_linear(Alphabet *alphabet, Polynomial formula);
/* Whether a term of this kind can be printed as an atom. A condition, a branch or a table cannot. */
bool notation_has_operation(const Term *term);

#endif
