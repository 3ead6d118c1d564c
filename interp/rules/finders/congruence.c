/* The goal is a remainder of a sum, `(70a + 21b + 15c) mod 105`, or that on top of another rule,
 * `4n + (3a + 2b) mod 4`. congruence_fit gives the modulus and the weights. This file chooses the columns to
 * fit, and the way to write the remainder. */
#include "rules/finders/finders.h"
#include "value/number.h"

enum {
    MOST_COLUMNS = 64,
    MOST_THINNED = 16,
    MOST_SINGLES = 24,
    MOST_AGGREGATES = 12,
    MOST_STARTS = 40,
    LARGEST_FACTOR = 400,
    MOST_MODULI = 8
};

/* The cheapest sum that leaves the same remainder as sign * (goal - start). */
static Expr *sum_for(const Problem *problem, LinearFit fit, int64_t sign, int64_t start) {
    Arena *arena = problem->data->arena;
    fit.constant = number_subtract(arena, fit.constant, value_small(start));
    return write_sum(problem->data, fit_scaled(arena, fit, value_small(sign)));
}

static Expr *remainder_from(Problem *problem, LinearFit fit, int64_t sign, int64_t start) {
    Expr *sum = sum_for(problem, fit, sign, start);
    return sum ? expr_with(problem->data->arena, sum, OPERATOR_MOD, fit.modulus) : NULL;
}

/* The start at which the sum needs no constant: the nearest below `limit`, or with a sign of -1 above it. */
static int64_t bare_start(LinearFit fit, int64_t sign, int64_t limit) {
    if (fit.constant.kind != VALUE_SMALL) return limit;
    return limit - sign * small_mod(sign * (limit - fit.constant.small), fit.modulus);
}

/* The goal has no more values than the modulus, so it is start + remainder, or start - remainder. */
static void offer_bounded(Problem *problem, LinearFit fit) {
    Arena *arena = problem->data->arena;
    const int64_t modulus = fit.modulus;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        const int64_t near = sign > 0 ? problem->goal->low : problem->goal->high;
        const int64_t far = sign > 0 ? problem->goal->high : problem->goal->low;
        const int64_t starts[] = {0, sign > 0 ? 1 : modulus, near, bare_start(fit, sign, near)};
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            const int64_t start = starts[i];
            if (sign * (near - start) < 0 || sign * (far - start) >= modulus ||
                (i > 1 && start == starts[i - 1]))
                continue;
            Expr *rest = remainder_from(problem, fit, sign, start);
            if (rest)
                problem_offer(problem, linear_write(arena, linear_of_one(arena, value_small(sign), rest,
                                                                         value_small(start))));
        }
    }
    /* Casting out nines. */
    bool casts_out = modulus == 9 && problem->goal->low >= 0;
    for (size_t k = 0; casts_out && k < fit.columns.count; k++)
        casts_out = value_is(number_mod(arena, fit.weights[k], value_small(modulus)), 1);
    Expr *sum = casts_out ? sum_for(problem, fit, 1, 0) : NULL;
    if (sum) problem_offer(problem, expr_call_on(arena, BUILTIN_DIGIT_ROOT, sum));
}

/* Whether (goal - start) div modulus is a plain sum. */
static bool quotient_is_linear(Problem *problem, LinearFit fit, Columns columns, int64_t start) {
    const Dataset *data = problem->data;
    const ArenaMark mark = arena_mark(data->arena);
    const Column *quotient = column_with(data, column_with(data, problem->goal, OPERATOR_SUBTRACT, start),
                                         OPERATOR_DIV, fit.modulus);
    const bool linear = linear_fit(data, quotient, columns, &(LinearFit){0});
    arena_release(data->arena, mark);
    return linear;
}

/* The goal ranges more widely than the modulus: it is a remainder plus a sum. */
static bool offer_on_linear(Problem *problem, LinearFit fit) {
    const Dataset *data = problem->data;
    const int64_t modulus = fit.modulus;
    const Columns plain = dataset_plain(data);
    size_t found = 0;
    for (int64_t i = -1; i < modulus && i < MOST_STARTS && found < 3; i++) {
        const int64_t start = i < 0 ? bare_start(fit, 1, 0) : i % 2 ? (i + 1) / 2 : -i / 2;
        if (!quotient_is_linear(problem, fit, plain, start)) continue;
        problem_offer(problem, linear_rule_with(data, problem->goal, remainder_from(problem, fit, 1, start)));
        problem_offer(problem,
                      linear_rule_with(data, problem->goal, remainder_from(problem, fit, -1, start - 1)));
        found++;
    }
    return found > 0;
}

static Expr *without_shift(Expr *expr) {
    if (!expr_is_operator(expr, OPERATOR_ADD) && !expr_is_operator(expr, OPERATOR_SUBTRACT)) return expr;
    return expr->parts.items[expr->parts.items[0]->kind == EXPR_CONSTANT];
}

/* What the sum leaves of the goal is a multiple of the modulus, and may be a rounded quotient. */
static void offer_on_rounding(Problem *problem, LinearFit fit) {
    Dataset *data = problem->data;
    Expr *sum = sum_for(problem, fit, 1, 0);
    const Column *part = column_of_expr(data, sum);
    const Column *rest = column_combined(data, problem->goal, OPERATOR_SUBTRACT, part);
    rest = column_with(data, rest, OPERATOR_DIV, fit.modulus);
    if (!rest) return;
    Problem quotient = {.data = data, .goal = rest, .limit = problem_allowance(problem, 2 * COST_OF_NODE)};
    find_rounding(&quotient);
    if (quotient.best)
        problem_offer(problem, linear_rule_with(data, problem->goal, without_shift(quotient.best)));
}

