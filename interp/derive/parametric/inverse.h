/* Rules from isl: a number as a function of others, read off the exact integer set of a condition. */
#ifndef BACHET_DERIVE_PARAMETRIC_INVERSE_H
#define BACHET_DERIVE_PARAMETRIC_INVERSE_H

#include "solver/solver.h"
#include "syntax/ast.h"

#include <isl/set.h>

/* Whole variables of the condition, with indices from `first`: the inputs, then one output. */
typedef struct IntegerRelation {
    const Term *condition;
    size_t first, inputs;
} IntegerRelation;

/* The outputs that go with each setting of the inputs, which are its parameters. NULL if it takes too many
 * cases, or has no exact relaxation. */
isl_set *relation_set(isl_ctx *context, Arena *scratch, IntegerRelation relation, const Fuel *fuel);

/* Each takes the set, and reads parameter i as inputs[i]. NULL if isl fails, or the result is too long. */
/* The least output, for those inputs that have one. */
Expr *set_least_output(Arena *arena, isl_set *set, Expr *const *inputs);
/* The condition that there is an output. */
Expr *set_has_output(Arena *arena, isl_set *set, Expr *const *inputs);

#endif
