/* What a condition says outright: each of its conjuncts as a bound on a polynomial. Whatever is read from
 * the facts holds wherever the condition does, and may be false elsewhere. */
#ifndef BACHET_ALGEBRA_FACTS_H
#define BACHET_ALGEBRA_FACTS_H

#include "algebra/constraint.h"

/* All that is said of one form (see Comparison). A conjunct that is no comparison is an atom equal to 1. */
typedef struct Bound {
    Polynomial form;
    Interval range;
    bool open_low, open_high;
    Values excluded;
} Bound;

typedef struct Facts {
    TermGraph *graph;
    Expander *expander;
    ARRAY(Bound) bounds;
    HashIndex index;
    size_t most_bytes; /* in the graph's arena; past that, no polynomial is tame */
    bool contradictory;
    bool unwieldy;   /* a polynomial was not tame, so nothing that was derived here can be trusted */
    bool cast_nines; /* a step relied on a number and its digits having one remainder by 9 */
} Facts;

Facts facts_of(TermGraph *graph, Expander *expander, const Term *condition);
/* The same graph, with nothing known beyond the ranges of terms. */
Facts facts_none(const Facts *facts);
/* Appends what the bound says, with `form` in the place of its own. */
void bound_constraints(Arena *arena, const Bound *bound, Polynomial form, Constraints *constraints);

/* The conditions that an AND joins or, if not `truth`, the negations of those that an OR joins. */
Terms conjuncts_of(TermGraph *graph, const Term *condition, bool truth);

Interval facts_atom_range(const Facts *facts, const Term *atom);
/* Of the monomial without its coefficient, and without the atom `except`, which may be NULL. */
Interval facts_monomial_range(const Facts *facts, const Monomial *monomial, const Term *except);
Interval facts_range(const Facts *facts, Polynomial a);
Signs facts_signs(const Facts *facts, Polynomial a);
bool facts_imply(const Facts *facts, Polynomial a, Signs signs);

/* The polynomial if it is tame; else 0, and the facts become unwieldy. */
Polynomial facts_tame(Facts *facts, Polynomial a);
Polynomial facts_expand(Facts *facts, const Term *term);
const Term *facts_term(Facts *facts, Polynomial a);
/* A part of an atom, less the MIN or MAX around it where the facts show that to be idle. */
Polynomial facts_operand(Facts *facts, const Term *part);

#endif
