/* The simplifier writes a/b as a times the atom 1/b. A book puts everything over one denominator and cancels,
 * which is right for those who finish, since they have not divided by 0. */
#ifndef BACHET_EXPLAIN_COLUMN_FRACTION_H
#define BACHET_EXPLAIN_COLUMN_FRACTION_H

#include "algebra/facts.h"
#include "symbolic/quotient.h"

/* Whether some atom is 1/b. */
bool formula_divides(Polynomial formula);
/* Neither side has such an atom. */
Quotient formula_as_fraction(Facts *facts, Polynomial formula);
Polynomial formula_of_fraction(Facts *facts, Quotient fraction);

#endif
