/* The letters of the algebra on screen, which are the atoms of its polynomials. A letter is a choice, or an
 * operation on earlier letters: one with a name (the n of x = 2n + a) or one that is written out. */
#ifndef BACHET_EXPLAIN_ALGEBRA_LETTER_H
#define BACHET_EXPLAIN_ALGEBRA_LETTER_H

#include "symbolic/quotient.h"
#include "value/operator.h"

typedef enum LetterRole {
    LETTER_CHOICE,
    LETTER_QUOTIENT,
    LETTER_REMAINDER,
    LETTER_WRITTEN_OUT, /* x div 10, |a - c| */
} LetterRole;

typedef struct Letter {
    Term atom; /* first, so that an atom leads to its letter; its id, range and denominator are set */
    LetterRole role;
    const char *name; /* NULL until a quotient or a remainder is named */
    size_t origin;    /* the choice that it is, or is a part of, by its place among the chosen numbers */
    bool is_open;     /* that choice is made in the open */
    bool is_told;     /* it is the value of an answer */
    int64_t base;     /* of the numeral in which it is a digit, or 0 */
    uint32_t order;   /* among the parts of its choice */

    const Builtin *builtin; /* NULL for an operator */
    Operator operation;
    Quotient arguments[2];
    size_t argument_count;
} Letter;

static inline const Letter *letter_of(const Term *atom) {
    return (const Letter *)atom;
}

typedef ARRAY(Letter *) Letters;

/* These take the chosen numbers by origin, and give a fault where the printed text would be stuck. */
Value letter_value(Arena *arena, const Letter *letter, const Value *chosen);
Value letters_evaluate(Arena *arena, Quotient formula, const Value *chosen);
/* For these values of these atoms, which include all of its own. */
Value letters_evaluate_at(Arena *arena, Polynomial formula, const Terms *atoms, const Value *values);

Interval letters_range(Arena *arena, Polynomial formula);
/* Whether a letter of this role occurs, inside another that is written out or not. */
bool letters_include(Quotient formula, LetterRole role);
bool letter_is_yes_or_no(const Term *atom);
bool monomial_has_whole_letters(const Monomial *monomial);
/* The letter, if the formula is that letter and no more. */
const Letter *letters_lone(Quotient formula);

/* As a book prints it: x² + 2x + 1, x/2 + 5, (ax + b)/c. NULL if it is too long to help. */
const char *letters_string(Arena *arena, Quotient formula);

#endif
