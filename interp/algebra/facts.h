/* What a condition says outright: each of its conjuncts as a bound on a polynomial. Whatever is read from
 * the facts holds wherever the condition does, and may be false elsewhere. */
#ifndef BACHET_ALGEBRA_FACTS_H
#define BACHET_ALGEBRA_FACTS_H

#include "algebra/constraint.h"

/* All that the conjuncts say of one polynomial, which is scaled as in a Comparison: 2x > 6 and x != 5 both
 * speak of x. A conjunct that is no comparison says that its atom is 1. */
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
    size_t most_bytes; /* that the graph's arena may hold */
    bool contradictory;
    bool unwieldy;   /* something grew too large and was dropped, so no result can be trusted */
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

/* The polynomial, if it is tame and memory is left. Else 0, and the facts become unwieldy: so a caller need
 * check only once, at the end. The next two do the same. */
Polynomial facts_tame(Facts *facts, Polynomial a);
Polynomial facts_expand(Facts *facts, const Term *term);
const Term *facts_term(Facts *facts, Polynomial a);
/* A part of an atom. Digit sums and tables clamp theirs with MIN and MAX, which are dropped here if the facts
 * show that they change nothing. */
Polynomial facts_operand(Facts *facts, const Term *part);

#endif
