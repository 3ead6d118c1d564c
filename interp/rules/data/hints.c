#include "rules/data/hints.h"

enum { MOST_CONSTANTS = 64, MOST_DEFINITIONS = 64 };

typedef struct HintReader {
    Arena *arena;
    Constants constants;
    ARRAY(const void *) definitions; /* the phrases and functions that have been read */
} HintReader;

void integers_include(Arena *arena, Integers *integers, int64_t number) {
    if (number < 2 || number >> WORD_BITS || integers->count == MOST_CONSTANTS) return;
    for (size_t i = 0; i < integers->count; i++)
        if (integers->items[i] == number) return;
    ARRAY_PUSH(arena, integers, number);
}

static void include_text(HintReader *reader, Value text) {
    Values *texts = &reader->constants.texts;
    for (size_t i = 0; i < texts->count; i++)
        if (value_equal(texts->items[i], text)) return;
    if (texts->count < MOST_CONSTANTS) ARRAY_PUSH(reader->arena, texts, text);
}

static bool is_new(HintReader *reader, const void *definition) {
    for (size_t i = 0; i < reader->definitions.count; i++)
        if (reader->definitions.items[i] == definition) return false;
    if (reader->definitions.count == MOST_DEFINITIONS) return false;
    ARRAY_PUSH(reader->arena, &reader->definitions, definition);
    return true;
}

static void read_expr(HintReader *reader, const Expr *expr) {
    if (!expr) return;
    if (expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_TEXT) include_text(reader, expr->value);
    if (expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_SMALL)
        integers_include(reader->arena, &reader->constants.integers, expr->value.small);
    if (expr->kind == EXPR_OPERATOR && (expr->operation == OPERATOR_DIV || expr->operation == OPERATOR_MOD)) {
        const Expr *divisor = expr->parts.items[1];
        if (divisor->kind == EXPR_CONSTANT && divisor->value.kind == VALUE_SMALL)
            integers_include(reader->arena, &reader->constants.divisors, divisor->value.small);
    }
    for (size_t i = 0; i < expr->parts.count; i++) read_expr(reader, expr->parts.items[i]);
    if (expr->function && is_new(reader, expr->function)) read_expr(reader, expr->function->body);
}

static void read_block(HintReader *reader, const Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind > STATEMENT_STEP && statement->kind != STATEMENT_REVEAL) continue;
        const Expr *parts[] = {statement->domain.list, statement->domain.low, statement->domain.high,
                               statement->value};
        for (size_t k = 0; k < COUNT_OF(parts); k++) read_expr(reader, parts[k]);
        for (size_t k = 0; k < statement->arguments.count; k++)
            read_expr(reader, statement->arguments.items[k]);
        read_block(reader, &statement->body);
        read_block(reader, &statement->otherwise);
        if (statement->phrase && is_new(reader, statement->phrase))
            read_block(reader, &statement->phrase->body);
    }
}

const Constants *search_constants(RuleSearch *search) {
    if (search->constants) return search->constants;
    HintReader reader = {.arena = search->arena};
    read_block(&reader, &search->evidence->program->body);
    search->constants = arena_copy(search->arena, &reader.constants, 1, sizeof(Constants));
    return search->constants;
}

static bool holds(Value value, Value text) {
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++)
        if (value_equal(value.list->items[i], text)) return true;
    return value_equal(value, text);
}

Values column_texts(const Dataset *data, const Column *column) {
    const Values texts = search_constants(data->search)->texts;
    Values found = {0};
    for (size_t k = 0; k < texts.count; k++) {
        size_t row = 0;
        while (row < data->count && !holds(column->values[row], texts.items[k])) row++;
        if (row < data->count) ARRAY_PUSH(data->arena, &found, texts.items[k]);
    }
    return found;
}
