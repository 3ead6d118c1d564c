#include "rules/data/dataset.h"

#include "rules/data/hints.h"

enum { MOST_ITEMS = 400, MOST_TEXTS = 64, MOST_TEXTS_TESTED = 7 };

bool search_spend(RuleSearch *search, uint64_t work) {
    search->work_left = work < search->work_left && !fuel_is_out(search->fuel) ? search->work_left - work : 0;
    return search->work_left > 0;
}

bool search_rule_gives(const RuleSearch *search, const Expr *rule, const Value *names, Value wanted) {
    const ArenaMark mark = arena_mark(search->scratch);
    const bool right =
        value_equal(evaluate(search->scratch, search->evidence->program, rule, names, search->fuel), wanted);
    arena_release(search->scratch, mark);
    return right;
}

static void add_number(Dataset *data, Columns *columns, Expr *expr) {
    const Column *column = column_of_expr(data, expr);
    if (column && column->distinct > 1) ARRAY_PUSH(data->arena, columns, column);
}

/* A text counts as its place among the script's texts, and as whether it is each of them. */
static void add_text_tests(Dataset *data, Columns *columns, const Column *known) {
    if (known->distinct > MOST_TEXTS) return;
    Arena *arena = data->arena;
    const Values texts = column_texts(data, known);
    if (texts.count > 2)
        add_number(data, columns,
                   expr_call_on_two(arena, BUILTIN_POSITION, known->expr,
                                    expr_value(arena, value_list(arena, texts.items, texts.count))));
    for (size_t i = 0; i < texts.count && texts.count <= MOST_TEXTS_TESTED; i++)
        add_number(data, columns,
                   expr_operator(arena, OPERATOR_EQUAL, known->expr, expr_value(arena, texts.items[i])));
}

static void add_items(Dataset *data, const Column *list) {
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < data->count; i++)
        if (list->values[i].list->count < shortest) shortest = list->values[i].list->count;
    for (size_t place = 1; place <= shortest && place <= MOST_ITEMS; place++) {
        if (data->items.count >= MOST_ITEMS || !search_spend(data->search, data->count)) return;
        const Column *item = column_of_item(data, list, place);
        if (item->distinct == 1) continue;
        if (item->residues) ARRAY_PUSH(data->arena, &data->items, item);
        if (item->values[0].kind == VALUE_TEXT && item->distinct == 2)
            add_text_tests(data, &data->items, item);
        if (column_is_list(data, item)) add_items(data, item);
    }
}

void dataset_add_known(Dataset *data, Expr *expr) {
    const Column *known = column_of_expr(data, expr);
    if (!known || known->distinct == 1) return;
    ARRAY_PUSH(data->arena, &data->knowns, known);
    if (known->residues) {
        ARRAY_PUSH(data->arena, &data->numbers, known);
    } else if (column_is_list(data, known)) {
        ARRAY_PUSH(data->arena, &data->lists, known);
        add_items(data, known);
    } else {
        add_text_tests(data, &data->numbers, known);
    }
}

Dataset *dataset_new(Arena *arena, RuleSearch *search, const Value **rows, size_t count) {
    const Program *program = search->evidence->program;
    Dataset *data = ARENA_NEW(arena, Dataset);
    *data = (Dataset){.search = search, .arena = arena, .count = count, .rows = rows};
    for (size_t i = 0; i < program->known.count; i++)
        dataset_add_known(data, program_name_expr(arena, program, program->known.items[i]));
    return data;
}

static Dataset *dataset_within(Arena *arena, const Dataset *whole, const Value **rows, size_t count) {
    Dataset *part = ARENA_NEW(arena, Dataset);
    *part = (Dataset){.search = whole->search,
                      .arena = arena,
                      .count = count,
                      .rows = rows,
                      .parent = whole,
                      .complete = whole->complete,
                      .depth = whole->depth + 1,
                      .in_loop = whole->in_loop};
    return part;
}

static Dataset *with_knowns_of_whole(Dataset *part) {
    for (size_t i = 0; i < part->parent->knowns.count; i++)
        dataset_add_known(part, part->parent->knowns.items[i]->expr);
    return part;
}

Dataset *dataset_of_rows(Arena *arena, const Dataset *whole, const Indices *rows) {
    const Value **taken = ARENA_ARRAY(arena, const Value *, rows->count);
    for (size_t i = 0; i < rows->count; i++) taken[i] = whole->rows[rows->items[i]];
    return with_knowns_of_whole(dataset_within(arena, whole, taken, rows->count));
}

Dataset *dataset_knowing_nothing(const Dataset *data) {
    return dataset_within(data->arena, data, data->rows, data->count);
}

Dataset *dataset_copy(const Dataset *data) {
    return with_knowns_of_whole(dataset_knowing_nothing(data));
}

Indices dataset_rows_in_words(const Dataset *data, const Column *goal, Columns columns) {
    Indices rows = {arena_reserve(data->arena, data->count, sizeof(size_t)), 0, data->count};
    for (size_t i = 0; i < data->count; i++) {
        bool fitting = goal->integers[i] != OVERSIZED;
        for (size_t k = 0; fitting && k < columns.count; k++)
            fitting = columns.items[k]->integers[i] != OVERSIZED;
        if (fitting) rows.items[rows.count++] = i;
    }
    return rows;
}

Columns dataset_plain(const Dataset *data) {
    return columns_joined(data->arena, data->numbers, data->items);
}

bool dataset_row_fits(const Dataset *data, size_t row, const Expr *rule, const Column *goal) {
    return search_rule_gives(data->search, rule, data->rows[row], goal->values[row]);
}
