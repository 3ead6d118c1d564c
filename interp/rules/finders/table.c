/* The goal is looked up in a table, on as few keys as tell it: `[...][r mod 8 + 1]`, `lookup([a, b], ...)`.
 */
#include "rules/finders/finders.h"
#include "value/number.h"

enum {
    MOST_KEYS_WEIGHED = 64,
    MOST_ITEMS_AS_KEYS = 16,
    LARGEST_PERIOD = 64,
    ROWS_FOR_EACH_ENTRY = 3,
    WORK_FOR_AN_ENTRY = 400
};

bool table_needed_keys(const Dataset *data, const Column *goal, Columns *keys) {
    if (!dataset_keys_tell(data, goal, *keys)) return false;
    for (size_t left_out = keys->count;
         left_out-- > 0 && keys->count > 1 && keys->count <= MOST_KEYS_WEIGHED;) {
        const Columns fewer = columns_without(data->arena, *keys, left_out);
        if (dataset_keys_tell(data, goal, fewer)) *keys = fewer;
    }
    return true;
}

Expr *table_on(const Dataset *data, const Column *goal, Columns keys, size_t most_entries) {
    Arena *arena = data->arena;
    if (keys.count == 0 || goal->distinct > most_entries) return NULL;
    const size_t *firsts = dataset_groups(arena, data, keys);
    Indices rows = {0};
    Values results = {0};
    for (size_t row = 0; row < data->count && rows.count <= most_entries; row++) {
        if (firsts[row] != row) continue;
        ARRAY_PUSH(arena, &rows, row);
        ARRAY_PUSH(arena, &results, goal->values[row]);
    }
    search_burn(data->search, WORK_FOR_AN_ENTRY * (Work)rows.count * keys.count);
    return rows.count && rows.count <= most_entries ? write_table(arena, keys, rows, results.items) : NULL;
}

/* Unless the rows are complete, a table is believed only if its entries have come up again and again. */
static size_t credible_entries(const Problem *problem) {
    const size_t seen =
        problem->data->complete ? problem->data->count : problem->data->count / ROWS_FOR_EACH_ENTRY;
    const Cost affordable = problem->limit / COST_OF_NODE;
    return seen < affordable ? seen : (size_t)affordable;
}

static void try_key(Problem *problem, const Column *key) {
    const Columns keys = columns_one(&key);
    if (key && key->distinct <= credible_entries(problem) &&
        dataset_keys_tell(problem->data, problem->goal, keys))
        problem_accept(problem, table_on(problem->data, problem->goal, keys, credible_entries(problem)));
}

static void try_keys(Problem *problem, Columns keys) {
    if (keys.count > 1 && table_needed_keys(problem->data, problem->goal, &keys))
        problem_accept(problem, table_on(problem->data, problem->goal, keys, credible_entries(problem)));
}

/* The goal repeats itself as a number rises. */
static void try_periods(Problem *problem, const Column *number) {
    const Dataset *data = problem->data;
    for (int64_t period = (int64_t)problem->goal->distinct; period <= LARGEST_PERIOD; period++) {
        if ((size_t)period * 2 > number->distinct || (size_t)period > credible_entries(problem)) return;
        size_t seen[LARGEST_PERIOD] = {0};
        size_t row = 0;
        for (; row < data->count; row++) {
            if (number->integers[row] == OVERSIZED) continue;
            size_t *first = &seen[small_mod(number->integers[row], period)];
            if (*first == 0) *first = row + 1;
            if (!value_equal(problem->goal->values[row], problem->goal->values[*first - 1])) break;
        }
        if (row < data->count) continue;
        try_key(problem, column_of_expr(data, expr_with(data->arena, number->expr, OPERATOR_MOD, period)));
        return;
    }
}

void find_table(Problem *problem) {
    Dataset *data = problem->data;
    if (problem->goal->distinct > credible_entries(problem)) return;
    const Columns singles = columns_joined(
        data->arena, columns_joined(data->arena, data->knowns, data->items), dataset_aggregates(data));
    for (size_t i = 0; i < singles.count && i < MOST_KEYS_WEIGHED; i++) {
        try_key(problem, singles.items[i]);
        if (column_is_whole(singles.items[i])) try_periods(problem, singles.items[i]);
    }
    try_keys(problem, data->knowns);
    if (data->items.count && data->items.count <= MOST_ITEMS_AS_KEYS) try_keys(problem, dataset_plain(data));
}
