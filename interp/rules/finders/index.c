/* The goal is picked from a list, known or constant, and its place there has a rule: `row[6 - a - b]`,
 * `["clubs", "hearts", "spades"][r mod 3 + 1]`. */
#include "rules/finders/finders.h"

#include <stdlib.h>

enum { MOST_OPTIONS = 64 };

static void try_list(Problem *problem, Expr *list) {
    Dataset *data = problem->data;
    const Cost limit = problem_allowance(problem, expr_cost(list) + COST_OF_NODE);
    const Column *options = limit > COST_OF_NODE ? column_of_expr(data, list) : NULL;
    if (!options) return;
    Expr *place = solve_goal(data, column_applied(data, BUILTIN_POSITION, problem->goal, options),
                             TIER_ARITHMETIC, limit);
    if (place) problem_offer(problem, expr_item(data->arena, list, place));
}

static int by_order(const void *a, const void *b) {
    return value_order(*(const Value *)a, *(const Value *)b);
}

/* Texts in the script's order, and anything else from the smallest up. */
static Values options_in_order(const Problem *problem) {
    const Dataset *data = problem->data;
    const Values seen = column_values(data, problem->goal, NULL, MOST_OPTIONS);
    const Values ordered = column_texts(data, problem->goal);
    if (ordered.count >= seen.count && seen.items[0].kind == VALUE_TEXT) return ordered;
    qsort(seen.items, seen.count, sizeof(Value), by_order);
    return seen;
}

/* The goal is the place of the one item that stands out: position(1, [sum(grid[i]) mod 2 for i in 1..4]). */
void find_odd_one_out(Problem *problem) {
    Dataset *data = problem->data;
    Arena *arena = data->arena;
    const Column *goal = problem->goal;
    if (data->in_loop || data->lists.count == 0 || !column_fits_words(goal) || goal->low < 1 ||
        goal->high > MOST_OPTIONS)
        return;
    Value *marks = ARENA_ARRAY(arena, Value, data->count);
    for (size_t row = 0; row < data->count; row++) {
        Value *items = ARENA_ARRAY(arena, Value, (size_t)goal->high);
        for (int64_t place = 1; place <= goal->high; place++)
            items[place - 1] = value_small(place == goal->integers[row]);
        marks[row] = value_list(arena, items, (size_t)goal->high);
    }
    Problem marking = {.data = data,
                       .goal = column_of_values(data, marks),
                       .limit = problem_allowance(problem, 2 * COST_OF_NODE)};
    offer_loop(&marking, formula(data, "1..b", (Blanks){.b = goal->high}), true, TIER_SEARCH);
    problem_offer_formulas(problem, "position(1, x)", (Blanks){.x = marking.best});
}

void find_index(Problem *problem) {
    const Dataset *data = problem->data;
    const Column *goal = problem->goal;
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS; i++)
        try_list(problem, data->lists.items[i]->expr);
    /* The script's own order of its texts is no coincidence, however few the rows. */
    const bool is_credible = 2 * goal->distinct <= data->count || goal->values[0].kind == VALUE_TEXT;
    if (goal->distinct > MOST_OPTIONS || !is_credible || column_has_no_gaps(goal)) return;
    const Values options = options_in_order(problem);
    const Value list = value_list(data->arena, options.items, options.count);
    if (!value_is_fault(list)) try_list(problem, expr_value(data->arena, list));
}
