#include "rules/data/hints.h"

#include "syntax/block.h"

/* Depth is counted through calls, which no limit on the script's text does. */
enum { MOST_DEFINITIONS = 64, MOST_DEPTH = 200 };

typedef struct HintReader {
    Arena *arena;
    Hints hints;
    ARRAY(const void *) definitions; /* the phrases and functions that have been read */
} HintReader;

static void include_text(HintReader *reader, Value text) {
    Values *texts = &reader->hints.texts;
    for (size_t i = 0; i < texts->count; i++)
        if (value_equal(texts->items[i], text)) return;
    if (texts->count < MOST_INCLUDED) ARRAY_PUSH(reader->arena, texts, text);
}

static bool is_new(HintReader *reader, const void *definition) {
    for (size_t i = 0; i < reader->definitions.count; i++)
        if (reader->definitions.items[i] == definition) return false;
    if (reader->definitions.count == MOST_DEFINITIONS) return false;
    ARRAY_PUSH(reader->arena, &reader->definitions, definition);
    return true;
}

static void read_expr(HintReader *reader, const Expr *expr, size_t depth) {
    if (expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_TEXT) include_text(reader, expr->value);
    if (expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_SMALL)
        integers_include(reader->arena, &reader->hints.numbers, expr->value.small);
    if (expr->kind == EXPR_OPERATOR && (expr->operation == OPERATOR_DIV || expr->operation == OPERATOR_MOD)) {
        const Expr *divisor = expr->parts.items[1];
        if (divisor->kind == EXPR_CONSTANT && divisor->value.kind == VALUE_SMALL)
            integers_include(reader->arena, &reader->hints.divisors, divisor->value.small);
        else if (expr->operation == OPERATOR_MOD)
            reader->hints.has_other_moduli = true;
    }
    for (size_t i = 0; i < expr->parts.count; i++) read_expr(reader, expr->parts.items[i], depth + 1);
    if (expr->function && depth < MOST_DEPTH && is_new(reader, expr->function))
        read_expr(reader, expr->function->body, depth + 1);
}

static void read_block(HintReader *reader, const Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind > STATEMENT_STEP && statement->kind != STATEMENT_REVEAL) continue;
        const Exprs exprs = statement_exprs(reader->arena, statement);
        for (size_t k = 0; k < exprs.count; k++) read_expr(reader, exprs.items[k], 0);
        read_block(reader, &statement->body);
        read_block(reader, &statement->otherwise);
        if (statement->phrase && is_new(reader, statement->phrase))
            read_block(reader, &statement->phrase->body);
    }
}

Hints hints_read(Arena *arena, const Evidence *evidence, size_t target) {
    const Program *program = evidence->program;
    HintReader reader = {arena, {.steps = evidence, .target = target}, {0}};
    read_block(&reader, &program->body);
    for (size_t i = 0; i < program->choices.count; i++) {
        const Name *name = &program->names.items[program->choices.items[i]];
        if (name->is_secret && !name->is_answer)
            ARRAY_PUSH(arena, &reader.hints.secrets, program->choices.items[i]);
    }
    /* The names that the performer can know are left out, since the author's rule may be worked out there. */
    for (size_t slot = 0; slot < program->names.count; slot++) {
        const Name *name = &program->names.items[slot];
        if (!name->is_public && !name->is_secret && !name->is_answer && !name->is_given && !name->in_module)
            ARRAY_PUSH(arena, &reader.hints.workings, slot);
    }
    return reader.hints;
}

Integers hints_products(Arena *arena, const Hints *hints, int64_t most) {
    const Integers numbers = hints->numbers;
    Integers products = {0};
    for (size_t i = 0; i < numbers.count; i++) integers_include(arena, &products, numbers.items[i]);
    for (size_t i = 0; i < products.count; i++)
        for (size_t k = 0; k < numbers.count; k++)
            if (numbers.items[k] <= most / products.items[i])
                integers_include(arena, &products, products.items[i] * numbers.items[k]);
    return products;
}
