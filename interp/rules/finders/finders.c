/* The finders, and the order in which they try a goal. */
#include "rules/finders/finders.h"

typedef struct Finder {
    void (*find)(Problem *problem);
    Tier tier;
    unsigned smallest; /* it is not worth running to beat a rule of this size */
    bool is_slow;      /* nor to beat a rule that settles the problem */
} Finder;

static const Finder FINDERS[] = {
    {find_known, TIER_LINEAR, 0, false},
    {find_linear, TIER_LINEAR, 1, false},
    {find_mixed_radix, TIER_ARITHMETIC, 2, false},
    {find_rounding, TIER_ARITHMETIC, 3, false},
    {find_congruence, TIER_ARITHMETIC, 3, false},
    {find_equation, TIER_ARITHMETIC, 3, false},
    {find_varying_radix, TIER_ARITHMETIC, 3, false},
    {find_varying_modulus, TIER_ARITHMETIC, 4, false},
    {find_list, TIER_ARITHMETIC, 1, false},
    {find_open_exponent, TIER_SEARCH, 3, false},
    {find_modular_power, TIER_SEARCH, 5, true},
    {find_index, TIER_SEARCH, 4, true},
    {find_table, TIER_SEARCH, 5, true},
    {find_by_counting, TIER_SEARCH, 10, true},
    {find_by_enumeration, TIER_SEARCH, 3, false},
    {find_by_multiplier, TIER_ALL, 9, true},
    {find_by_syndrome, TIER_ALL, 20, true},
    {find_by_open_choices, TIER_ALL, 9, true},
    {find_odd_one_out, TIER_ALL, 12, true},
    {find_by_intermediates, TIER_ALL, 7, true},
    {find_by_key, TIER_ALL, 10, true},
    {find_by_digits, TIER_ALL, 6, true},
    {find_cases, TIER_ALL, 4, true},
    {find_residual, TIER_ALL, 9, true},
    {find_by_deep_enumeration, TIER_ALL, 10, true},
};

void problem_solve(Problem *problem) {
    for (size_t i = 0; i < COUNT_OF(FINDERS); i++) {
        const Finder *finder = &FINDERS[i];
        if (finder->is_slow && problem_is_settled(problem)) continue;
        if (finder->tier <= problem->tier && problem->limit > cost_of_size(finder->smallest) &&
            problem_wants(problem, 1))
            finder->find(problem);
    }
}

Expr *solve_goal(Dataset *data, const Column *goal, Tier tier, Cost limit) {
    if (!goal) return NULL;
    Problem problem = {.data = data, .goal = goal, .tier = tier, .limit = limit};
    problem_solve(&problem);
    return problem.best;
}

Expr *solve_rows(const Dataset *data, const Column *goal, const Indices *rows, Tier tier, Cost limit) {
    if (rows->count == 0 || limit <= COST_OF_NODE || fuel_is_out(&data->search->fuel)) return NULL;
    Arena arena = {0};
    Dataset *part = dataset_of_rows(&arena, data, rows);
    Expr *rule = solve_goal(part, column_of_rows(part, goal, rows), tier, limit);
    if (rule) rule = expr_copy(data->arena, rule);
    arena_free(&arena);
    return rule;
}
