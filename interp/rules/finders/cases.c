/* The goal has one rule on each side of a condition: `if row = 3 then 6 else 7`. This is how a decision tree
 * is learnt. If no condition has a rule on both sides, the largest side that has one becomes the first case,
 * and the rest of the rows are solved anew. */
#include "rules/data/conditions.h"
#include "rules/finders/finders.h"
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

/* A rule that is right in some rows. Those that it misses suggest conditions. */
typedef struct PartialRule {
    Expr *rule;
    bool *fits; /* by row */
} PartialRule;

typedef struct CaseSplit {
    Problem *problem;
    Conditions conditions;
    ARRAY(PartialRule) partials;
} CaseSplit;

static void add_partial(CaseSplit *split, Expr *rule) {
    Dataset *data = split->problem->data;
    for (size_t i = 0; rule && i < split->partials.count; i++)
        if (expr_equal(split->partials.items[i].rule, rule)) return;
    if (!rule || expr_cost(rule) >= split->problem->limit || !problem_wants(split->problem, 1)) return;
    const PartialRule partial = {rule, ARENA_ARRAY(data->arena, bool, data->count)};
    Indices missed = {0};
    for (size_t row = 0; row < data->count; row++) {
        partial.fits[row] = dataset_row_fits(data, row, rule, split->problem->goal);
        if (!partial.fits[row]) ARRAY_PUSH(data->arena, &missed, row);
    }
    if (missed.count == 0) return;
    ARRAY_PUSH(data->arena, &split->partials, partial);
    const Columns subjects = conditions_subjects(data);
    for (size_t i = 0; i < subjects.count && i < MOST_SORTED; i++)
        conditions_add_apart(data, &split->conditions, subjects.items[i], &missed);
    const Column *own = subjects.count > 1 ? column_of_expr(data, rule) : NULL;
    if (own && own->residues) conditions_add_apart(data, &split->conditions, own, &missed);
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
static void add_leads_at_ends(CaseSplit *split, const Column *number) {
    const Dataset *data = split->problem->data;
    Ranked *ranked = ARENA_ARRAY(data->arena, Ranked, data->count);
    for (size_t row = 0; row < data->count; row++) ranked[row] = (Ranked){number->values[row], row};
    qsort(ranked, data->count, sizeof *ranked, by_value);
    size_t length = FEWEST_IN_A_STRETCH + 2 * data->numbers.count;
    if (length > data->count / 2) length = data->count / 2;
    for (size_t end = 0; end < 2; end++) {
        Indices rows = {0};
        for (size_t i = 0; i < length; i++)
            ARRAY_PUSH(data->arena, &rows, ranked[end ? data->count - 1 - i : i].row);
        add_partial(split, solve_rows(data, split->problem->goal, &rows, TIER_LINEAR, split->problem->limit));
    }
}

static Expr *solve_side(const CaseSplit *split, const Indices *rows, Tier tier, Cost limit) {
    Expr *best = NULL;
    for (size_t k = 0; k < split->partials.count; k++) {
        const PartialRule *partial = &split->partials.items[k];
        size_t i = 0;
        while (i < rows->count && partial->fits[rows->items[i]]) i++;
        if (i == rows->count && expr_cost(partial->rule) < limit)
            best = partial->rule, limit = expr_cost(best);
    }
    Expr *own = solve_rows(split->problem->data, split->problem->goal, rows, tier, limit);
    return own ? own : best;
}

static void offer_sides(Problem *problem, Expr *condition, Expr *then, Expr *otherwise) {
    problem_offer_formulas(problem, "max(y, z), min(y, z), if x then y else z",
                           (Blanks){condition, then, .z = otherwise});
}

static Cost allowance(const Problem *problem, const Condition *condition, const Expr *other_side) {
    return problem_allowance(problem, COST_OF_NODE + expr_cost(condition->expr) +
                                          (other_side ? expr_cost(other_side) : COST_OF_NODE));
}

/* The largest side so far that has a rule. */
typedef struct FirstCase {
    const Condition *condition;
    size_t side;
    Expr *rule;
} FirstCase;

static void try_condition(const CaseSplit *split, const Condition *condition, Tier tier, FirstCase *first) {
    Problem *problem = split->problem;
    Expr *rules[2] = {NULL, NULL};
    for (size_t side = 0; side < 2; side++) {
        const size_t rows = condition->sides[side].count;
        const bool may_be_first = first && rows * SMALLEST_SHARE >= problem->data->count &&
                                  (!first->rule || rows > first->condition->sides[first->side].count);
        if (side == 1 && !rules[0] && !may_be_first) return;
        rules[side] =
            solve_side(split, &condition->sides[side], tier, allowance(problem, condition, rules[0]));
        if (rules[side] && may_be_first) *first = (FirstCase){condition, side, rules[side]};
    }
    offer_sides(problem, condition->expr, rules[1], rules[0]);
}

/* The goal is itself a yes or no. */
static void try_as_answers(const CaseSplit *split) {
    Problem *problem = split->problem;
    Arena *arena = problem->data->arena;
    for (size_t i = 0; i < split->conditions.count && problem->goal->distinct == 2; i++) {
        Expr *expr = split->conditions.items[i].expr;
        problem_offer(problem, expr);
        problem_offer(problem, expr_not(arena, expr));
    }
}

void find_cases(Problem *problem) {
    Dataset *data = problem->data;
    if (data->depth >= DEEPEST_SPLIT || (problem->goal->distinct > 2 && !problem_wants(problem, 9))) return;
    CaseSplit split = {problem, conditions_usual(data), {0}};
    const Exprs misses = data->search->near_misses;
    for (size_t i = 0; problem->is_target && i < misses.count && i < MOST_NEAR_MISSES; i++)
        add_partial(&split, misses.items[i ? misses.count - i : 0]);
    const Columns subjects = conditions_subjects(data);
    for (size_t i = 0; i < subjects.count && i < MOST_SORTED; i++)
        if (subjects.items[i]->distinct > 3) add_leads_at_ends(&split, subjects.items[i]);
    try_as_answers(&split);
    FirstCase first = {0};
    for (size_t i = 0; i < split.conditions.count; i++)
        try_condition(&split, &split.conditions.items[i], TIER_LINEAR, &first);
    for (size_t i = 0;
         i < split.conditions.count && i < MOST_SEARCHED && data->depth == 0 && problem_wants(problem, 16);
         i++)
        try_condition(&split, &split.conditions.items[i], TIER_ARITHMETIC, &first);
    /* A chain of cases over a few rows is a table in disguise. */
    if (!first.rule || !problem_wants(problem, 11) ||
        (data->count <= FEW_ROWS && problem->goal->distinct > 3))
        return;
    Expr *rest = solve_side(&split, &first.condition->sides[!first.side], TIER_ALL,
                            allowance(problem, first.condition, first.rule));
    offer_sides(problem, first.condition->expr, first.side ? first.rule : rest,
                first.side ? rest : first.rule);
}
