/* Constraints as a linear system, in which every monomial is an unknown of its own. */
#ifndef BACHET_SOLVER_RELAXATION_POLYHEDRON_H
#define BACHET_SOLVER_RELAXATION_POLYHEDRON_H

#include "algebra/facts.h"
#include "base/fuel.h"

typedef enum Satisfiability { UNSETTLED, UNSATISFIABLE, SATISFIABLE } Satisfiability;

/* Whole numbers: the constant, then the coefficient of each column. */
typedef struct Inequality {
    Value *entries;
    Signs signs; /* ZERO, NOT_NEGATIVE or, only with a column that may be a fraction, POSITIVE */
} Inequality;

typedef ARRAY(Inequality) Inequalities;

typedef struct Unknown {
    Polynomial monomial;
    bool whole;
    bool eliminated;
    Inequalities last_rows; /* that it was in when it was eliminated */
    Value value;            /* once a point is found */
} Unknown;

typedef struct Polyhedron {
    Arena *arena;
    ARRAY(Unknown) columns;
    HashIndex index;
    Inequalities rows;
    Indices eliminated; /* in order */
    bool empty;
} Polyhedron;

/* With bounds for its products from the facts. False if it is too large to be worth the attempt. */
bool polyhedron_of(const Facts *facts, const Constraints *constraints, Polyhedron *polyhedron);
/* NULL if the monomial, whose coefficient is 1, is not among them. */
Unknown *polyhedron_column(const Polyhedron *polyhedron, Polynomial monomial);
/* Brings the row to lowest terms, rounding it where its columns are whole, and keeps it if it says anything
 * new. */
void polyhedron_add(Polyhedron *polyhedron, Inequalities *rows, Inequality row);

/* How far to go. The first two lose nothing; after the others, rows may be left that no whole point meets. */
typedef enum Elimination {
    ELIMINATE_FRACTIONS,
    ELIMINATE_EXACTLY, /* also the whole columns that an equation gives with coefficient 1 */
    ELIMINATE_CHEAPLY, /* all, as long as the rows hardly grow */
    ELIMINATE_ALL,
} Elimination;

/* By the method of Fourier and Motzkin. False if it grew too large. */
bool polyhedron_eliminate(Polyhedron *polyhedron, Elimination elimination, const Fuel *fuel);
/* One that can be eliminated further without changing this one. */
Polyhedron polyhedron_copy(const Polyhedron *polyhedron);
/* Gives the eliminated columns simple values that go with those of the others. False if a whole one has
 * none. */
bool polyhedron_complete(Polyhedron *polyhedron);

#endif
