/* Lists of decimal digits whose length has no bound. Each is followed as three numbers: the one that its
 * digits spell, how many they are, and their sum. Private to interp/symbolic. */
#ifndef BACHET_SYMBOLIC_MODELLER_DIGIT_LIST_H
#define BACHET_SYMBOLIC_MODELLER_DIGIT_LIST_H

#include "symbolic/modeller/modeller.h"

/* It may start with zeros, so the number is below 10^length and need not reach it. */
typedef struct DigitRow {
    const Term *number, *length, *sum;
} DigitRow;

/* False unless the form is a FORM_DIGITS that cannot be spelt out. */
bool digit_row_of(Modeller *m, Form form, DigitRow *row);
Form digit_row_form(Modeller *m, DigitRow row);

/* The digit at a place from 1; a place outside the row gives some digit. */
const Term *digit_row_item(Modeller *m, DigitRow row, const Term *place);
/* row[low..high] */
Form digit_row_slice(Modeller *m, DigitRow row, const Term *low, const Term *high);

/* Each is false, with nothing done, unless it is given a row and can follow it. */
bool digit_row_operator(Modeller *m, Operator operation, Form left, Form right, Form *result);
bool digit_row_builtin(Modeller *m, BuiltinId id, const Form *arguments, size_t count, Form *result);

#endif
