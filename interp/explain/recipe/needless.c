/* Questions that the performer could leave out. */
#include "explain/prose.h"
#include "explain/recipe/recipe.h"
#include "syntax/block.h"
#include "syntax/expr.h"

enum { MOST_NAMED = 6 };

static void mark_expr(Arena *arena, const Expr *expr, bool *read) {
    const Indices slots = expr_slots_read(arena, expr);
    for (size_t i = 0; i < slots.count; i++) read[slots.items[i]] = true;
}

/* Marks every name that the steps read, or that a definition might. */
static void mark_block(Arena *arena, const Block *block, bool *read) {
    const Block all = block_flattened(arena, block);
    for (size_t i = 0; i < all.count; i++) {
        const Statement *statement = all.items[i];
        const Exprs exprs = statement->kind < STATEMENT_SAY ? statement_exprs(arena, statement) : (Exprs){0};
        for (size_t j = 0; j < exprs.count; j++) mark_expr(arena, exprs.items[j], read);
        if (statement->kind == STATEMENT_DEFINE) mark_expr(arena, statement->function->body, read);
        if (statement->kind != STATEMENT_TO) continue;
        const Phrase *phrase = statement->phrase;
        mark_block(arena, &phrase->body, read);
        for (size_t j = 0; j < phrase->shadows.count; j++) read[phrase->shadows.items[j].global] = true;
    }
}

const char *recipe_needless_note(Arena *arena, const Subject *subject) {
    const Program *program = subject->program;
    if (!subject->rules) return NULL;
    bool *read = ARENA_ARRAY(arena, bool, program->names.count);
    for (size_t i = 0; i < program->targets.count; i++) {
        if (!subject->rules[i]) return NULL;
        mark_expr(arena, subject->rules[i], read);
    }
    mark_block(arena, &program->body, read);
    Strings names = {0};
    size_t count = 0;
    for (size_t i = 0; i < program->known.count; i++) {
        const Name *name = &program->names.items[program->known.items[i]];
        if (!name->is_answer || name->in_module || read[program->known.items[i]]) continue;
        if (++count <= MOST_NAMED) ARRAY_PUSH(arena, &names, name->name);
    }
    if (count == 0) return NULL;
    if (count > MOST_NAMED)
        ARRAY_PUSH(arena, &names, format_string(arena, "%s more", format_count(arena, count - MOST_NAMED)));
    return format_string(arena, "There is no need to ask for %s: the rule does without %s.",
                         prose_list(arena, &names, " or "), count == 1 ? "it" : "them");
}
