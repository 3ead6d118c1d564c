/* The goal is a sum of the answers that range widely, and a leftover that depends only on those that do not,
 * or on a remainder: `4n + lookup([a, b], ...)`, `3(r div 7) + [...][r mod 7 + 1]`. */
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/linear.h"
#include "rules/sum.h"
#include "rules/table.h"
#include "value/number.h"

enum {
    MOST_WIDE = 3,
    SMALL_PERIODS = 32,
    LARGEST_PERIOD = 2000,
    FEWEST_REPEATS = 6,
    ROWS_FOR_A_LEFTOVER = 128
};

/* By how much each row is above its leader. */
static const Column *rises(const Sample *sample, const Column *column, const size_t *leaders) {
    Value *values = ARENA_ARRAY(sample->arena, Value, sample->count);
    for (size_t row = 0; row < sample->count; row++)
        values[row] = number_subtract(sample->arena, column->values[row], column->values[leaders[row]]);
    Column *rise = column_of_values(sample, values);
    rise->expr = column->expr;
    rise->cost = column->cost;
    return rise;
}

/* Rows that agree in the keys have one leftover, so between them the goal rises as the sum does. */
static bool fit_within_groups(const Task *task, Columns wide, Columns keys, Fit *fit) {
    const Sample *sample = task->sample;
    const size_t *leaders = table_leaders(sample->arena, sample->count, keys);
    size_t repeats = 0;
    for (size_t row = 0; row < sample->count; row++) repeats += leaders[row] != row;
    if (repeats < FEWEST_REPEATS + wide.count ||
        !search_spend(sample->search, 20 * sample->count * keys.count))
        return false;
    Columns columns = {0};
    for (size_t i = 0; i < wide.count; i++) {
        const Column *rise = rises(sample, wide.items[i], leaders);
        if (rise->residues) ARRAY_PUSH(sample->arena, &columns, rise);
    }
    return linear_fit(sample, rises(sample, task->goal, leaders), columns, fit) && fit->columns.count > 0;
}

static Expr *joined(Arena *arena, const Fit *fit, Expr *leftover) {
    Addends addends = {0};
    for (size_t i = 0; i < fit->columns.count; i++)
        ARRAY_PUSH(arena, &addends, (Addend){fit->weights[i], fit->columns.items[i]->expr});
    if (leftover) ARRAY_PUSH(arena, &addends, (Addend){value_small(1), leftover});
    return linear_write(arena, (LinearForm){addends, value_small(0)});
}

/* If it is false, nothing that it made is still in use. */
static bool try_keys(Task *task, Columns wide, Columns keys) {
    Sample *sample = task->sample;
    Fit fit;
    if (!fit_within_groups(task, wide, keys, &fit)) return false;
    Expr *sum = joined(sample->arena, &fit, NULL);
    const Column *part = sum ? column_of_expr(sample, sum) : NULL;
    const Column *leftover = part ? column_combined(sample, task->goal, OPERATOR_SUBTRACT, part) : NULL;
    if (!leftover || !table_needed_keys(sample, leftover, &keys)) return false;
    Expr *table = table_on(sample, leftover, keys, sample->complete ? sample->count : sample->count / 2);
    if (table) task_accept(task, joined(sample->arena, &fit, table));
    if (task->level < LEVEL_ALL) return true;
    const Cost limit = task_allowance(task, expr_cost(sum) + COST_OF_NODE);
    Indices groups = {0};
    const size_t *leaders = table_leaders(sample->arena, sample->count, keys);
    for (size_t row = 0; row < sample->count; row++)
        if (leaders[row] == row || groups.count < ROWS_FOR_A_LEFTOVER)
            ARRAY_PUSH(sample->arena, &groups, row);
    Expr *rule = sample->depth == 0 ? solve_rows(sample, leftover, &groups, LEVEL_ALL, limit) : NULL;
    if (rule) task_offer(task, joined(sample->arena, &fit, rule));
    return true;
}

static bool try_period(Task *task, const Column *number, Columns keys, int64_t period) {
    const Sample *sample = task->sample;
    if (period > LARGEST_PERIOD || (size_t)period * 2 > number->variety || !task_wants(task, 9)) return false;
    const ArenaMark mark = arena_mark(sample->arena);
    const Column *turns =
        column_of_expr(sample, expr_with(sample->arena, number->expr, OPERATOR_DIV, period));
    const Column *rest = column_of_expr(sample, expr_with(sample->arena, number->expr, OPERATOR_MOD, period));
    const bool found =
        turns && rest && try_keys(task, columns_one(&turns), columns_with(sample->arena, keys, rest));
    if (!found) arena_release(sample->arena, mark);
    return found;
}

/* A period that the script does not write is likely a product of its numbers, such as 3 * 3 * 3. */
static void try_periods(Task *task, const Column *number, Columns keys) {
    Sample *sample = task->sample;
    for (int64_t period = 2; period <= SMALL_PERIODS; period++)
        if (try_period(task, number, keys, period)) return;
    const Wholes written = search_constants(sample->search)->wholes;
    Wholes periods = {0};
    for (size_t i = 0; i < written.count; i++) wholes_include(sample->arena, &periods, written.items[i]);
    for (size_t i = 0; i < periods.count; i++)
        for (size_t k = 0; k < written.count && periods.items[i] <= LARGEST_PERIOD; k++)
            if (written.items[k] <= LARGEST_PERIOD / periods.items[i])
                wholes_include(sample->arena, &periods, periods.items[i] * written.items[k]);
    for (size_t i = 0; i < periods.count && task_wants(task, 11); i++)
        if (periods.items[i] > SMALL_PERIODS && try_period(task, number, keys, periods.items[i])) return;
}

/* The performer can look up a number for the open choices before the trick begins. */
void find_by_open_choices(Task *task) {
    Sample *sample = task->sample;
    const Program *program = sample->search->evidence->program;
    Columns keys = {0};
    for (size_t i = 0; i < sample->knowns.count; i++) {
        const Expr *known = sample->knowns.items[i]->expr;
        if (known->kind == EXPR_NAME && program->names.items[known->variable.slot].is_given)
            ARRAY_PUSH(sample->arena, &keys, sample->knowns.items[i]);
    }
    if (task->goal->residues && keys.count && keys.count < sample->knowns.count)
        try_keys(task, sample_plain(sample), keys);
}

void find_leftover(Task *task) {
    Sample *sample = task->sample;
    if (!task->goal->residues) return;
    Columns keys = sample->knowns;
    Columns wide = {0};
    while (wide.count < MOST_WIDE && task_wants(task, 11)) {
        size_t widest = SIZE_MAX;
        for (size_t i = 0; i < keys.count; i++)
            if (keys.items[i]->residues &&
                (widest == SIZE_MAX || keys.items[i]->variety > keys.items[widest]->variety))
                widest = i;
        if (widest == SIZE_MAX || keys.items[widest]->variety < 4) return;
        ARRAY_PUSH(sample->arena, &wide, keys.items[widest]);
        keys = columns_without(sample->arena, keys, widest);
        if (keys.count && try_keys(task, wide, keys)) return;
        if (wide.count == 1 && column_is_whole(wide.items[0])) try_periods(task, wide.items[0], keys);
    }
}
