/* Linear forms: a sum of multiples of expressions, and a constant. Any expression can be read as one, and one
 * can be written as a book would print it. */
#ifndef BACHET_SYNTAX_LINEAR_H
#define BACHET_SYNTAX_LINEAR_H

#include "syntax/expr.h"

typedef struct Addend {
    Value weight;
    Expr *expr;
} Addend;

typedef ARRAY(Addend) Addends;

typedef struct LinearForm {
    Addends addends;
    Value constant;
} LinearForm;

static inline LinearForm linear_constant(Value constant) {
    return (LinearForm){.constant = constant};
}
/* weight * expr + constant */
LinearForm linear_of_one(Arena *arena, Value weight, Expr *expr, Value constant);
/* Appends an addend, even if there is one like it. */
void linear_append(Arena *arena, LinearForm *form, Value weight, Expr *expr);
LinearForm linear_scaled(Arena *arena, LinearForm form, Value factor);

/* 0 if it has no such addend. */
Value linear_weight(LinearForm form, const Expr *expr);
/* The least number that makes the weights and the constant whole. */
Value linear_denominator(Arena *arena, LinearForm form);

/* The terms of `a + 3b - 7` as they stand, each with a weight of 1 or -1. */
Addends linear_terms(Arena *arena, const Expr *expr);
/* Multiplies out by constants and gathers like terms, in the order in which they first appear; any part that
 * is not linear is an addend. It takes every `+` to add numbers. Dividing by 0 gives weights that are faults.
 */
LinearForm linear_read(Arena *arena, const Expr *expr);

/* The writers leave out addends with a weight of 0, and keep the order of the others, but for a positive one
 * brought to the front. They give NULL if a weight or the constant is not a number. */

/* Term by term: `3a - 3b + 6`, `20 - x/2`. */
Expr *linear_write_terms(Arena *arena, LinearForm form);
/* In few operations, with common factors pulled out: `3(a - b + 2)`, `(r - 3)/10`. */
Expr *linear_write(Arena *arena, LinearForm form);

/* Reads and writes anew each sum inside the expression, wherever that costs less. Under a `mod` the weights
 * are reduced too, which is right only if the addends are whole, so the result is a guess. */
Expr *linear_tidy(Arena *arena, const Expr *expr);

#endif
