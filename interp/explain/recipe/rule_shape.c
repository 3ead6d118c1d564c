#include "explain/recipe/rule_shape.h"

#include "syntax/expr.h"

size_t rule_names_in(const Expr *expr) {
    size_t count = expr->kind == EXPR_NAME;
    for (size_t i = 0; i < expr->parts.count; i++) count += rule_names_in(expr->parts.items[i]);
    return count;
}

Value rule_constant_of(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT ? expr->value : value_none();
}

bool rule_is_answer(const Expr *expr) {
    if (!expr_is_operator(expr, OPERATOR_INDEX)) return expr->kind == EXPR_NAME;
    return expr->parts.items[0]->kind == EXPR_NAME && expr->parts.items[1]->kind == EXPR_CONSTANT;
}

const Expr *rule_multiple_of(const Expr *expr, Value *times) {
    *times = value_small(1);
    if (rule_is_answer(expr)) return expr;
    if (!expr_is_operator(expr, OPERATOR_MULTIPLY) || !rule_is_answer(expr->parts.items[1])) return NULL;
    *times = rule_constant_of(expr->parts.items[0]);
    return value_is_number(*times) ? expr->parts.items[1] : NULL;
}
