/* Getting rid of rounding as the books do: by writing x = 2n + a. */
#ifndef BACHET_EXPLAIN_COLUMN_SPLIT_H
#define BACHET_EXPLAIN_COLUMN_SPLIT_H

#include "explain/column/alphabet.h"

/* Splits a letter into a quotient and a remainder, if that promises to let the number be rounded down
 * exactly, and says whether it did. With `in_digits`, a number that is divided by 100 loses one digit at a
 * time. */
bool split_to_round(Alphabet *alphabet, Polynomial number, bool in_digits);

#endif
