/* A congruence holds for the goal times a multiplier that the performer knows, such as the key of a cipher or
 * the weight of a missing figure. The multiplier is undone by its inverse:
 * `[1, 6, 4, ...][place] * (check - sum(...)) mod 11`, `sent * key^99 mod 101`.
 *
 * The multiplier is taken to be a weighted sum of some factors. The goal times each factor is then one more
 * column, and an ordinary fit gives the modulus, the multiplier and the sum together. */
#include "rules/finders/finders.h"

enum {
    MOST_KEYS = 4,
    MOST_KEY_VALUES = 30,
    MOST_COLUMNS = 32,
    MOST_AGGREGATES = 4,
    LARGEST_MODULUS = 1000000,
};

/* A table, unless it would outweigh the sum and there is a formula. NULL if the multiplier has no inverse in
 * some row, or the same one in all. */
static Expr *inverse_of(const Problem *problem, const Column *multiplier, int64_t modulus, const Expr *sum) {
    Dataset *data = problem->data;
    Value *values = ARENA_ARRAY(data->arena, Value, data->count);
    for (size_t row = 0; row < data->count; row++) {
        if (multiplier->distinct == 1 || small_gcd(multiplier->integers[row], modulus) != 1) return NULL;
        values[row] = value_small(small_inverse(multiplier->integers[row], modulus));
    }
    Problem inverse = {data, column_of_values(data, values), TIER_SEARCH,
                       .limit = problem_allowance(problem, expr_cost(sum))};
    find_table(&inverse);
    if (!inverse.best || expr_size(inverse.best) > expr_size(sum)) problem_solve(&inverse);
    const bool is_reduced = inverse.best && expr_is_operator(inverse.best, OPERATOR_MOD) &&
                            expr_is_small(inverse.best->parts.items[1], modulus);
    return is_reduced ? inverse.best->parts.items[0] : inverse.best;
}

static bool is_high_power(const void *unused, const Expr *expr) {
    (void)unused;
    return expr_is_operator(expr, OPERATOR_POWER) && expr->parts.items[1]->kind == EXPR_CONSTANT &&
           !expr_is_small(expr->parts.items[1], 2);
}

/* An inverse such as k^11 is short, but far harder in the head than a table that fits on a card. NULL if it
 * is no high power, or if the table would be long. */
static Expr *table_for_power(const Dataset *data, Expr *inverse, int64_t modulus) {
    const Expr *power = expr_find(inverse, is_high_power, NULL);
    if (!power) return NULL;
    const Column *base = column_of_expr(data, power->parts.items[0]);
    const Column *results = column_of_expr(data, expr_with(data->arena, inverse, OPERATOR_MOD, modulus));
    return base && results ? table_on(data, results, columns_one(&base), MOST_KEY_VALUES) : NULL;
}

/* The goal, where the sum leaves the same remainder as multiplier * (goal - shift). */
static Expr *undone(const Problem *problem, Expr *inverse, Expr *sum, int64_t modulus, int64_t shift) {
    Arena *arena = problem->data->arena;
    const Column *goal = problem->goal;
    const int64_t start = shift == 0 && goal->low >= 0 && goal->high < modulus ? 0 : goal->low;
    /* The performer starts from an answer, if that is all there is to the sum. */
    const bool turned = sum->kind == EXPR_NAME && expr_is_operator(inverse, OPERATOR_POWER);
    Expr *product = expr_operator(arena, OPERATOR_MULTIPLY, turned ? sum : inverse, turned ? inverse : sum);
    product = expr_shifted(arena, product, shift - start);
    return expr_shifted(arena, expr_with(arena, product, OPERATOR_MOD, modulus), start);
}

/* What to multiply both sides by: the number that makes the sum cheapest, of those that turn one of its
 * weights into 1 or -1. */
static int64_t best_scale(const Dataset *data, LinearFit sum) {
    int64_t best = 1;
    Expr *cheapest = write_sum(data, sum);
    for (size_t i = 0; i < 2 * sum.columns.count; i++) {
        const int64_t weight = i % 2 ? -sum.weights[i / 2].small : sum.weights[i / 2].small;
        if (small_gcd(weight, sum.modulus) != 1) continue;
        const int64_t scale = small_inverse(weight, sum.modulus);
        Expr *scaled = write_sum(data, fit_scaled(data->arena, sum, value_small(scale)));
        if (expr_cheaper(cheapest, scaled) != cheapest) cheapest = scaled, best = scale;
    }
    return best;
}

