/* The parts that a chosen number was split into: their names, and the sentence that introduces them. */
#ifndef BACHET_EXPLAIN_COLUMN_PARTS_H
#define BACHET_EXPLAIN_COLUMN_PARTS_H

#include "explain/column/formulas.h"

/* A name of the script, which a part takes if the two are equal. */
typedef struct Label {
    const char *name; /* NULL if it is too long for a letter */
    const Term *term; /* a root of the formulas */
    bool is_answer;
} Label;

typedef ARRAY(Label) Labels;

/* Gives each part a label's name, or else a letter that is free. False if it replaced a part instead: then
 * the formulas must be made again, and this called again. */
bool parts_name(const CaseFormulas *formulas, const Labels *labels);
/* The formula with its parts put together into whole numbers again; too large if some are left over. */
Polynomial parts_rejoined(Alphabet *alphabet, Polynomial formula);
/* "Write x = 4n + a + 2b, where ..."; NULL if that is too long to help. */
const char *parts_note(Alphabet *alphabet);

#endif
