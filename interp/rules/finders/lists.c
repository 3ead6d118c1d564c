/* The goal is a list: a known list rearranged, a run, the digits of a number, one rule for all items, or a
 * rule for each. */
#include "rules/loop.h"
#include "rules/merge.h"
#include "value/number.h"

enum { LONGEST_ITEM_BY_ITEM = 400, LARGEST_BASE = 60 };

static void try_rearranging(Task *task, Expr *list) {
    const Sample *sample = task->sample;
    Arena *arena = sample->arena;
    Expr *sorted = expr_call_on(arena, BUILTIN_SORT, list);
    task_offer(task, expr_call_on(arena, BUILTIN_REVERSE, list));
    task_offer(task, sorted);
    task_offer(task, expr_call_on(arena, BUILTIN_REVERSE, sorted));
    for (size_t i = 0; i < sample->lists.count && i < MOST_LISTS; i++) {
        task_offer(task, expr_item(arena, list, sample->lists.items[i]->expr));
        task_offer(task, expr_operator(arena, OPERATOR_ADD, list, sample->lists.items[i]->expr));
    }
    Expr *length = expr_call_on(arena, BUILTIN_LENGTH, list);
    for (size_t i = 0; i < sample->numbers.count && i < MOST_LISTS; i++) {
        Expr *number = sample->numbers.items[i]->expr;
        task_offer(task, expr_call_on_two(arena, BUILTIN_WITHOUT, list, number));
        task_offer(task, expr_item(arena, list, number));
        task_offer(task, expr_item(arena, list, make_range(arena, 1, number)));
        task_offer(task, expr_item(arena, list, expr_operator(arena, OPERATOR_RANGE, number, length)));
    }
}

/* The goal holds the places of the yeses or the noes, or what the list leaves out. */
static void try_selecting(Task *task, Expr *list, int64_t low, int64_t high) {
    Arena *arena = task->sample->arena;
    Expr *name = make_loop_name(arena, &task->sample->search->names, "ijk");
    Expr *places = make_range(arena, low, expr_small(arena, high));
    Expr *marked = expr_item(arena, list, expr_shifted(arena, name, 1 - low));
    Expr *listed = expr_operator(arena, OPERATOR_IN, name, list);
    Expr *tests[] = {marked, expr_not(arena, marked), expr_not(arena, listed)};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        task_offer(task, expr_each(arena, name, name, places, tests[i]));
}

static bool are_digits_in(const Task *task, const Column *base) {
    for (size_t i = 0; base && i < task->sample->count; i++) {
        const List *list = task->goal->values[i].list;
        for (size_t k = 0; k < list->count; k++)
            if (value_order(list->items[k], base->values[i]) >= 0) return false;
    }
    return base != NULL;
}

static Expr *length_rule(const Task *task) {
    return solve_goal(task->sample, column_applied(task->sample, BUILTIN_LENGTH, task->goal, NULL),
                      LEVEL_ARITHMETIC, task->limit);
}

static void try_digits(Task *task, Expr *base, Level level) {
    Sample *sample = task->sample;
    Arena *arena = sample->arena;
    const Column *bases = task_wants(task, 2) ? column_of_expr(sample, base) : NULL;
    const bool is_ten = expr_is_small(base, 10);
    for (int reversed = 0; reversed < (level > LEVEL_ARITHMETIC ? 1 : 2) && are_digits_in(task, bases);
         reversed++) {
        const Column *figures =
            reversed ? column_applied(sample, BUILTIN_REVERSE, task->goal, NULL) : task->goal;
        Expr *number = solve_goal(sample, column_applied(sample, BUILTIN_NUMBER, figures, bases), level,
                                  task_allowance(task, COST_OF_NODE));
        /* A table of lists is plainer than a table of numbers to be spelt out. */
        if (!number || expr_is_builtin(number, BUILTIN_LOOKUP)) continue;
        Expr *length = is_ten ? length_rule(task) : NULL;
        Expr *ways[] = {expr_call(arena, BUILTIN_DIGITS, (Expr *[]){number, base}, is_ten ? 1 : 2),
                        length ? expr_call_on_two(arena, BUILTIN_PADDED, number, length) : NULL};
        for (size_t i = 0; i < COUNT_OF(ways) && ways[i]; i++)
            task_offer(task, reversed ? expr_call_on(arena, BUILTIN_REVERSE, ways[i]) : ways[i]);
    }
}

static void try_on_whole_items(Task *task, Level level) {
    const Sample *sample = task->sample;
    const Contents contents = column_contents(sample, task->goal);
    const int64_t low = contents.low;
    const int64_t high = contents.high;
    if (!contents.are_tame || low < 0 || low > high) return;
    for (size_t i = 0;
         i < sample->lists.count && i < MOST_LISTS && !sample->in_loop && high <= LONGEST_ITEM_BY_ITEM; i++)
        try_selecting(task, sample->lists.items[i]->expr, low, high);
    try_digits(task, expr_small(sample->arena, 10), level);
    if (level > LEVEL_ARITHMETIC) return;
    if (low == 0 && high > 0 && high != 9 && high < LARGEST_BASE)
        try_digits(task, expr_small(sample->arena, high + 1), level);
    for (size_t i = 0; i < sample->numbers.count && i < MOST_LISTS; i++)
        for (int64_t shift = 0; shift <= 1; shift++)
            try_digits(task, expr_shifted(sample->arena, sample->numbers.items[i]->expr, shift), level);
}

