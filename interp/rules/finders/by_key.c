/* For each value of a key the goal has a rule. Where those differ only in their constants, the constants are
 * looked up: `[4, 11, 29, 76][k] * x`. Otherwise each value is a case. */
#include "rules/finders/finders.h"

enum { MOST_KEYS = 4, MOST_GROUPS = 24, FEWEST_IN_A_GROUP = 5, SIZE_STILL_SEARCHED = 11 };

/* if k = 1 then ... else if k = 2 then ... else ... */
static Expr *as_cases(const Dataset *data, Expr *const *rules, Indices rows, const Column *key) {
    Expr *cases = rules[rows.count - 1];
    for (size_t i = rows.count - 1; i-- > 0;) {
        Expr *test = expr_operator(data->arena, OPERATOR_EQUAL, key->expr,
                                   expr_value(data->arena, key->values[rows.items[i]]));
        cases = expr_if(data->arena, test, rules[i], cases);
    }
    return cases;
}

static void try_keys(Problem *problem, Columns keys) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    const size_t *firsts = dataset_groups(arena, data, keys);
    Indices *groups = ARENA_ARRAY(arena, Indices, data->count);
    Indices leading = {0};
    for (size_t row = 0; row < data->count; row++) {
        if (firsts[row] == row) ARRAY_PUSH(arena, &leading, row);
        ARRAY_PUSH(arena, &groups[firsts[row]], row);
    }
    if (leading.count < 3 || leading.count > MOST_GROUPS || !problem_wants(problem, leading.count + 4))
        return;
    for (size_t i = 0; i < leading.count; i++)
        if (groups[leading.items[i]].count < FEWEST_IN_A_GROUP) return;
    Expr **rules = ARENA_ARRAY(arena, Expr *, leading.count);
    Dataset *with_squares = dataset_copy(data);
    for (size_t i = 0; i < data->numbers.count && i < MOST_KEYS; i++)
        dataset_add_known(with_squares, expr_with(arena, data->numbers.items[i]->expr, OPERATOR_POWER, 2));
    const Cost limit = problem_allowance(problem, leading.count * COST_OF_NODE);
    for (size_t i = 0; i < leading.count; i++) {
        const Indices *rows = &groups[leading.items[i]];
        /* A sum comes first, since sums can be merged whatever their weights. */
        rules[i] = solve_rows(with_squares, problem->goal, rows, TIER_LINEAR, limit);
        if (!rules[i]) rules[i] = solve_rows(data, problem->goal, rows, TIER_ARITHMETIC, limit);
        if (!rules[i]) return;
    }
    Expr *rule = write_rules_by_key(data, rules, leading, keys);
    if (!rule) {
        if (keys.count == 1) problem_offer(problem, as_cases(data, rules, leading, keys.items[0]));
        return;
    }
    /* The constants may follow a formula, such as 2^k + 1. A penalty keeps the slowest finders looking for
     * it. */
    const Cost cost = expr_cost(rule) + 3 * COST_OF_NODE;
    problem_offer_at(problem, rule,
                     cost > cost_of_size(SIZE_STILL_SEARCHED) ? cost : cost_of_size(SIZE_STILL_SEARCHED));
}

void find_by_key(Problem *problem) {
    const Dataset *data = problem->data;
    if (data->depth > 0 || data->knowns.count < 2) return;
    for (size_t i = 0; i < data->knowns.count && i < MOST_KEYS; i++)
        if (data->knowns.items[i]->distinct <= MOST_GROUPS)
            try_keys(problem, columns_one(&data->knowns.items[i]));
    const Columns open = dataset_open_choices(data);
    if (open.count > 1 && open.count < data->knowns.count) try_keys(problem, open);
}
