/* The last finder: parametric integer programming. isl solves the model for the target, with the answers as
 * parameters. */
#ifndef BACHET_DERIVE_PARAMETRIC_PARAMETRIC_H
#define BACHET_DERIVE_PARAMETRIC_PARAMETRIC_H

#include "symbolic/model.h"

/* A rule, however long, or NULL. It is a guess like any other until it is proved. */
Expr *parametric_rule(Arena *arena, Model *model, size_t target, const Fuel *fuel);

#endif