/* Leaves out, from the last to the first, each column that the modulus can do without. */
static LinearFit thinned_out(const Problem *problem, LinearFit fit, int64_t enough) {
    const Dataset *data = problem->data;
    for (size_t k = fit.columns.count;
         k-- > 0 && fit.columns.count > 1 && fit.columns.count <= MOST_THINNED;) {
        const Columns fewer = columns_without(data->arena, fit.columns, k);
        LinearFit other;
        if (!congruence_fit(data, problem->goal, fewer, &other) || other.modulus < enough) continue;
        fit = other;
    }
    return fit;
}

/* What holds under a modulus holds under its factors, of which one may give a shorter rule. */
static void offer_for_factors(Problem *problem, LinearFit fit, int64_t span) {
    const int64_t modulus = fit.modulus;
    size_t tried = 0;
    for (int64_t factor = 1; factor <= LARGEST_FACTOR && modulus / factor >= span && tried < MOST_MODULI;
         factor++) {
        if (modulus % factor != 0) continue;
        tried++;
        fit.modulus = modulus / factor;
        offer_bounded(problem, fit);
    }
}

static void try_columns(Problem *problem, Columns columns, bool may_add_multiples) {
    const Column *goal = problem->goal;
    LinearFit fit;
    if (columns.count == 0 || columns.count > MOST_COLUMNS || !problem_wants(problem, 3) ||
        !congruence_fit(problem->data, goal, columns, &fit))
        return;
    const Expr *before = problem->best;
    const int64_t span = goal->has_oversized ? INT64_MAX : goal->high - goal->low + 1;
    if (fit.modulus >= span) {
        offer_for_factors(problem, fit, span);
        fit = thinned_out(problem, fit, span);
        if (fit.columns.count < columns.count) offer_for_factors(problem, fit, span);
    } else if (may_add_multiples && problem_wants(problem, 7) && !offer_on_linear(problem, fit)) {
        offer_on_rounding(problem, fit);
        return;
    }
    if (may_add_multiples && problem->best != before && problem->data->count > 2 * expr_size(problem->best))
        problem->conclusive = problem->best;
}

void offer_congruence(Problem *problem, Columns columns) {
    try_columns(problem, columns, false);
}

static void try_with(Problem *problem, Columns numbers, const Column *extra) {
    if (extra && extra->integers && extra->distinct > 1)
        try_columns(problem, columns_with(problem->data->arena, numbers, extra), false);
}

/* Calendars and the like add a quotient before they take the remainder: (y + y div 4) mod 7. */
static void try_with_quotients(Problem *problem, Columns numbers) {
    Dataset *data = problem->data;
    const Integers divisors = data->search->hints.divisors;
    Columns all = numbers;
    for (size_t i = 0; i < numbers.count && numbers.count <= 4; i++) {
        for (size_t k = 0; k < divisors.count && k < 6; k++) {
            if (numbers.items[i]->high - numbers.items[i]->low <= divisors.items[k]) continue;
            const Column *quotient = column_of_expr(
                data, expr_with(data->arena, numbers.items[i]->expr, OPERATOR_DIV, divisors.items[k]));
            if (quotient && quotient->integers) all = columns_with(data->arena, all, quotient);
        }
    }
    if (all.count > numbers.count) try_columns(problem, all, false);
}

static Columns without_items_of(Arena *arena, Columns columns, const Column *list) {
    Columns others = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i]->list != list) ARRAY_PUSH(arena, &others, columns.items[i]);
    return others;
}

void find_congruence(Problem *problem) {
    Dataset *data = problem->data;
    if (!column_is_whole(problem->goal)) return;
    const Columns numbers = columns_of_integers(data->arena, data->numbers);
    const Columns aggregates = dataset_aggregates(data);
    const Columns singles =
        columns_joined(data->arena, numbers, columns_of_integers(data->arena, aggregates));
    for (size_t i = 0; i < singles.count && i < MOST_SINGLES && singles.count > 1; i++)
        if (singles.items[i]->distinct >= problem->goal->distinct)
            try_columns(problem, columns_one(&singles.items[i]), false);
    try_columns(problem, numbers, true);
    for (size_t i = 0;
         i < aggregates.count && i < MOST_AGGREGATES && numbers.count && problem_wants(problem, 6); i++)
        try_with(problem, numbers, aggregates.items[i]);
    const Columns plain = columns_of_integers(data->arena, dataset_plain(data));
    if (plain.count > numbers.count && problem_wants(problem, 5)) try_columns(problem, plain, true);
    if (problem->tier >= TIER_SEARCH && problem_wants(problem, 9)) try_with_quotients(problem, numbers);
    /* One list item by item, and another as a whole. */
    if (problem->best || data->lists.count < 2) return;
    for (size_t i = 0; i < aggregates.count && i < MOST_SINGLES; i++)
        try_with(problem, without_items_of(data->arena, plain, aggregates.items[i]->aggregated),
                 aggregates.items[i]);
}
