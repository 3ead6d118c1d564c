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

static bool asks_only_conditions(const Block *block, size_t slot, size_t *asks) {
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        const Block *inner = statement->kind == STATEMENT_TO ? &statement->phrase->body : &statement->body;
        if (!asks_only_conditions(inner, slot, asks) ||
            !asks_only_conditions(&statement->otherwise, slot, asks))
            return false;
        if (statement->kind != STATEMENT_ASK || statement->variable.slot != slot) continue;
        if (!expr_is_condition(statement->value)) return false;
        ++*asks;
    }
    return true;
}

bool rule_is_yes_or_no(const Program *program, const Expr *expr) {
    if (!rule_is_answer(expr)) return false;
    const Variable *name = expr->kind == EXPR_NAME ? &expr->variable : &expr->parts.items[0]->variable;
    size_t asks = 0;
    return name->scope == SCOPE_GLOBAL && asks_only_conditions(&program->body, name->slot, &asks) && asks > 0;
}

bool rule_is_list(const Program *program, const Expr *expr) {
    if (expr->kind == EXPR_NAME)
        return expr->variable.scope == SCOPE_GLOBAL && program->names.items[expr->variable.slot].repeated;
    if (expr_is_builtin(expr, BUILTIN_REVERSE)) return rule_is_list(program, expr->parts.items[0]);
    return expr->kind == EXPR_LIST || expr->kind == EXPR_EACH || expr_is_operator(expr, OPERATOR_RANGE) ||
           expr_is_builtin(expr, BUILTIN_SORT) || expr_is_builtin(expr, BUILTIN_DIGITS);
}

const Expr *rule_multiple_of(const Expr *expr, Value *times) {
    *times = value_small(1);
    if (rule_is_answer(expr)) return expr;
    if (!expr_is_operator(expr, OPERATOR_MULTIPLY) || !rule_is_answer(expr->parts.items[1])) return NULL;
    *times = rule_constant_of(expr->parts.items[0]);
    return value_is_number(*times) ? expr->parts.items[1] : NULL;
}
