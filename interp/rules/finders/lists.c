/* The goal is a list: a known list rearranged, a run, the digits of a number, one rule for all items, or a
 * rule for each. */
#include "rules/finders/finders.h"
#include "value/number.h"

enum { LONGEST_ITEM_BY_ITEM = 400, LARGEST_BASE = 60 };

static void try_rearranging(Problem *problem, Expr *list) {
    const Dataset *data = problem->data;
    problem_offer_formulas(problem, "reverse(x), sort(x), reverse(sort(x))", (Blanks){.x = list});
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS; i++)
        problem_offer_formulas(problem, "x[y], x + y", (Blanks){list, .y = data->lists.items[i]->expr});
    for (size_t i = 0; i < data->numbers.count && i < MOST_LISTS; i++)
        problem_offer_formulas(problem, "without(x, y), x[y], x[1..y], x[y..length(x)]",
                               (Blanks){list, .y = data->numbers.items[i]->expr});
}

static bool are_digits_in(const Problem *problem, const Column *base) {
    for (size_t i = 0; base && i < problem->data->count; i++) {
        const List *list = problem->goal->values[i].list;
        for (size_t k = 0; k < list->count; k++)
            if (value_order(list->items[k], base->values[i]) >= 0) return false;
    }
    return base != NULL;
}

static Expr *length_rule(const Problem *problem) {
    return solve_goal(problem->data, column_applied(problem->data, BUILTIN_LENGTH, problem->goal, NULL),
                      TIER_ARITHMETIC, problem->limit);
}

static void try_digits(Problem *problem, Expr *base, Tier tier) {
    Dataset *data = problem->data;
    const Column *bases = problem_wants(problem, 2) ? column_of_expr(data, base) : NULL;
    for (int reversed = 0; reversed < (tier > TIER_ARITHMETIC ? 1 : 2) && are_digits_in(problem, bases);
         reversed++) {
        const Column *digits =
            reversed ? column_applied(data, BUILTIN_REVERSE, problem->goal, NULL) : problem->goal;
        Expr *number = solve_goal(data, column_applied(data, BUILTIN_NUMBER, digits, bases), tier,
                                  problem_allowance(problem, COST_OF_NODE));
        /* A table of lists is plainer than a table of numbers to be spelt out. */
        if (!number || expr_is_builtin(number, BUILTIN_LOOKUP)) continue;
        problem_offer_formulas(
            problem, reversed ? "reverse(digits(x, y)), reverse(padded(x, z))" : "digits(x, y), padded(x, z)",
            (Blanks){number, base, .z = expr_is_small(base, 10) ? length_rule(problem) : NULL});
    }
}

static void try_on_whole_items(Problem *problem, Tier tier) {
    const Dataset *data = problem->data;
    const Contents contents = column_contents(data, problem->goal);
    const int64_t low = contents.low;
    const int64_t high = contents.high;
    if (!contents.fit_words || low < 0 || low > high) return;
    /* The goal may hold the places of the yeses or the noes, or what a list leaves out. */
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS && high <= LONGEST_ITEM_BY_ITEM; i++)
        problem_offer_formulas(problem,
                               "[i for i in a..b where x[i + m]], [i for i in a..b where not x[i + m]],"
                               "[i for i in a..b where i not in x]",
                               (Blanks){data->lists.items[i]->expr, .a = low, .b = high, .m = 1 - low});
    try_digits(problem, expr_small(data->arena, 10), tier);
    if (tier > TIER_ARITHMETIC) return;
    if (low == 0 && high > 0 && high != 9 && high < LARGEST_BASE)
        try_digits(problem, expr_small(data->arena, high + 1), tier);
    for (size_t i = 0; i < data->numbers.count && i < MOST_LISTS; i++)
        for (int64_t shift = 0; shift <= 1; shift++)
            try_digits(problem, expr_shifted(data->arena, data->numbers.items[i]->expr, shift), tier);
}