/* The first factor has a weight of 1 in the multiplier. */
static void try_factors(Problem *problem, Columns terms, Columns factors, bool is_linear, int64_t shift) {
    Dataset *data = problem->data;
    const Column *goal = column_with(data, problem->goal, OPERATOR_SUBTRACT, shift);
    Columns columns = columns_copy(data->arena, terms);
    for (size_t i = 1; i < factors.count; i++)
        ARRAY_PUSH(data->arena, &columns, column_combined(data, goal, OPERATOR_MULTIPLY, factors.items[i]));
    LinearFit fit;
    if (!problem_wants(problem, 7) ||
        !congruence_fit(data, column_combined(data, goal, OPERATOR_MULTIPLY, factors.items[0]), columns,
                        &fit) ||
        fit.modulus <= goal->high - goal->low || fit.modulus > LARGEST_MODULUS)
        return;
    const Column *multiplier = factors.items[0];
    for (size_t i = 0; i < columns.count; i++) {
        if (fit.weights[i].kind != VALUE_SMALL) return;
        if (i < terms.count) continue;
        const Column *part =
            column_with(data, factors.items[i - terms.count + 1], OPERATOR_MULTIPLY, fit.weights[i].small);
        multiplier = column_combined(data, multiplier, OPERATOR_SUBTRACT, part);
    }
    fit.columns = terms;
    /* A multiplier that is a sum of keys is left as it is, since the steps most likely have it so. */
    const int64_t scale = is_linear ? 1 : best_scale(data, fit);
    multiplier =
        column_with(data, column_with(data, multiplier, OPERATOR_MULTIPLY, scale), OPERATOR_MOD, fit.modulus);
    Expr *sum = write_sum(data, fit_scaled(data->arena, fit, value_small(scale)));
    Expr *inverse = sum ? inverse_of(problem, multiplier, fit.modulus, sum) : NULL;
    if (!inverse) return;
    Expr *table = table_for_power(data, inverse, fit.modulus);
    Expr *rule = undone(problem, table ? table : inverse, sum, fit.modulus, shift);
    /* Any other may have a formula that only a later finder knows, such as 2^k. */
    if (problem_offer(problem, rule) && (is_linear || table)) problem->conclusive = rule;
}

/* Factors whose sums are all the functions of the key: whether it has each of its values. */
static Columns indicators_of(const Dataset *data, const Column *key) {
    const Values values = column_values(data, key, NULL, MOST_KEY_VALUES);
    Columns indicators = {0};
    for (size_t i = 0; i < values.count; i++)
        ARRAY_PUSH(data->arena, &indicators, column_with(data, key, OPERATOR_EQUAL, values.items[i].small));
    return indicators;
}

/* Letters are counted from 1, but may be multiplied from 0. */
static void try_shifts(Problem *problem, Columns terms, Columns factors, bool is_linear) {
    if (factors.count == 0 || problem_is_settled(problem)) return;
    try_factors(problem, terms, factors, is_linear, 0);
    if (problem->goal->low == 1) try_factors(problem, terms, factors, is_linear, 1);
}

/* First a multiplier that is a sum of the keys and a constant, and then any function of one key. */
static void try_terms(Problem *problem, Columns terms, Columns keys) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    if (terms.count > MOST_COLUMNS) return;
    for (size_t i = 0; i < keys.count; i++) {
        const Columns others = columns_without(arena, keys, i);
        const Columns first = columns_with(arena, columns_one(&keys.items[i]), column_constant(data, 1));
        try_shifts(problem, terms, columns_joined(arena, first, others), true);
    }
    for (size_t i = 0; i < keys.count; i++)
        if (keys.items[i]->distinct <= MOST_KEY_VALUES)
            try_shifts(problem, terms, indicators_of(data, keys.items[i]), false);
}

static bool is_modest(const Column *column) {
    return column_fits_words(column) && column->low > -LARGEST_MODULUS && column->high < LARGEST_MODULUS;
}

void find_by_multiplier(Problem *problem) {
    Dataset *data = problem->data;
    Arena *arena = data->arena;
    const Hints *hints = &data->search->hints;
    if (data->depth > 0 || !is_modest(problem->goal) || (!hints->divisors.count && !hints->has_other_moduli))
        return;
    const Columns numbers = columns_of_integers(arena, data->numbers);
    const Columns aggregates = columns_of_integers(arena, dataset_aggregates(data));
    const Columns keys = columns_at_most(
        columns_where(arena, columns_joined(arena, numbers, columns_at_most(aggregates, 1)), is_modest),
        MOST_KEYS);
    for (size_t i = 0; i < aggregates.count && i < MOST_AGGREGATES; i++)
        try_terms(problem, columns_with(arena, numbers, aggregates.items[i]), keys);
    try_terms(problem, columns_of_integers(arena, dataset_plain(data)), keys);
}
