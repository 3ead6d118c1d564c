#include "resolve/locals.h"

#include "syntax/expr.h"

static bool is_local(const Expr *expr) {
    return expr->kind == EXPR_CLAUSE || (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_LOCAL);
}

bool locals_occur_in(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (locals_occur_in(expr->parts.items[i])) return true;
    return is_local(expr);
}

typedef struct LocalReplacements {
    Expr *const *items;
    size_t count;
} LocalReplacements;

static Expr *replace_local(void *context, Expr *copy) {
    const LocalReplacements *replacements = context;
    if (!is_local(copy)) return copy;
    if (copy->variable.slot < replacements->count) return replacements->items[copy->variable.slot];
    copy->variable.slot -= replacements->count;
    return copy;
}

Expr *locals_replace(Arena *arena, const Expr *expr, Expr *const *replacements, size_t count) {
    if (!expr) return NULL;
    return expr_substitute(arena, expr, replace_local, &(LocalReplacements){replacements, count});
}
