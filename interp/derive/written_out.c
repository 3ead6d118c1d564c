#include "derive/written_out.h"

#include "syntax/expr.h"

enum { MOST_NODES = 2000 };

typedef struct Inlining {
    Arena *arena;
    const Program *program;
    size_t nodes;
    bool failed;
} Inlining;

/* A point in the script: before statement `at` of a block, which is itself at `outer`. */
typedef struct ScriptPoint {
    const Block *block;
    size_t at;
    const struct ScriptPoint *outer;
} ScriptPoint;

/* What the names of an expression mean where it stands. */
typedef struct Environment {
    Inlining *inlining;
    ScriptPoint point;
    Exprs arguments; /* of the function whose body it is */
} Environment;

static Expr *expand_node(void *context, Expr *copy);

static Expr *expand(Inlining *inlining, const Expr *expr, ScriptPoint point, Exprs arguments) {
    /* Counted before going in, which bounds the depth too. */
    inlining->nodes += expr_size(expr);
    inlining->failed |= inlining->nodes > MOST_NODES;
    if (inlining->failed) return expr_small(inlining->arena, 0);
    return expr_substitute(inlining->arena, expr, expand_node, &(Environment){inlining, point, arguments});
}

static bool sets(const Statement *statement, size_t slot) {
    const bool binds = statement->kind == STATEMENT_LET || statement->kind == STATEMENT_FOR;
    if (binds && statement->variable.slot == slot) return true;
    const Block *blocks[] = {&statement->body, &statement->otherwise};
    for (size_t b = 0; b < COUNT_OF(blocks); b++)
        for (size_t i = 0; i < blocks[b]->count; i++)
            if (sets(blocks[b]->items[i], slot)) return true;
    return false;
}

static Expr *expand_name(Inlining *inlining, size_t slot, ScriptPoint point) {
    while (point.at > 0 && !sets(point.block->items[point.at - 1], slot)) point.at--;
    if (point.at == 0) return point.outer ? expand_name(inlining, slot, *point.outer) : NULL;
    const Statement *statement = point.block->items[--point.at];
    if (statement->kind == STATEMENT_LET) return expand(inlining, statement->value, point, (Exprs){0});
    const ScriptPoint then = {&statement->body, statement->body.count, &point};
    const ScriptPoint otherwise = {&statement->otherwise, statement->otherwise.count, &point};
    if (statement->kind == STATEMENT_USE) return expand_name(inlining, slot, then);
    if (statement->kind != STATEMENT_IF || inlining->failed) return NULL;
    Expr *parts[] = {expand(inlining, statement->value, point, (Exprs){0}), NULL, NULL};
    parts[1] = expand_name(inlining, slot, then);
    if (parts[1]) parts[2] = expand_name(inlining, slot, otherwise);
    return parts[2] ? expr_compound(inlining->arena, EXPR_IF, parts, COUNT_OF(parts)) : NULL;
}

static Expr *expand_node(void *context, Expr *copy) {
    const Environment *environment = context;
    Inlining *inlining = environment->inlining;
    const size_t slot = copy->variable.slot;
    inlining->failed |= inlining->nodes > MOST_NODES;
    if (inlining->failed) return copy;
    if (copy->kind == EXPR_CALL && copy->function)
        return expand(inlining, copy->function->body, environment->point, copy->parts);
    if (copy->kind != EXPR_NAME) return copy;
    if (copy->variable.scope == SCOPE_LOCAL) {
        if (slot >= environment->arguments.count) return copy;
        inlining->nodes += expr_size(environment->arguments.items[slot]);
        return environment->arguments.items[slot];
    }
    const Name *name = &inlining->program->names.items[slot];
    if (name->is_given || name->is_answer) return copy;
    Expr *value = slot == SLOT_IT ? NULL : expand_name(inlining, slot, environment->point);
    inlining->failed |= !value;
    return value ? value : copy;
}

const Expr *written_out(Arena *arena, const Program *program, const Expr *rule) {
    Inlining inlining = {.arena = arena, .program = program};
    const ScriptPoint end = {&program->body, program->body.count, NULL};
    const Expr *expanded = expand(&inlining, rule, end, (Exprs){0});
    return inlining.failed ? NULL : expanded;
}
