/* How hard an expression is to work out in the head. Its size counts most; the rest mostly settles ties. */
#ifndef BACHET_SYNTAX_COST_H
#define BACHET_SYNTAX_COST_H

#include "syntax/ast.h"

typedef uint64_t Cost;

#define COST_OF_NODE ((Cost)20)

/* Of a number as a constant, whatever its sign. */
Cost cost_of_number(Value number);
Cost expr_cost(const Expr *expr);
/* The first, unless the second costs less. Either may be NULL. */
Expr *expr_cheaper(Expr *first, Expr *second);
/* Whether some part of it is charged for being obscure. */
bool expr_is_obscure(const Expr *expr);

#endif
