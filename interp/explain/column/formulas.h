/* The terms of one case as formulas in letters, true for everyone who finishes that case. */
#ifndef BACHET_EXPLAIN_COLUMN_FORMULAS_H
#define BACHET_EXPLAIN_COLUMN_FORMULAS_H

#include "explain/column/alphabet.h"

typedef struct CaseFormulas {
    Alphabet *alphabet;
    Terms terms;                 /* of the model: the roots and all below them */
    Polynomial *formulas;        /* for each of those terms; too large where there is none */
    bool gave_up;                /* for lack of fuel, so that the later terms have none */
    bool went_beyond_simplifier; /* so that more spectators are worth checking */
} CaseFormulas;

/* May split the chosen numbers, as often as the alphabet allows. */
CaseFormulas formulas_of(Alphabet *alphabet, const Terms *roots);
/* Of a root. Too large if it has no formula. */
Polynomial formulas_get(const CaseFormulas *formulas, const Term *root);

#endif
