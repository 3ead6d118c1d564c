/* The ways to split a condition into cases. Each covers all that the facts allow. */
#ifndef BACHET_SOLVER_RELAXATION_CUT_H
#define BACHET_SOLVER_RELAXATION_CUT_H

#include "solver/relaxation/split.h"

typedef enum CutKind {
    CUT_CONDITION, /* term holds, or does not */
    CUT_EITHER,    /* term is a fact and a disjunction: one case for each of its parts */
    CUT_SIGN,      /* of the subject */
    CUT_VALUES,    /* the subject has this value, or lies in one of a few stretches on either side */
    CUT_DIGITS,    /* term, the subject's digit sum, reverse or length, is written out for short ones */
    CUT_PRIME,     /* term says that the subject is prime: then it is this value, or no multiple of it */
} CutKind;

typedef struct Cut {
    CutKind kind;
    const Term *term;
    Polynomial subject;
    Value value; /* a hint, which may be no number at all, but for CUT_PRIME */
} Cut;

Branches cut_branches(Facts *facts, Cut cut);

/* For CUT_PRIME: 1 for a number below 2, else a small prime that divides it and is not it, else 0. */
int64_t smallest_factor(Arena *arena, Value number);

#endif
