/* From isl's expressions to the language's: the last two functions of inverse.h. */
#include "derive/parametric/inverse.h"
#include "solver/relaxation/integer_sets.h"
#include "syntax/expr.h"

#include <isl/aff.h>
#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <stdlib.h>

enum { MOST_NODES = 4000, MOST_DEPTH = 90 };

typedef struct IslReader {
    Arena *arena;
    Expr *const *inputs;
    size_t nodes;
} IslReader;

static Expr *join(Arena *arena, enum isl_ast_expr_op_type type, Expr *const *parts, size_t count) {
    static const struct {
        enum isl_ast_expr_op_type type;
        Operator operation;
    } operators[] = {
        {isl_ast_expr_op_add, OPERATOR_ADD},      {isl_ast_expr_op_sub, OPERATOR_SUBTRACT},
        {isl_ast_expr_op_mul, OPERATOR_MULTIPLY}, {isl_ast_expr_op_div, OPERATOR_DIVIDE},
        {isl_ast_expr_op_fdiv_q, OPERATOR_DIV},   {isl_ast_expr_op_pdiv_q, OPERATOR_DIV},
        {isl_ast_expr_op_pdiv_r, OPERATOR_MOD},   {isl_ast_expr_op_zdiv_r, OPERATOR_MOD},
        {isl_ast_expr_op_eq, OPERATOR_EQUAL},     {isl_ast_expr_op_le, OPERATOR_LESS_EQUAL},
        {isl_ast_expr_op_lt, OPERATOR_LESS},      {isl_ast_expr_op_ge, OPERATOR_GREATER_EQUAL},
        {isl_ast_expr_op_gt, OPERATOR_GREATER},
    };
    for (size_t i = 0; i < COUNT_OF(operators) && count == 2; i++)
        if (operators[i].type == type)
            return expr_operator(arena, operators[i].operation, parts[0], parts[1]);
    switch (type) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then: return expr_compound(arena, EXPR_AND, parts, count);
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else: return expr_compound(arena, EXPR_OR, parts, count);
    case isl_ast_expr_op_max: return expr_call(arena, BUILTIN_MAX, parts, count);
    case isl_ast_expr_op_min: return expr_call(arena, BUILTIN_MIN, parts, count);
    case isl_ast_expr_op_minus: return expr_compound(arena, EXPR_NEGATE, parts, count);
    case isl_ast_expr_op_cond:
    case isl_ast_expr_op_select: return expr_compound(arena, EXPR_IF, parts, count);
    default: return NULL;
    }
}

static Expr *read_leaf(const IslReader *reader, isl_ast_expr *leaf) {
    if (isl_ast_expr_get_type(leaf) == isl_ast_expr_int) {
        const Value number = integer_sets_number(reader->arena, isl_ast_expr_get_val(leaf));
        return value_is_none(number) ? NULL : expr_value(reader->arena, number);
    }
    isl_id *id = isl_ast_expr_get_id(leaf);
    const char *name = isl_id_get_name(id);
    Expr *input = name ? reader->inputs[strtoul(name + 1, NULL, 10)] : NULL;
    isl_id_free(id);
    return input;
}

/* Takes the reference. */
static Expr *read_expr(IslReader *reader, isl_ast_expr *expr, int depth) {
    Expr *result = NULL;
    const bool readable = expr && ++reader->nodes <= MOST_NODES && depth <= MOST_DEPTH;
    if (readable && isl_ast_expr_get_type(expr) != isl_ast_expr_op) {
        result = read_leaf(reader, expr);
    } else if (readable) {
        const isl_size count = isl_ast_expr_op_get_n_arg(expr);
        Exprs parts = {0};
        for (isl_size i = 0; i < count; i++) {
            Expr *part = read_expr(reader, isl_ast_expr_op_get_arg(expr, i), depth + 1);
            if (part) ARRAY_PUSH(reader->arena, &parts, part);
        }
        if (count > 0 && parts.count == (size_t)count)
            result = join(reader->arena, isl_ast_expr_op_get_type(expr), parts.items, parts.count);
    }
    isl_ast_expr_free(expr);
    return result;
}

Expr *set_least_output(Arena *arena, isl_set *set, Expr *const *inputs) {
    isl_pw_aff *least = isl_pw_aff_coalesce(isl_set_dim_min(isl_set_detect_equalities(set), 0));
    isl_set *domain = isl_pw_aff_params(isl_pw_aff_copy(least));
    isl_ast_build *build = isl_ast_build_from_context(isl_set_from_basic_set(isl_set_simple_hull(domain)));
    isl_ast_expr *expr = build ? isl_ast_build_expr_from_pw_aff(build, isl_pw_aff_copy(least)) : NULL;
    isl_pw_aff_free(least);
    isl_ast_build_free(build);
    return read_expr(&(IslReader){arena, inputs, 0}, expr, 0);
}

Expr *set_has_output(Arena *arena, isl_set *set, Expr *const *inputs) {
    isl_set *domain = isl_set_coalesce(isl_set_params(set));
    isl_ast_build *build = isl_ast_build_from_context(isl_set_universe(isl_set_get_space(domain)));
    isl_ast_expr *expr = build ? isl_ast_build_expr_from_set(build, isl_set_copy(domain)) : NULL;
    isl_set_free(domain);
    isl_ast_build_free(build);
    return read_expr(&(IslReader){arena, inputs, 0}, expr, 0);
}
