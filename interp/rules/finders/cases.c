/* The goal has one rule on each side of a condition: `if row = 3 then 6 else 7`. */
#include "rules/conditions.h"
#include "rules/finder.h"
#include "value/number.h"

#include <stdlib.h>

enum {
    DEEPEST_SPLIT = 3,
    MOST_NEAR_MISSES = 3,
    MOST_SORTED = 4,
    FEWEST_IN_A_STRETCH = 6,
    SMALLEST_SHARE = 6,
    MOST_SEARCHED = 8
};

/* A rule that is right in many rows. */
typedef struct Lead {
    Expr *rule;
    bool *fits; /* by row */
} Lead;

typedef struct Split {
    Task *task;
    Conditions conditions;
    ARRAY(Lead) leads;
} Split;

static void add_lead(Split *split, Expr *rule) {
    Sample *sample = split->task->sample;
    Search *search = sample->search;
    for (size_t i = 0; rule && i < split->leads.count; i++)
        if (expr_equal(split->leads.items[i].rule, rule)) return;
    if (!rule || expr_cost(rule) >= split->task->limit ||
        !search_spend(search, 4 * expr_size(rule) * sample->count))
        return;
    const Lead lead = {rule, ARENA_ARRAY(sample->arena, bool, sample->count)};
    Indices missed = {0};
    for (size_t row = 0; row < sample->count; row++) {
        lead.fits[row] = sample_row_fits(sample, row, rule, split->task->goal);
        if (!lead.fits[row]) ARRAY_PUSH(sample->arena, &missed, row);
    }
    if (missed.count == 0) return;
    ARRAY_PUSH(sample->arena, &split->leads, lead);
    const Columns subjects = conditions_subjects(sample);
    for (size_t i = 0; i < subjects.count && i < MOST_SORTED; i++)
        conditions_add_apart(sample, &split->conditions, subjects.items[i], &missed);
    const Column *own = subjects.count > 1 ? column_of_expr(sample, rule) : NULL;
    if (own && own->residues) conditions_add_apart(sample, &split->conditions, own, &missed);
}

typedef struct Ranked {
    Value value;
    size_t row;
} Ranked;

static int by_value(const void *a, const void *b) {
    const Ranked *first = a;
    const Ranked *second = b;
    const int order = number_compare(first->value, second->value);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

/* Rules for the rows in which this number is lowest, and for those in which it is highest. */
static void add_leads_at_ends(Split *split, const Column *number) {
    const Sample *sample = split->task->sample;
    Ranked *ranked = ARENA_ARRAY(sample->arena, Ranked, sample->count);
    for (size_t row = 0; row < sample->count; row++) ranked[row] = (Ranked){number->values[row], row};
    qsort(ranked, sample->count, sizeof *ranked, by_value);
    size_t length = FEWEST_IN_A_STRETCH + 2 * sample->numbers.count;
    if (length > sample->count / 2) length = sample->count / 2;
    for (size_t end = 0; end < 2; end++) {
        Indices rows = {0};
        for (size_t i = 0; i < length; i++)
            ARRAY_PUSH(sample->arena, &rows, ranked[end ? sample->count - 1 - i : i].row);
        add_lead(split, solve_rows(sample, split->task->goal, &rows, LEVEL_LINEAR, split->task->limit));
    }
}

static Expr *solve_side(const Split *split, const Indices *rows, Level level, Cost limit) {
    Expr *best = NULL;
    for (size_t k = 0; k < split->leads.count; k++) {
        const Lead *lead = &split->leads.items[k];
        size_t i = 0;
        while (i < rows->count && lead->fits[rows->items[i]]) i++;
        if (i == rows->count && expr_cost(lead->rule) < limit) best = lead->rule, limit = expr_cost(best);
    }
    Expr *own = solve_rows(split->task->sample, split->task->goal, rows, level, limit);
    return own ? own : best;
}

static void offer_sides(Task *task, Expr *condition, Expr *then, Expr *otherwise) {
    Arena *arena = task->sample->arena;
    if (!then || !otherwise) return;
    task_offer(task, expr_call_on_two(arena, BUILTIN_MAX, then, otherwise));
    task_offer(task, expr_call_on_two(arena, BUILTIN_MIN, then, otherwise));
    task_offer(task, expr_if(arena, condition, then, otherwise));
}

static Cost allowance(const Task *task, const Condition *condition, const Expr *other_side) {
    return task_allowance(task, COST_OF_NODE + expr_cost(condition->expr) +
                                    (other_side ? expr_cost(other_side) : COST_OF_NODE));
}

/* The condition with the most rows on a side that has a rule. */
typedef struct Peel {
    const Condition *condition;
    size_t side;
    Expr *rule;
} Peel;

static void try_condition(const Split *split, const Condition *condition, Level level, Peel *peel) {
    Task *task = split->task;
    Expr *rules[2] = {NULL, NULL};
    for (size_t side = 0; side < 2; side++) {
        const size_t rows = condition->sides[side].count;
        const bool may_peel = peel && rows * SMALLEST_SHARE >= task->sample->count &&
                              (!peel->rule || rows > peel->condition->sides[peel->side].count);
        if (side == 1 && !rules[0] && !may_peel) return;
        rules[side] = solve_side(split, &condition->sides[side], level, allowance(task, condition, rules[0]));
        if (rules[side] && may_peel) *peel = (Peel){condition, side, rules[side]};
    }
    offer_sides(task, condition->expr, rules[1], rules[0]);
}

/* The goal is itself a yes or no. */
static void try_as_answers(const Split *split) {
    Task *task = split->task;
    Arena *arena = task->sample->arena;
    for (size_t i = 0; i < split->conditions.count && task->goal->variety == 2; i++) {
        Expr *expr = split->conditions.items[i].expr;
        task_offer(task, expr);
        task_offer(task, expr_not(arena, expr));
    }
}

void find_cases(Task *task) {
    Sample *sample = task->sample;
    if (sample->depth >= DEEPEST_SPLIT || (task->goal->variety > 2 && !task_wants(task, 9))) return;
    Split split = {task, conditions_usual(sample), {0}};
    const Exprs misses = sample->search->near_misses;
    for (size_t i = 0; task->is_target && i < misses.count && i < MOST_NEAR_MISSES; i++)
        add_lead(&split, misses.items[i ? misses.count - i : 0]);
    const Columns subjects = conditions_subjects(sample);
    for (size_t i = 0; i < subjects.count && i < MOST_SORTED; i++)
        if (subjects.items[i]->variety > 3) add_leads_at_ends(&split, subjects.items[i]);
    try_as_answers(&split);
    Peel peel = {0};
    for (size_t i = 0; i < split.conditions.count; i++)
        try_condition(&split, &split.conditions.items[i], LEVEL_LINEAR, &peel);
    for (size_t i = 0;
         i < split.conditions.count && i < MOST_SEARCHED && sample->depth == 0 && task_wants(task, 16); i++)
        try_condition(&split, &split.conditions.items[i], LEVEL_ARITHMETIC, &peel);
    /* A chain of cases over a few rows is a table in disguise. */
    if (!peel.rule || !task_wants(task, 11) || (sample->count <= FEW_ROWS && task->goal->variety > 3)) return;
    Expr *rest = solve_side(&split, &peel.condition->sides[!peel.side], LEVEL_ALL,
                            allowance(task, peel.condition, peel.rule));
    offer_sides(task, peel.condition->expr, peel.side ? peel.rule : rest, peel.side ? rest : peel.rule);
}
