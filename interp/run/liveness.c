#include "run/liveness.h"

#include "syntax/expr.h"

#include <limits.h>

struct KnownUseDef {
    const Statement *statement;
    UseDef usage;
};

/* Empty for one that does not fit. */
static Slots just(size_t slot) {
    return slot < sizeof(Slots) * CHAR_BIT ? (Slots)1 << slot : 0;
}

static UseDef in_turn(UseDef first, UseDef second) {
    return (UseDef){first.reads | (second.reads & ~first.binds), first.reads_all | second.reads_all,
                    first.binds | second.binds};
}

static UseDef either(UseDef a, UseDef b) {
    return (UseDef){a.reads | b.reads, a.reads_all | b.reads_all, a.binds & b.binds};
}

/* Run any number of times, perhaps none. */
static UseDef perhaps(UseDef usage) {
    return either(usage, (UseDef){0});
}

static UseDef reading(const Program *program, size_t slot) {
    return program->names.items[slot].repeated ? (UseDef){.reads_all = just(slot)}
                                               : (UseDef){.reads = just(slot)};
}

static UseDef binding(const Variable *variable) {
    return (UseDef){.binds = variable->scope == SCOPE_GLOBAL ? just(variable->slot) : 0};
}

static bool is_global(const Expr *expr) {
    return expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL;
}

/* Takes NULL too. */
static UseDef of_expr(const Program *program, const Expr *expr) {
    UseDef usage = {0};
    if (!expr) return usage;
    if (is_global(expr)) return reading(program, expr->variable.slot);
    if (expr_is_builtin(expr, BUILTIN_LAST) && is_global(expr->parts.items[0]))
        return (UseDef){.reads = just(expr->parts.items[0]->variable.slot)};
    for (size_t i = 0; expr->function && i < expr->function->reads.count; i++)
        usage = in_turn(usage, reading(program, expr->function->reads.items[i]));
    for (size_t i = 0; i < expr->parts.count; i++)
        usage = in_turn(usage, of_expr(program, expr->parts.items[i]));
    return usage;
}

static UseDef of_exprs(const Program *program, const Exprs *exprs) {
    UseDef usage = {0};
    for (size_t i = 0; i < exprs->count; i++) usage = in_turn(usage, of_expr(program, exprs->items[i]));
    return usage;
}

static UseDef of_statement(Liveness *liveness, const Statement *statement);

static UseDef of_block(Liveness *liveness, const Block *block, size_t first) {
    UseDef usage = {0};
    for (size_t i = first; i < block->count; i++)
        usage = in_turn(usage, of_statement(liveness, block->items[i]));
    return usage;
}

static UseDef of_choice(const Program *program, const Statement *choice) {
    const DomainSyntax *domain = &choice->domain;
    UseDef usage = in_turn(of_expr(program, domain->list),
                           in_turn(of_expr(program, domain->low), of_expr(program, domain->high)));
    for (size_t i = 0; i < choice->variables.count; i++)
        usage = in_turn(usage, binding(&choice->variables.items[i]));
    if (choice->verb == VERB_THINK) usage.binds |= just(SLOT_IT);
    return in_turn(usage, of_expr(program, choice->value));
}

static UseDef of_step(Liveness *liveness, const Statement *step) {
    const Phrase *phrase = step->phrase;
    UseDef usage = of_exprs(liveness->program, &step->arguments);
    for (size_t i = 0; i < phrase->shadows.count; i++)
        usage = in_turn(usage, reading(liveness->program, phrase->shadows.items[i].global));
    return in_turn(usage, of_block(liveness, &phrase->body, 0));
}

static UseDef work_out(Liveness *liveness, const Statement *statement) {
    const UseDef value = of_expr(liveness->program, statement->value);
    const UseDef body = of_block(liveness, &statement->body, 0);
    switch (statement->kind) {
    case STATEMENT_CHOICE: return of_choice(liveness->program, statement);
    case STATEMENT_LET:
    case STATEMENT_ASK: return in_turn(value, binding(&statement->variable));
    case STATEMENT_IF: return in_turn(value, either(body, of_block(liveness, &statement->otherwise, 0)));
    case STATEMENT_FOR: return in_turn(value, perhaps(in_turn(binding(&statement->variable), body)));
    case STATEMENT_STEP: return of_step(liveness, statement);
    default: return in_turn(value, perhaps(body));
    }
}

/* Remembered, since steps inside steps can make a short script run long. */
static UseDef of_statement(Liveness *liveness, const Statement *statement) {
    const uint64_t hash = hash_mix(0, (uintptr_t)statement);
    for (HashProbe probe = hash_probe(hash); hash_next(&liveness->index, &probe);)
        if (liveness->known.items[probe.entry].statement == statement)
            return liveness->known.items[probe.entry].usage;
    const UseDef usage = work_out(liveness, statement);
    hash_insert(liveness->arena, &liveness->index, hash, liveness->known.count);
    ARRAY_PUSH(liveness->arena, &liveness->known, (KnownUseDef){statement, usage});
    return usage;
}

/* A derived rule may read whatever the performer knows. */
static UseDef at_the_end(const Program *program) {
    UseDef usage = in_turn(of_exprs(program, &program->targets), of_exprs(program, &program->rules));
    for (size_t i = 0; i < program->known.count; i++)
        usage = in_turn(usage, reading(program, program->known.items[i]));
    return usage;
}

UseDef liveness_from(Liveness *liveness, const ControlPoint *point) {
    UseDef usage = of_block(liveness, point->block, point->at);
    /* The rounds that a loop has to come read no more than the whole loop does. */
    for (const ControlPoint *outer = point->outer; outer; outer = outer->outer)
        usage = in_turn(usage, of_block(liveness, outer->block, outer->rounds ? outer->at : outer->at + 1));
    return in_turn(usage, at_the_end(liveness->program));
}

Relevance usage_relevance(const Program *program, UseDef usage, size_t slot) {
    if (!just(slot) || (usage.reads_all & just(slot))) return ALL_MATTERS;
    if (!(usage.reads & just(slot))) return NOTHING_MATTERS;
    return program->names.items[slot].repeated ? LAST_ITEM_MATTERS : ALL_MATTERS;
}
