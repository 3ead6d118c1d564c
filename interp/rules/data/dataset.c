#include "rules/data/dataset.h"

#include <string.h>

enum { MOST_ITEMS = 400, MOST_TEXTS = 64, MOST_TEXTS_TESTED = 7 };

bool search_rule_gives(const RuleSearch *search, const Expr *rule, const Value *row, Value wanted) {
    const ArenaMark mark = arena_mark(search->scratch);
    const bool right =
        value_equal(evaluate(search->scratch, search->program, rule, row, &search->fuel), wanted);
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
        if (data->items.count >= MOST_ITEMS || fuel_is_out(&data->search->fuel)) return;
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

Dataset *dataset_new(Arena *arena, RuleSearch *search, const Value **rows, size_t count, Indices knowns) {
    Dataset *data = ARENA_NEW(arena, Dataset);
    *data = (Dataset){.search = search, .arena = arena, .count = count, .rows = rows};
    for (size_t i = 0; i < knowns.count; i++)
        dataset_add_known(data, program_name_expr(arena, search->program, knowns.items[i]));
    return data;
}

static Dataset *dataset_within(Arena *arena, const Dataset *parent, const Value **rows, size_t count) {
    Dataset *part = ARENA_NEW(arena, Dataset);
    *part = (Dataset){.search = parent->search,
                      .arena = arena,
                      .count = count,
                      .rows = rows,
                      .parent = parent,
                      .complete = parent->complete,
                      .depth = parent->depth + 1,
                      .in_loop = parent->in_loop};
    return part;
}

static Dataset *with_knowns_of_parent(Dataset *part) {
    for (size_t i = 0; i < part->parent->knowns.count; i++)
        dataset_add_known(part, part->parent->knowns.items[i]->expr);
    return part;
}

Dataset *dataset_of_rows(Arena *arena, const Dataset *parent, const Indices *rows) {
    const Value **taken = ARENA_ARRAY(arena, const Value *, rows->count);
    for (size_t i = 0; i < rows->count; i++) taken[i] = parent->rows[rows->items[i]];
    return with_knowns_of_parent(dataset_within(arena, parent, taken, rows->count));
}

Dataset *dataset_copy(const Dataset *data) {
    return with_knowns_of_parent(dataset_within(data->arena, data, data->rows, data->count));
}

Dataset *dataset_knowing(const Dataset *data, Expr *known) {
    Dataset *part = dataset_within(data->arena, data, data->rows, data->count);
    dataset_add_known(part, known);
    return part;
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

Columns dataset_open_choices(const Dataset *data) {
    Columns open = {0};
    for (size_t i = 0; i < data->knowns.count; i++) {
        const Expr *known = data->knowns.items[i]->expr;
        if (known->kind == EXPR_NAME && data->search->program->names.items[known->variable.slot].is_given)
            ARRAY_PUSH(data->arena, &open, data->knowns.items[i]);
    }
    return open;
}

static bool rows_agree(Columns keys, size_t a, size_t b) {
    for (size_t k = 0; k < keys.count; k++)
        if (!value_equal(keys.items[k]->values[a], keys.items[k]->values[b])) return false;
    return true;
}

size_t *dataset_groups(Arena *arena, const Dataset *data, Columns keys) {
    const size_t count = data->count;
    size_t *firsts = arena_reserve(arena, count, sizeof *firsts);
    const ArenaMark mark = arena_mark(arena);
    for (size_t k = 0; k < keys.count; k++) search_burn(data->search, 2 * column_work(data, keys.items[k]));
    HashIndex index = {0};
    for (size_t row = 0; row < count; row++) {
        uint64_t hash = 0;
        for (size_t k = 0; k < keys.count; k++) hash = hash_mix(hash, value_hash(keys.items[k]->values[row]));
        firsts[row] = row;
        for (HashProbe probe = hash_probe(hash); firsts[row] == row && hash_next(&index, &probe);)
            if (rows_agree(keys, probe.entry, row)) firsts[row] = probe.entry;
        if (firsts[row] == row) hash_insert(arena, &index, hash, row);
    }
    arena_release(arena, mark);
    return firsts;
}

bool dataset_keys_tell(const Dataset *data, const Column *goal, Columns keys) {
    if (keys.count == 1 && keys.items[0]->distinct < goal->distinct) return false;
    Arena *scratch = data->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    const size_t *firsts = dataset_groups(scratch, data, keys);
    size_t row = 0;
    while (row < data->count && value_equal(goal->values[row], goal->values[firsts[row]])) row++;
    arena_release(scratch, mark);
    return row == data->count;
}

bool dataset_row_fits(const Dataset *data, size_t row, const Expr *rule, const Column *goal) {
    return search_rule_gives(data->search, rule, data->rows[row], goal->values[row]);
}

static bool is_taken(const Program *program, const char *name) {
    for (size_t i = 0; i < program->names.count; i++)
        if (program->names.items[i].name && strcmp(program->names.items[i].name, name) == 0) return true;
    return false;
}

Expr *dataset_loop_name(const Dataset *data, char letter) {
    const char *letters = "ijk";
    static const char *const ALIKE[] = {"cnv", "gh", "kmn", "lw", "nmk"};
    for (size_t i = 0; i < COUNT_OF(ALIKE); i++)
        if (ALIKE[i][0] == letter) letters = ALIKE[i];
    const char *name = arena_string(data->arena, letters, 1);
    for (size_t i = 1; is_taken(data->search->program, name); i++)
        name = i < strlen(letters) ? arena_string(data->arena, letters + i, 1)
                                   : format_string(data->arena, "%c_%zu", letters[0], i);
    return expr_name(data->arena, name, SCOPE_LOCAL, 0);
}