/* The goal counts up in ones, from a first number to a last: 1..r. */
static void try_run(Problem *problem) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    Indices filled = {0};
    for (size_t row = 0; row < data->count; row++) {
        if (!list_is_run(arena, problem->goal->values[row].list)) return;
        if (problem->goal->values[row].list->count > 0) ARRAY_PUSH(arena, &filled, row);
    }
    if (column_contents(data, problem->goal).longest < SHORTEST_RUN) return;
    Dataset *part = dataset_of_rows(arena, data, &filled);
    const Column *runs = column_of_rows(part, problem->goal, &filled);
    Expr *low =
        solve_goal(part, column_applied(part, BUILTIN_FIRST, runs, NULL), TIER_ARITHMETIC, problem->limit);
    Expr *high = low ? solve_goal(part, column_applied(part, BUILTIN_LAST, runs, NULL), TIER_ARITHMETIC,
                                  problem->limit)
                     : NULL;
    Expr *run = high ? expr_operator(arena, OPERATOR_RANGE, low, high) : NULL;
    /* It is plainer than a loop of the same size. */
    if (run) problem_offer_at(problem, run, expr_cost(run) - COST_OF_NODE);
}

static void try_loops(Problem *problem, Tier tier) {
    Dataset *data = problem->data;
    Arena *arena = data->arena;
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS; i++) {
        offer_loop(problem, data->lists.items[i]->expr, false, tier);
        offer_loop(problem, expr_call_on(arena, BUILTIN_REVERSE, data->lists.items[i]->expr), false,
                   TIER_ARITHMETIC);
    }
    Expr *length = length_rule(problem);
    if (length) offer_loop(problem, formula(data, "1..x", (Blanks){.x = length}), true, tier);
}

/* Items at fixed distances, as in a block of a calendar: [total/9 + k for k in [-8, -7, -6, -1, 0, ...]]. */
static void try_pattern(Problem *problem, Expr *const *items, size_t length) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    size_t anchor = 0;
    for (size_t k = 1; k < length; k++)
        if (expr_cost(items[k]) < expr_cost(items[anchor])) anchor = k;
    const Value *first = problem->goal->values[0].list->items;
    Value *distances = ARENA_ARRAY(arena, Value, length);
    for (size_t k = 0; k < length; k++) {
        distances[k] = number_subtract(arena, first[k], first[anchor]);
        if (value_is_fault(distances[k])) return;
    }
    problem_offer_formulas(
        problem, "[x + k for k in y]",
        (Blanks){items[anchor], .y = expr_value(arena, value_list(arena, distances, length))});
}

static void try_item_by_item(Problem *problem, Tier tier) {
    Dataset *data = problem->data;
    const size_t length = column_common_length(data, problem->goal);
    if (length > LONGEST_ITEM_BY_ITEM) return;
    Expr **items = ARENA_ARRAY(data->arena, Expr *, length);
    /* On so few rows a rule for each item is a coincidence, and no easier than the table that it hides. */
    const Cost penalty = data->count <= FEW_ROWS ? 3 * COST_OF_NODE : 0;
    Cost spent = COST_OF_NODE;
    for (size_t k = 0; k < length; k++) {
        const Column *item = column_with(data, problem->goal, OPERATOR_INDEX, (int64_t)k + 1);
        /* Merging may yet make a long list of rules short. */
        items[k] = solve_goal(data, item, tier,
                              problem_allowance(problem, tier > TIER_ARITHMETIC ? spent : COST_OF_NODE));
        if (!items[k]) return;
        spent += expr_cost(items[k]) + (expr_size(items[k]) > 5 ? penalty : 0);
    }
    if (length > 2) try_pattern(problem, items, length);
    problem_offer(problem, write_items_as_one(data, items, length));
    problem_offer_at(problem, expr_compound(data->arena, EXPR_LIST, items, length), spent);
}

void find_list(Problem *problem) {
    Dataset *data = problem->data;
    if (!column_is_list(data, problem->goal)) return;
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS; i++)
        try_rearranging(problem, data->lists.items[i]->expr);
    if (problem_wants(problem, 3)) try_run(problem);
    if (problem_wants(problem, 2)) try_on_whole_items(problem, TIER_ARITHMETIC);
    if (problem_wants(problem, 4) && !data->in_loop) try_loops(problem, TIER_ARITHMETIC);
    try_item_by_item(problem, TIER_ARITHMETIC);
    if (problem->tier < TIER_SEARCH || (problem_is_settled(problem) && !problem_wants(problem, 16)) ||
        !problem_wants(problem, 10))
        return;
    find_table(problem);
    if (data->count > FEW_ROWS) try_on_whole_items(problem, problem->tier);
    if (!data->in_loop) try_loops(problem, TIER_SEARCH);
    try_item_by_item(problem, problem->tier);
}
