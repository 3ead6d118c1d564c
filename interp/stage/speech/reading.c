#include "stage/speech/reading.h"

#include <string.h>

typedef struct Reader {
    Arena *arena;
    Indices slots;
    ARRAY(const Function *) called;
} Reader;

static void note_call(Reader *reader, const Function *function) {
    for (size_t i = 0; i < reader->called.count; i++)
        if (reader->called.items[i] == function) return;
    ARRAY_PUSH(reader->arena, &reader->called, function);
}

static void collect(Reader *reader, const Expr *expr) {
    if (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL)
        ARRAY_PUSH(reader->arena, &reader->slots, expr->variable.slot);
    if (expr->kind == EXPR_CALL && expr->function) note_call(reader, expr->function);
    for (size_t i = 0; i < expr->parts.count; i++) collect(reader, expr->parts.items[i]);
}

Indices reading_slots(Arena *arena, const Expr *expr) {
    Reader reader = {.arena = arena};
    if (expr) collect(&reader, expr);
    for (size_t i = 0; i < reader.called.count; i++) collect(&reader, reader.called.items[i]->body);
    return reader.slots;
}

static bool is_local(const Expr *expr) {
    return expr->kind == EXPR_CLAUSE || (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_LOCAL);
}

bool reading_has_local(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (reading_has_local(expr->parts.items[i])) return true;
    return is_local(expr);
}

Expr *reading_replace_locals(Arena *arena, Expr *expr, Expr *const *replacements, size_t count) {
    if (!expr || count == 0 || expr->kind == EXPR_CONSTANT) return expr;
    if (is_local(expr) && expr->variable.slot < count) return replacements[expr->variable.slot];
    Expr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    if (is_local(expr)) copy->variable.slot -= count;
    copy->parts = (Exprs){0};
    for (size_t i = 0; i < expr->parts.count; i++)
        ARRAY_PUSH(arena, &copy->parts,
                   reading_replace_locals(arena, expr->parts.items[i], replacements, count));
    return copy;
}

bool reading_is_builtin(const Expr *expr, BuiltinId id) {
    return expr->kind == EXPR_CALL && expr->builtin && expr->builtin->id == id;
}

bool reading_is_call(const Expr *expr, const char *name) {
    return expr->kind == EXPR_CALL && expr->function && strcmp(expr->function->name, name) == 0;
}

bool reading_is_operator(const Expr *expr, Operator operation) {
    return expr->kind == EXPR_OPERATOR && expr->operation == operation;
}

bool reading_is_name(const Expr *expr, size_t slot) {
    return expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL && expr->variable.slot == slot;
}

bool reading_is_small(const Expr *expr, int64_t number) {
    return expr->kind == EXPR_CONSTANT && value_is(expr->value, number);
}
