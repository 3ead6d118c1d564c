/* The goal is picked from a list, known or constant, and its place there has a rule: `row[6 - a - b]`,
 * `["clubs", "hearts", "spades"][r mod 3 + 1]`. */
#include "rules/constants.h"
#include "rules/loop.h"

#include <stdlib.h>

enum { MOST_OPTIONS = 64 };

static void try_list(Task *task, Expr *list) {
    Sample *sample = task->sample;
    const Cost limit = task_allowance(task, expr_cost(list) + COST_OF_NODE);
    const Column *options = limit > COST_OF_NODE ? column_of_expr(sample, list) : NULL;
    if (!options) return;
    Expr *place = solve_goal(sample, column_applied(sample, BUILTIN_POSITION, task->goal, options),
                             LEVEL_ARITHMETIC, limit);
    if (place) task_offer(task, expr_item(sample->arena, list, place));
}

static int by_order(const void *a, const void *b) {
    return value_order(*(const Value *)a, *(const Value *)b);
}

/* Texts in the script's order, and anything else from the smallest up. */
static Values options_in_order(const Task *task) {
    const Sample *sample = task->sample;
    const Values seen = column_distinct(sample, task->goal, NULL, MOST_OPTIONS);
    const Values ordered = column_texts(sample, task->goal);
    if (ordered.count >= seen.count && seen.items[0].kind == VALUE_TEXT) return ordered;
    qsort(seen.items, seen.count, sizeof(Value), by_order);
    return seen;
}

/* The goal is the place of the one item that stands out: position(1, [sum(grid[i]) mod 2 for i in 1..4]). */
void find_odd_one_out(Task *task) {
    Sample *sample = task->sample;
    Arena *arena = sample->arena;
    const Column *goal = task->goal;
    if (sample->in_loop || sample->lists.count == 0 || !column_is_whole(goal) || goal->has_wild ||
        goal->low < 1 || goal->high > MOST_OPTIONS)
        return;
    Value *marks = ARENA_ARRAY(arena, Value, sample->count);
    for (size_t row = 0; row < sample->count; row++) {
        Value *items = ARENA_ARRAY(arena, Value, (size_t)goal->high);
        for (int64_t place = 1; place <= goal->high; place++)
            items[place - 1] = value_small(place == goal->wholes[row]);
        marks[row] = value_list(arena, items, (size_t)goal->high);
    }
    Task marking = {.sample = sample,
                    .goal = column_of_values(sample, marks),
                    .limit = task_allowance(task, 2 * COST_OF_NODE)};
    loop_try(&marking, make_range(arena, 1, expr_small(arena, goal->high)), true, LEVEL_SEARCH);
    if (marking.best)
        task_offer(task, expr_call_on_two(arena, BUILTIN_POSITION, expr_small(arena, 1), marking.best));
}

void find_index(Task *task) {
    const Sample *sample = task->sample;
    const Column *goal = task->goal;
    for (size_t i = 0; i < sample->lists.count && i < MOST_LISTS; i++)
        try_list(task, sample->lists.items[i]->expr);
    /* The script's own order of its texts is no coincidence, however few the rows. */
    const bool is_credible = 2 * goal->variety <= sample->count || goal->values[0].kind == VALUE_TEXT;
    if (goal->variety > MOST_OPTIONS || !is_credible || column_has_no_gaps(goal)) return;
    const Values options = options_in_order(task);
    const Value list = value_list(sample->arena, options.items, options.count);
    if (!value_is_fault(list)) try_list(task, expr_value(sample->arena, list));
}
