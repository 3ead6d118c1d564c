/* The goal is a sum of the answers that range widely, and a leftover that depends only on those that do not,
 * or on a remainder: `4n + lookup([a, b], ...)`, `3(r div 7) + [...][r mod 7 + 1]`. */
#include "rules/data/hints.h"
#include "rules/finders/table.h"
#include "rules/fit/fit.h"
#include "rules/problem.h"
#include "rules/write/write.h"
#include "value/number.h"

enum {
    MOST_WIDE = 3,
    SMALL_PERIODS = 32,
    LARGEST_PERIOD = 2000,
    FEWEST_REPEATS = 6,
    ROWS_FOR_A_LEFTOVER = 128
};

/* By how much each row is above its leader. */
static const Column *rises(const Dataset *data, const Column *column, const size_t *groups_of) {
    Value *values = ARENA_ARRAY(data->arena, Value, data->count);
    for (size_t row = 0; row < data->count; row++)
        values[row] = number_subtract(data->arena, column->values[row], column->values[groups_of[row]]);
    Column *rise = column_of_values(data, values);
    rise->expr = column->expr;
    rise->cost = column->cost;
    return rise;
}

/* Rows that agree in the keys have one leftover, so between them the goal rises as the sum does. */
static bool fit_within_groups(const Problem *problem, Columns wide, Columns keys, LinearFit *fit) {
    const Dataset *data = problem->data;
    const size_t *groups_of = table_groups(data->arena, data->count, keys);
    size_t repeats = 0;
    for (size_t row = 0; row < data->count; row++) repeats += groups_of[row] != row;
    if (repeats < FEWEST_REPEATS + wide.count || !search_spend(data->search, 20 * data->count * keys.count))
        return false;
    Columns columns = {0};
    for (size_t i = 0; i < wide.count; i++) {
        const Column *rise = rises(data, wide.items[i], groups_of);
        if (rise->residues) ARRAY_PUSH(data->arena, &columns, rise);
    }
    return linear_fit(data, rises(data, problem->goal, groups_of), columns, fit) && fit->columns.count > 0;
}

static Expr *joined(Arena *arena, const LinearFit *fit, Expr *leftover) {
    Addends addends = {0};
    for (size_t i = 0; i < fit->columns.count; i++)
        ARRAY_PUSH(arena, &addends, (Addend){fit->weights[i], fit->columns.items[i]->expr});
    if (leftover) ARRAY_PUSH(arena, &addends, (Addend){value_small(1), leftover});
    return linear_write(arena, (LinearForm){addends, value_small(0)});
}

/* If it is false, nothing that it made is still in use. */
static bool try_keys(Problem *problem, Columns wide, Columns keys) {
    Dataset *data = problem->data;
    LinearFit fit;
    if (!fit_within_groups(problem, wide, keys, &fit)) return false;
    Expr *sum = joined(data->arena, &fit, NULL);
    const Column *part = sum ? column_of_expr(data, sum) : NULL;
    const Column *leftover = part ? column_combined(data, problem->goal, OPERATOR_SUBTRACT, part) : NULL;
    if (!leftover || !table_needed_keys(data, leftover, &keys)) return false;
    Expr *table = table_on(data, leftover, keys, data->complete ? data->count : data->count / 2);
    if (table) problem_accept(problem, joined(data->arena, &fit, table));
    if (problem->tier < TIER_ALL) return true;
    const Cost limit = problem_allowance(problem, expr_cost(sum) + COST_OF_NODE);
    Indices groups = {0};
    const size_t *groups_of = table_groups(data->arena, data->count, keys);
    for (size_t row = 0; row < data->count; row++)
        if (groups_of[row] == row || groups.count < ROWS_FOR_A_LEFTOVER)
            ARRAY_PUSH(data->arena, &groups, row);
    Expr *rule = data->depth == 0 ? solve_rows(data, leftover, &groups, TIER_ALL, limit) : NULL;
    if (rule) problem_offer(problem, joined(data->arena, &fit, rule));
    return true;
}

static bool try_period(Problem *problem, const Column *number, Columns keys, int64_t period) {
    const Dataset *data = problem->data;
    if (period > LARGEST_PERIOD || (size_t)period * 2 > number->distinct || !problem_wants(problem, 9))
        return false;
    const ArenaMark mark = arena_mark(data->arena);
    const Column *turns = column_of_expr(data, expr_with(data->arena, number->expr, OPERATOR_DIV, period));
    const Column *rest = column_of_expr(data, expr_with(data->arena, number->expr, OPERATOR_MOD, period));
    const bool found =
        turns && rest && try_keys(problem, columns_one(&turns), columns_with(data->arena, keys, rest));
    if (!found) arena_release(data->arena, mark);
    return found;
}

/* A period that the script does not write is likely a product of its numbers, such as 3 * 3 * 3. */
static void try_periods(Problem *problem, const Column *number, Columns keys) {
    Dataset *data = problem->data;
    for (int64_t period = 2; period <= SMALL_PERIODS; period++)
        if (try_period(problem, number, keys, period)) return;
    const Integers written = search_constants(data->search)->integers;
    Integers periods = {0};
    for (size_t i = 0; i < written.count; i++) integers_include(data->arena, &periods, written.items[i]);
    for (size_t i = 0; i < periods.count; i++)
        for (size_t k = 0; k < written.count && periods.items[i] <= LARGEST_PERIOD; k++)
            if (written.items[k] <= LARGEST_PERIOD / periods.items[i])
                integers_include(data->arena, &periods, periods.items[i] * written.items[k]);
    for (size_t i = 0; i < periods.count && problem_wants(problem, 11); i++)
        if (periods.items[i] > SMALL_PERIODS && try_period(problem, number, keys, periods.items[i])) return;
}

/* The performer can look up a number for the open choices before the trick begins. */
void find_by_open_choices(Problem *problem) {
    Dataset *data = problem->data;
    const Program *program = data->search->evidence->program;
    Columns keys = {0};
    for (size_t i = 0; i < data->knowns.count; i++) {
        const Expr *known = data->knowns.items[i]->expr;
        if (known->kind == EXPR_NAME && program->names.items[known->variable.slot].is_given)
            ARRAY_PUSH(data->arena, &keys, data->knowns.items[i]);
    }
    if (problem->goal->residues && keys.count && keys.count < data->knowns.count)
        try_keys(problem, dataset_plain(data), keys);
}

void find_residual(Problem *problem) {
    Dataset *data = problem->data;
    if (!problem->goal->residues) return;
    Columns keys = data->knowns;
    Columns wide = {0};
    while (wide.count < MOST_WIDE && problem_wants(problem, 11)) {
        size_t widest = SIZE_MAX;
        for (size_t i = 0; i < keys.count; i++)
            if (keys.items[i]->residues &&
                (widest == SIZE_MAX || keys.items[i]->distinct > keys.items[widest]->distinct))
                widest = i;
        if (widest == SIZE_MAX || keys.items[widest]->distinct < 4) return;
        ARRAY_PUSH(data->arena, &wide, keys.items[widest]);
        keys = columns_without(data->arena, keys, widest);
        if (keys.count && try_keys(problem, wide, keys)) return;
        if (wide.count == 1 && column_is_whole(wide.items[0])) try_periods(problem, wide.items[0], keys);
    }
}
