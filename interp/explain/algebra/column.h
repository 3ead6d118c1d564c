/* The algebra column: the best way found to write a run of forms, checked against spectators. */
#ifndef BACHET_EXPLAIN_ALGEBRA_COLUMN_H
#define BACHET_EXPLAIN_ALGEBRA_COLUMN_H

#include "explain/algebra/algebra.h"

typedef struct Column {
    Algebra *algebra;
    const Forms *forms;
    Terms roots;        /* the numbers of those forms that are short enough to be shown */
    const char **texts; /* one for each form; NULL where there is nothing short to show */
    const char *note;   /* introduces the parts of the choices; NULL if the texts use none */
    size_t merit;
} Column;

Column column_write(const AlgebraSetting *setting, const Forms *forms);
/* As the column shows one of its roots. */
Quotient column_formula(const Column *column, const Term *root);
/* Whether every formula has its term's value at these variables, and for a few other spectators. */
bool column_is_true(const Column *column, const Value *variables);

typedef enum RowKind { ROW_OF_RUNNING_NUMBER, ROW_OF_NAME, ROW_OF_ANSWER } RowKind;

/* Where no formula helps, a number that is no answer may still be one of very few: "0 or 9". There is a kind
 * for each form. */
void column_add_outcomes(Column *column, const RowKind *kinds);

#endif