/* The goal counts up in ones, from a first number to a last: 1..r. */
static void try_run(Task *task) {
    const Sample *sample = task->sample;
    Arena *arena = sample->arena;
    Indices filled = {0};
    for (size_t row = 0; row < sample->count; row++) {
        if (!list_is_run(arena, task->goal->values[row].list)) return;
        if (task->goal->values[row].list->count > 0) ARRAY_PUSH(arena, &filled, row);
    }
    if (column_contents(sample, task->goal).longest < SHORTEST_RUN) return;
    Sample *part = sample_of_rows(arena, sample, &filled);
    const Column *runs = column_of_rows(part, task->goal, &filled);
    Expr *low =
        solve_goal(part, column_applied(part, BUILTIN_FIRST, runs, NULL), LEVEL_ARITHMETIC, task->limit);
    Expr *high =
        low ? solve_goal(part, column_applied(part, BUILTIN_LAST, runs, NULL), LEVEL_ARITHMETIC, task->limit)
            : NULL;
    Expr *run = high ? expr_operator(arena, OPERATOR_RANGE, low, high) : NULL;
    /* It is plainer than a loop of the same size. */
    if (run) task_offer_at(task, run, expr_cost(run) - COST_OF_NODE);
}

static void try_loops(Task *task, Level level) {
    Sample *sample = task->sample;
    Arena *arena = sample->arena;
    for (size_t i = 0; i < sample->lists.count && i < MOST_LISTS; i++) {
        loop_try(task, sample->lists.items[i]->expr, false, level);
        loop_try(task, expr_call_on(arena, BUILTIN_REVERSE, sample->lists.items[i]->expr), false,
                 LEVEL_ARITHMETIC);
    }
    Expr *length = length_rule(task);
    if (length) loop_try(task, make_range(arena, 1, length), true, level);
}

/* A pattern laid anywhere, such as a block of a calendar: [total/9 + k for k in [-8, -7, -6, -1, 0, ...]]. */
static void try_pattern(Task *task, Expr *const *items, size_t length) {
    const Sample *sample = task->sample;
    Arena *arena = sample->arena;
    size_t anchor = 0;
    for (size_t k = 1; k < length; k++)
        if (expr_cost(items[k]) < expr_cost(items[anchor])) anchor = k;
    const Value *first = task->goal->values[0].list->items;
    Value *distances = ARENA_ARRAY(arena, Value, length);
    for (size_t k = 0; k < length; k++) {
        distances[k] = number_subtract(arena, first[k], first[anchor]);
        if (value_is_fault(distances[k])) return;
    }
    Expr *name = make_loop_name(arena, &sample->search->names, "kmn");
    Expr *item = expr_operator(arena, OPERATOR_ADD, make_moved_inwards(arena, items[anchor]), name);
    task_offer(task,
               expr_each(arena, item, name, expr_value(arena, value_list(arena, distances, length)), NULL));
}

static void try_item_by_item(Task *task, Level level) {
    Sample *sample = task->sample;
    const size_t length = column_common_length(sample, task->goal);
    if (length > LONGEST_ITEM_BY_ITEM) return;
    Expr **items = ARENA_ARRAY(sample->arena, Expr *, length);
    /* On so few rows a rule for each item is a coincidence, and no easier than the table that it hides. */
    const Cost doubt = sample->count <= FEW_ROWS ? 3 * COST_OF_NODE : 0;
    Cost spent = COST_OF_NODE;
    for (size_t k = 0; k < length; k++) {
        const Column *item = column_combined(sample, task->goal, OPERATOR_INDEX,
                                             column_constant(sample, value_small((int64_t)k + 1)));
        /* Merging may yet make a long list of rules short. */
        items[k] = solve_goal(sample, item, level,
                              task_allowance(task, level > LEVEL_ARITHMETIC ? spent : COST_OF_NODE));
        if (!items[k]) return;
        spent += expr_cost(items[k]) + (expr_size(items[k]) > 5 ? doubt : 0);
    }
    if (length > 2 && !sample->in_loop) try_pattern(task, items, length);
    task_offer(task, merge_items(sample, items, length));
    task_offer_at(task, expr_compound(sample->arena, EXPR_LIST, items, length), spent);
}

void find_list(Task *task) {
    Sample *sample = task->sample;
    if (!column_is_list(sample, task->goal)) return;
    for (size_t i = 0; i < sample->lists.count && i < MOST_LISTS; i++)
        try_rearranging(task, sample->lists.items[i]->expr);
    if (task_wants(task, 3)) try_run(task);
    if (task_wants(task, 2)) try_on_whole_items(task, LEVEL_ARITHMETIC);
    if (task_wants(task, 4) && !sample->in_loop) try_loops(task, LEVEL_ARITHMETIC);
    try_item_by_item(task, LEVEL_ARITHMETIC);
    if (task->level < LEVEL_SEARCH || (task_is_content(task) && !task_wants(task, 16)) ||
        !task_wants(task, 10))
        return;
    find_table(task);
    if (sample->count > FEW_ROWS) try_on_whole_items(task, task->level);
    if (!sample->in_loop) try_loops(task, LEVEL_SEARCH);
    try_item_by_item(task, task->level);
}
