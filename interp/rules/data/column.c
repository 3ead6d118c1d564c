#include "rules/data/dataset.h"

#include "value/number.h"
#include "value/small.h"

enum { LARGEST_SCALE = 100000, WORK_FOR_A_ROW = 15, WORK_FOR_AN_ITEM = 5 };

static size_t count_distinct(Arena *scratch, const Value *values, size_t count) {
    const ArenaMark mark = arena_mark(scratch);
    size_t capacity = 4;
    while (capacity < 2 * count) capacity *= 2;
    const Value **seen = ARENA_ARRAY(scratch, const Value *, capacity);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = (size_t)hash_mix(value_hash(values[i]), 1) & (capacity - 1);
        while (seen[place] && !value_equal(*seen[place], values[i])) place = (place + 1) & (capacity - 1);
        distinct += !seen[place];
        seen[place] = &values[i];
    }
    arena_release(scratch, mark);
    return distinct;
}

/* The common denominator, or 0 if it is large. */
static int64_t common_scale(Arena *arena, const Value *values, size_t count) {
    Value scale = value_small(1);
    for (size_t i = 0; i < count; i++) {
        if (number_is_whole(values[i])) continue;
        scale = number_lcm(arena, scale, number_denominator(arena, values[i]));
        if (scale.kind != VALUE_SMALL || scale.small > LARGEST_SCALE) return 0;
    }
    return scale.small;
}

static void add_integers(const Dataset *data, Column *column) {
    int64_t *integers = arena_reserve(data->arena, data->count, sizeof *integers);
    column->low = INT64_MAX;
    column->high = -INT64_MAX;
    for (size_t i = 0; i < data->count; i++) {
        Value whole = column->values[i];
        if (column->scale != 1) whole = number_multiply(data->arena, whole, value_small(column->scale));
        const bool fitting = value_fits_word(whole);
        integers[i] = fitting ? whole.small : OVERSIZED;
        column->has_oversized |= !fitting;
        if (fitting && whole.small < column->low) column->low = whole.small;
        if (fitting && whole.small > column->high) column->high = whole.small;
    }
    if (column->low <= column->high) column->integers = integers;
}

Work column_work(const Dataset *data, const Column *column) {
    const size_t bulk = data->count ? value_bulk(column->values[data->count - 1]) : 0;
    return (Work)data->count * (WORK_FOR_A_ROW + WORK_FOR_AN_ITEM * (Work)bulk);
}

Column *column_of_values(const Dataset *data, const Value *values) {
    Column *column = ARENA_NEW(data->arena, Column);
    column->values = values;
    column->distinct = count_distinct(data->search->scratch, values, data->count);
    search_burn(data->search, column_work(data, column));
    for (size_t i = 0; i < data->count; i++)
        if (!value_is_number(values[i])) return column;
    Residue *residues = arena_reserve(data->arena, data->count, sizeof *residues);
    for (size_t i = 0; i < data->count; i++) residues[i] = field_of_number(data->arena, values[i]);
    column->residues = residues;
    column->scale = common_scale(data->arena, values, data->count);
    if (column->scale) add_integers(data, column);
    return column;
}

static Value *new_values(const Dataset *data) {
    return arena_reserve(data->arena, data->count, sizeof(Value));
}

static Column *column_standing_for(const Dataset *data, Expr *expr, const Value *values) {
    Column *column = column_of_values(data, values);
    column->expr = expr;
    column->cost = expr_cost(expr);
    return column;
}

Column *column_of_expr(const Dataset *data, Expr *expr) {
    if (!expr) return NULL;
    const RuleSearch *search = data->search;
    const ArenaMark mark = arena_mark(data->arena);
    Value *values = new_values(data);
    for (size_t i = 0; i < data->count; i++) {
        values[i] = expr->kind == EXPR_NAME
                        ? data->rows[i][expr->variable.slot]
                        : evaluate(data->arena, search->program, expr, data->rows[i], &search->fuel);
        if (value_is_fault(values[i]) || value_is_none(values[i])) {
            arena_release(data->arena, mark);
            return NULL;
        }
    }
    search_burn(search, (data->arena->bytes - mark.bytes) / 4);
    return column_standing_for(data, expr, values);
}

Column *column_of_name(const Dataset *data, size_t slot) {
    return column_of_expr(data, program_name_expr(data->arena, data->search->program, slot));
}

Column *column_of_item(const Dataset *data, const Column *list, size_t place) {
    Value *values = new_values(data);
    for (size_t i = 0; i < data->count; i++) values[i] = list->values[i].list->items[place - 1];
    Column *item =
        column_standing_for(data, expr_with(data->arena, list->expr, OPERATOR_INDEX, (int64_t)place), values);
    item->list = list;
    item->place = place;
    return item;
}

Column *column_of_rows(const Dataset *part, const Column *column, const Indices *rows) {
    Value *values = new_values(part);
    for (size_t i = 0; i < rows->count; i++) values[i] = column->values[rows->items[i]];
    return column_of_values(part, values);
}

