/* Expressions: building those that the program makes, such as rules, and examining and printing any.
 * A built expression is already resolved, and may share parts with others. */
#ifndef BACHET_SYNTAX_EXPR_H
#define BACHET_SYNTAX_EXPR_H

#include "syntax/ast.h"

/* Any value, as the parser would read its printed form: a list, a negation or a division of constants. */
Expr *expr_value(Arena *arena, Value value);
Expr *expr_small(Arena *arena, int64_t number);
Expr *expr_name(Arena *arena, const char *name, Scope scope, size_t slot);
Expr *expr_operator(Arena *arena, Operator operation, Expr *left, Expr *right);
Expr *expr_call(Arena *arena, BuiltinId id, Expr *const *arguments, size_t count);
/* For the kinds that have parts and nothing else. */
Expr *expr_compound(Arena *arena, ExprKind kind, Expr *const *parts, size_t count);
/* [item for name in source where condition]; `condition` may be NULL. */
Expr *expr_each(Arena *arena, Expr *item, const Expr *name, Expr *source, Expr *condition);

/* Gives what stands in for one node of a copy, which may be that node, changed or not. */
typedef Expr *Substitution(void *context, Expr *copy);
/* Copies the tree, and puts each node through the substitution, after its parts. */
Expr *expr_substitute(Arena *arena, const Expr *expr, Substitution *substitution, void *context);

/* Numbers, names, operators and calls, counted: the measure of a short rule. */
size_t expr_size(const Expr *expr);
bool expr_equal(const Expr *a, const Expr *b);
bool expr_reads(const Expr *expr, size_t global_slot);
/* The global slots that it reads, through functions too, perhaps more than once. `expr` may be NULL. */
Indices expr_slots_read(Arena *arena, const Expr *expr);

bool expr_is_operator(const Expr *expr, Operator operation);
/* A call of this built-in function; of a function that is defined under this name. */
bool expr_is_builtin(const Expr *expr, BuiltinId id);
bool expr_is_function(const Expr *expr, const char *name);
bool expr_is_name(const Expr *expr, size_t global_slot);
bool expr_is_small(const Expr *expr, int64_t number);
/* Whether its form shows that it is a yes or a no: a comparison, `and`, `or`, `not`, or a test such as
 * odd(n). */
bool expr_is_condition(const Expr *expr);

/* As a book prints it, `(r - 3)/10`, `4nines + a`, and such that it parses back to the same tree. */
void expr_print(Buffer *out, const Expr *expr);
const char *expr_string(Arena *arena, const Expr *expr);

#endif
