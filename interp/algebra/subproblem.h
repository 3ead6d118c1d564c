/* One case of a condition, simplified as far as it goes, in a graph of its own: so its variables can have
 * narrower ranges, and all of it can be released when the case is settled. */
#ifndef BACHET_ALGEBRA_SUBPROBLEM_H
#define BACHET_ALGEBRA_SUBPROBLEM_H

#include "algebra/simplify.h"

/* What sets a case apart. */
typedef struct Branch {
    const Term *assumption;
    const Term *atom, *replacement; /* NULL, or an atom and what it equals under the assumption */
    bool endless;                   /* splits like this one could follow each other for ever */
} Branch;

/* It points into itself, so it is never copied. */
typedef struct Subproblem {
    TermGraph graph;
    Expander expander;
    Box box;
    const Term *condition; /* the constant 0 if algebra shows it impossible */
    Facts facts;           /* of the condition */
} Subproblem;

/* The variables of a condition. */
Box box_of(Arena *arena, const Term *condition, size_t variable_count);

/* The branch of a condition whose variables lie in the box. All three may be of another graph. NULL if the
 * algebra grew too large or took too long. */
Subproblem *subproblem_of(Arena *arena, Box box, const Term *condition, Branch branch, const Fuel *fuel);

/* `values`, which is by index, with every variable of the box given one in its range. */
void box_fill(Box box, Value *values);

#endif
