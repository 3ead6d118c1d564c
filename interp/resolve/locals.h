/* The local names in an expression: parameters, a phrase's own names, and those of `for` clauses. */
#ifndef BACHET_RESOLVE_LOCALS_H
#define BACHET_RESOLVE_LOCALS_H

#include "syntax/ast.h"

/* Whether it reads or binds one. */
bool locals_occur_in(const Expr *expr);

/* A copy with the first `count` locals of its frame replaced, and the others moved down. `expr` may be NULL.
 */
Expr *locals_replace(Arena *arena, const Expr *expr, Expr *const *replacements, size_t count);

#endif
