#include "stage/speech/locals.h"

static bool is_local(const Expr *expr) {
    return expr->kind == EXPR_CLAUSE || (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_LOCAL);
}

bool locals_occur_in(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (locals_occur_in(expr->parts.items[i])) return true;
    return is_local(expr);
}

Expr *locals_replace(Arena *arena, Expr *expr, Expr *const *replacements, size_t count) {
    if (!expr || count == 0 || expr->kind == EXPR_CONSTANT) return expr;
    if (is_local(expr) && expr->variable.slot < count) return replacements[expr->variable.slot];
    Expr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    if (is_local(expr)) copy->variable.slot -= count;
    copy->parts = (Exprs){0};
    for (size_t i = 0; i < expr->parts.count; i++)
        ARRAY_PUSH(arena, &copy->parts, locals_replace(arena, expr->parts.items[i], replacements, count));
    return copy;
}
