#include "rules/table.h"

#include "rules/entries.h"
#include "rules/finder.h"
#include "rules/summaries.h"
#include "value/number.h"

enum { MOST_KEYS_WEIGHED = 64, MOST_ITEMS_AS_KEYS = 16, LARGEST_PERIOD = 64, ROWS_FOR_EACH_ENTRY = 3 };

static bool rows_agree(Columns keys, size_t a, size_t b) {
    for (size_t k = 0; k < keys.count; k++)
        if (!value_equal(keys.items[k]->values[a], keys.items[k]->values[b])) return false;
    return true;
}

size_t *table_leaders(Arena *arena, size_t count, Columns keys) {
    size_t *leaders = arena_reserve(arena, count, sizeof *leaders);
    const ArenaMark mark = arena_mark(arena);
    HashIndex index = {0};
    for (size_t row = 0; row < count; row++) {
        uint64_t hash = 0;
        for (size_t k = 0; k < keys.count; k++) hash = hash_mix(hash, value_hash(keys.items[k]->values[row]));
        leaders[row] = row;
        for (HashProbe probe = hash_probe(hash); leaders[row] == row && hash_next(&index, &probe);)
            if (rows_agree(keys, probe.entry, row)) leaders[row] = probe.entry;
        if (leaders[row] == row) hash_insert(arena, &index, hash, row);
    }
    arena_release(arena, mark);
    return leaders;
}

static bool keys_tell(const Sample *sample, const Column *goal, Columns keys) {
    if (keys.count == 1 && keys.items[0]->variety < goal->variety) return false;
    Arena *scratch = sample->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    const size_t *leaders = table_leaders(scratch, sample->count, keys);
    size_t row = 0;
    while (row < sample->count && value_equal(goal->values[row], goal->values[leaders[row]])) row++;
    arena_release(scratch, mark);
    search_spend(sample->search, 10 * sample->count * keys.count);
    return row == sample->count;
}

bool table_needed_keys(const Sample *sample, const Column *goal, Columns *keys) {
    if (!keys_tell(sample, goal, *keys)) return false;
    for (size_t left_out = keys->count;
         left_out-- > 0 && keys->count > 1 && keys->count <= MOST_KEYS_WEIGHED;) {
        const Columns fewer = columns_without(sample->arena, *keys, left_out);
        if (keys_tell(sample, goal, fewer)) *keys = fewer;
    }
    return true;
}

static Entries entries_of(const Sample *sample, const Column *goal, Columns keys) {
    Arena *arena = sample->arena;
    const size_t *leaders = table_leaders(arena, sample->count, keys);
    Entries entries = {0};
    for (size_t row = 0; row < sample->count; row++) {
        if (leaders[row] != row) continue;
        Value *parts = ARENA_ARRAY(arena, Value, keys.count);
        for (size_t k = 0; k < keys.count; k++) parts[k] = keys.items[k]->values[row];
        ARRAY_PUSH(arena, &entries, (Entry){parts, goal->values[row]});
    }
    return entries;
}

/* The keys that can pick from a list come last. */
static Columns in_grid_order(Arena *arena, Columns keys) {
    Columns ordered = {0};
    for (size_t turn = 0; turn < 2 * keys.count; turn++) {
        const Column *key = keys.items[turn % keys.count];
        if (column_has_no_gaps(key) == (turn >= keys.count)) ARRAY_PUSH(arena, &ordered, key);
    }
    return ordered;
}

Expr *table_on(const Sample *sample, const Column *goal, Columns keys, size_t most_entries) {
    Arena *arena = sample->arena;
    if (keys.count == 0 || goal->variety > most_entries) return NULL;
    keys = in_grid_order(arena, keys);
    const Entries entries = entries_of(sample, goal, keys);
    Exprs exprs = {0};
    for (size_t k = 0; k < keys.count; k++) ARRAY_PUSH(arena, &exprs, keys.items[k]->expr);
    return entries.count && entries.count <= most_entries ? entries_written(arena, entries, exprs) : NULL;
}

/* Unless the rows are complete, a table is believed only if its entries have come up again and again. */
static size_t credible_entries(const Task *task) {
    const size_t seen =
        task->sample->complete ? task->sample->count : task->sample->count / ROWS_FOR_EACH_ENTRY;
    const Cost affordable = task->limit / COST_OF_NODE;
    return seen < affordable ? seen : (size_t)affordable;
}

static void try_key(Task *task, const Column *key) {
    const Columns keys = columns_one(&key);
    if (key && key->variety <= credible_entries(task) && keys_tell(task->sample, task->goal, keys))
        task_accept(task, table_on(task->sample, task->goal, keys, credible_entries(task)));
}

static void try_keys(Task *task, Columns keys) {
    if (keys.count > 1 && table_needed_keys(task->sample, task->goal, &keys))
        task_accept(task, table_on(task->sample, task->goal, keys, credible_entries(task)));
}

/* The goal repeats itself as a number rises. */
static void try_periods(Task *task, const Column *number) {
    const Sample *sample = task->sample;
    for (int64_t period = (int64_t)task->goal->variety; period <= LARGEST_PERIOD; period++) {
        if ((size_t)period * 2 > number->variety || (size_t)period > credible_entries(task)) return;
        size_t seen[LARGEST_PERIOD] = {0};
        size_t row = 0;
        for (; row < sample->count; row++) {
            if (number->wholes[row] == WILD) continue;
            size_t *first = &seen[small_mod(number->wholes[row], period)];
            if (*first == 0) *first = row + 1;
            if (!value_equal(task->goal->values[row], task->goal->values[*first - 1])) break;
        }
        if (row < sample->count) continue;
        try_key(task, column_of_expr(sample, expr_with(sample->arena, number->expr, OPERATOR_MOD, period)));
        return;
    }
}

void find_table(Task *task) {
    Sample *sample = task->sample;
    if (task->goal->variety > credible_entries(task)) return;
    const Columns singles =
        columns_joined(sample->arena, columns_joined(sample->arena, sample->knowns, sample->items),
                       sample_summaries(sample));
    for (size_t i = 0; i < singles.count && i < MOST_KEYS_WEIGHED; i++) {
        try_key(task, singles.items[i]);
        if (column_is_whole(singles.items[i])) try_periods(task, singles.items[i]);
    }
    try_keys(task, sample->knowns);
    if (sample->items.count && sample->items.count <= MOST_ITEMS_AS_KEYS)
        try_keys(task, sample_plain(sample));
}