Column *column_combined(const Dataset *data, const Column *left, Operator operation, const Column *right) {
    if (!left || !right) return NULL;
    Value *values = new_values(data);
    for (size_t i = 0; i < data->count; i++) {
        values[i] = operator_apply(data->arena, operation, left->values[i], right->values[i]);
        if (value_is_fault(values[i])) return NULL;
    }
    return column_of_values(data, values);
}

Column *column_with(const Dataset *data, const Column *left, Operator operation, int64_t right) {
    return column_combined(data, left, operation, column_constant(data, right));
}

Column *column_applied(const Dataset *data, BuiltinId id, const Column *first, const Column *second) {
    if (!first) return NULL;
    Value *values = new_values(data);
    for (size_t i = 0; i < data->count; i++) {
        const Value arguments[] = {first->values[i], second ? second->values[i] : value_none()};
        values[i] = builtin_call(data->arena, id, arguments, second ? 2 : 1);
        if (value_is_fault(values[i])) return NULL;
    }
    return column_of_values(data, values);
}

Column *column_constant(const Dataset *data, int64_t number) {
    Value *values = new_values(data);
    for (size_t i = 0; i < data->count; i++) values[i] = value_small(number);
    return column_of_values(data, values);
}

bool column_is_list(const Dataset *data, const Column *column) {
    for (size_t i = 0; i < data->count; i++)
        if (column->values[i].kind != VALUE_LIST) return false;
    return true;
}

bool column_is_whole(const Column *column) {
    return column->integers && column->scale == 1;
}

bool column_fits_words(const Column *column) {
    return column_is_whole(column) && !column->has_oversized;
}

bool column_has_no_gaps(const Column *column) {
    return column_fits_words(column) && column->high - column->low + 1 == (int64_t)column->distinct;
}

bool column_is_yes_or_no(const Column *column) {
    return column_has_no_gaps(column) && column->low == 0 && column->high == 1;
}

Values column_values(const Dataset *data, const Column *column, const Indices *rows, size_t most) {
    Values seen = {0};
    for (size_t i = 0; i < (rows ? rows->count : data->count) && seen.count <= most; i++) {
        const Value value = column->values[rows ? rows->items[i] : i];
        size_t place = 0;
        while (place < seen.count && !value_equal(seen.items[place], value)) place++;
        if (place == seen.count) ARRAY_PUSH(data->arena, &seen, value);
    }
    return seen;
}

static bool holds(Value value, Value text) {
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++)
        if (value_equal(value.list->items[i], text)) return true;
    return value_equal(value, text);
}

Values column_texts(const Dataset *data, const Column *column) {
    const Values texts = data->search->hints.texts;
    Values found = {0};
    for (size_t k = 0; k < texts.count; k++) {
        size_t row = 0;
        while (row < data->count && !holds(column->values[row], texts.items[k])) row++;
        if (row < data->count) ARRAY_PUSH(data->arena, &found, texts.items[k]);
    }
    return found;
}

Contents column_contents(const Dataset *data, const Column *list) {
    Contents contents = {true, INT64_C(1) << WORD_BITS, -(INT64_C(1) << WORD_BITS), 0};
    for (size_t i = 0; i < data->count; i++) {
        const List *items = list->values[i].list;
        if (items->count > contents.longest) contents.longest = items->count;
        for (size_t k = 0; k < items->count; k++) {
            const Value item = items->items[k];
            contents.fit_words = contents.fit_words && value_fits_word(item);
            if (!contents.fit_words) break;
            if (item.small < contents.low) contents.low = item.small;
            if (item.small > contents.high) contents.high = item.small;
        }
    }
    return contents;
}

size_t column_common_length(const Dataset *data, const Column *list) {
    const size_t length = list->values[0].list->count;
    for (size_t i = 1; i < data->count; i++)
        if (list->values[i].list->count != length) return SIZE_MAX;
    return length;
}

int64_t column_step(const Dataset *data, const Column *column) {
    int64_t step = 0;
    for (size_t i = 0; i < data->count && step != 1; i++)
        if (column->integers[i] != OVERSIZED) step = small_gcd(column->integers[i] - column->low, step);
    return step;
}

Columns columns_copy(Arena *arena, Columns columns) {
    return columns_joined(arena, columns, (Columns){0});
}

Columns columns_joined(Arena *arena, Columns first, Columns second) {
    Columns joined = {0};
    for (size_t i = 0; i < first.count; i++) ARRAY_PUSH(arena, &joined, first.items[i]);
    for (size_t i = 0; i < second.count; i++) ARRAY_PUSH(arena, &joined, second.items[i]);
    return joined;
}

Columns columns_with(Arena *arena, Columns columns, const Column *last) {
    return columns_joined(arena, columns, columns_one(&last));
}

Columns columns_without(Arena *arena, Columns columns, size_t place) {
    Columns others = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (i != place) ARRAY_PUSH(arena, &others, columns.items[i]);
    return others;
}

Columns columns_where(Arena *arena, Columns columns, bool (*test)(const Column *column)) {
    Columns kept = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (test(columns.items[i])) ARRAY_PUSH(arena, &kept, columns.items[i]);
    return kept;
}

static bool has_integers(const Column *column) {
    return column->integers != NULL;
}

Columns columns_of_integers(Arena *arena, Columns columns) {
    return columns_where(arena, columns, has_integers);
}
