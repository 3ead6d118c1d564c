/* The terms of one case as formulas in letters, true for everyone who finishes that case. Where a trick
 * rounds, a choice may be split into a quotient and remainders, so that the rounding goes away. */
#ifndef BACHET_EXPLAIN_ALGEBRA_ALGEBRA_H
#define BACHET_EXPLAIN_ALGEBRA_ALGEBRA_H

#include "explain/algebra/census.h"
#include "explain/algebra/letter.h"
#include "explain/subject.h"

/* A number that was chosen. */
typedef struct Origin {
    const Term *term;
    const Letter *letter;
    Polynomial parts; /* the letter, until it is split */
} Origin;

/* A name of the script, which a part of a choice takes if the two are equal. */
typedef struct Label {
    const char *name; /* NULL if it is too long for a letter */
    const Term *term;
    bool is_answer;
} Label;

typedef ARRAY(Label) Labels;

/* What every attempt at the algebra of one case shares. */
typedef struct AlgebraSetting {
    Arena *arena;
    const Subject *subject;
    const Case *in;
    Labels labels;
    Census *census; /* taken when first needed; NULL for none */
} AlgebraSetting;

typedef struct Algebra {
    Arena *arena;
    const AlgebraSetting *setting;
    ARRAY(Origin) origins;
    Letters letters;

    Terms terms;        /* the roots and all below them */
    Quotient *formulas; /* of those terms; too large where there is none */
    size_t splits_left;
    bool stale;   /* a choice was split since the formulas were made */
    bool gave_up; /* for lack of time or memory, so that the later terms have no formulas */

    ARRAY(const Value *) chosen; /* for the first spectators of the census, by origin */
    ARRAY(Values) tabulated;     /* by letter, its value for the first of those */
    size_t points_tried;
} Algebra;

Algebra *algebra_build(const AlgebraSetting *setting, const Terms *roots, size_t most_splits);
/* Of a root. Too large if it has no formula. */
Quotient algebra_formula(const Algebra *algebra, const Term *root);
const Census *algebra_census(const Algebra *algebra);
/* The chosen numbers, by origin, for these values of the variables. */
const Value *algebra_chosen(const Algebra *algebra, const Value *variables);

/* The rest is for the files that build an Algebra. A result is too large where nothing was found. */

Letter *algebra_add_letter(Algebra *algebra, Letter letter, Interval range, bool whole);
Polynomial algebra_letter(const Algebra *algebra, const Letter *letter);
/* Writes the letter as these parts in every choice, which makes the formulas stale. */
void algebra_replace(Algebra *algebra, const Letter *letter, Polynomial parts);

/* fit.c: the operation on these parts as a short polynomial in their letters, found by trying all values of
 * the letters, or all spectators. Only the kind, count, builtin and value of `operation` are read. */
Polynomial fit_to_ranges(Algebra *algebra, const Term *operation, const Polynomial *parts);
Polynomial fit_to_census(Algebra *algebra, const Term *operation, const Polynomial *parts);

/* rounding.c */
Polynomial rounding_down(Algebra *algebra, Polynomial formula);

/* parts.c: gives each part of a choice a label's name, or else a fresh letter. False if it made the formulas
 * stale instead, and must be called again. */
bool parts_name(Algebra *algebra);
bool algebra_is_split(const Algebra *algebra);
/* The formula with its parts put together into whole choices again; too large if some are left over. */
Quotient parts_rejoined(const Algebra *algebra, Quotient formula);
/* "Write x = 4n + a + 2b, where ..."; NULL if that is too long to help. */
const char *parts_note(Arena *arena, const Algebra *algebra);

#endif
