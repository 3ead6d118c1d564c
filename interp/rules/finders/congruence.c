/* The goal is a remainder of a sum, `(70a + 21b + 15c) mod 105`, or that on top of another rule,
 * `4n + (3a + 2b) mod 4`. */
#include "rules/data/dataset.h"
#include "rules/data/hints.h"
#include "rules/fit/fit.h"
#include "rules/problem.h"
#include "rules/write/write.h"
#include "value/number.h"

enum {
    MOST_COLUMNS = 64,
    MOST_THINNED = 16,
    MOST_SINGLES = 24,
    MOST_AGGREGATES = 12,
    MOST_STARTS = 40,
    LARGEST_FACTOR = 400,
    MOST_MODULI = 8,
    SMALL_MODULUS = 30
};

typedef struct Remainder {
    Problem *problem;
    Columns columns;
    Congruence congruence;
} Remainder;

/* Which of the weights that leave the same remainder are written. */
typedef enum Style { STYLE_POSITIVE, STYLE_MINUS_ONE, STYLE_NEAREST, STYLE_TOTAL } Style;

static Value styled(Arena *arena, Value weight, int64_t modulus, Style style) {
    if (!number_is_whole(weight)) return weight;
    const int64_t rest = number_mod(arena, weight, value_small(modulus)).small;
    const bool below = rest > 1 && (style == STYLE_NEAREST ? 2 * rest > modulus
                                                           : style == STYLE_MINUS_ONE && rest == modulus - 1);
    return value_small(below ? rest - modulus : rest);
}

/* The cheapest sum that leaves the same remainder as sign * (goal - start). */
static Expr *sum_for(const Remainder *remainder, int64_t sign, int64_t start) {
    const Dataset *data = remainder->problem->data;
    Arena *arena = data->arena;
    const Congruence *congruence = &remainder->congruence;
    const Value constant = number_multiply(
        arena, number_subtract(arena, congruence->constant, value_small(start)), value_small(sign));
    Expr *best = NULL;
    for (Style style = 0; style < STYLE_TOTAL; style++) {
        Columns used = {0};
        Value *weights = ARENA_ARRAY(arena, Value, remainder->columns.count);
        for (size_t k = 0; k < remainder->columns.count; k++) {
            weights[used.count] =
                styled(arena, number_multiply(arena, congruence->weights[k], value_small(sign)),
                       congruence->modulus, style);
            if (!value_is(weights[used.count], 0)) ARRAY_PUSH(arena, &used, remainder->columns.items[k]);
        }
        const Style others[] = {STYLE_POSITIVE, STYLE_NEAREST};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            Expr *sum =
                sum_of_columns(data, used, weights, styled(arena, constant, congruence->modulus, others[i]),
                               congruence->modulus);
            /* Large numbers are added more easily than taken away. */
            const Cost margin = congruence->modulus > SMALL_MODULUS ? COST_OF_NODE : 0;
            if (sum && (!best || expr_cost(sum) + margin < expr_cost(best))) best = sum;
        }
    }
    return best;
}

static Expr *remainder_from(const Remainder *remainder, int64_t sign, int64_t start) {
    Expr *sum = sum_for(remainder, sign, start);
    return sum ? expr_with(remainder->problem->data->arena, sum, OPERATOR_MOD, remainder->congruence.modulus)
               : NULL;
}

/* The start, nearest below `limit` or with a sign of -1 above it, at which the sum needs no constant. */
static int64_t bare_start(const Remainder *remainder, int64_t sign, int64_t limit) {
    const Congruence *congruence = &remainder->congruence;
    if (congruence->constant.kind != VALUE_SMALL) return limit;
    return limit - sign * small_mod(sign * (limit - congruence->constant.small), congruence->modulus);
}

/* The goal lies within one turn of the modulus. */
static void offer_bounded(const Remainder *remainder) {
    Problem *problem = remainder->problem;
    Arena *arena = problem->data->arena;
    const int64_t modulus = remainder->congruence.modulus;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        const int64_t near = sign > 0 ? problem->goal->low : problem->goal->high;
        const int64_t far = sign > 0 ? problem->goal->high : problem->goal->low;
        const int64_t starts[] = {0, sign > 0 ? 1 : modulus, near, bare_start(remainder, sign, near)};
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            const int64_t start = starts[i];
            if (sign * (near - start) < 0 || sign * (far - start) >= modulus ||
                (i > 1 && start == starts[i - 1]))
                continue;
            Expr *rest = remainder_from(remainder, sign, start);
            if (rest)
                problem_offer(problem, linear_write(arena, linear_of_one(arena, value_small(sign), rest,
                                                                         value_small(start))));
        }
    }
    bool casts_out = modulus == 9 && problem->goal->low >= 0;
    for (size_t k = 0; casts_out && k < remainder->columns.count; k++)
        casts_out = value_is(number_mod(arena, remainder->congruence.weights[k], value_small(modulus)), 1);
    Expr *sum = casts_out ? sum_for(remainder, 1, 0) : NULL;
    if (sum) problem_offer(problem, expr_call_on(arena, BUILTIN_DIGIT_ROOT, sum));
}

/* Whether the goal's whole turns of the modulus, counted from this start, are a plain sum. */
static bool turns_are_linear(const Remainder *remainder, Columns columns, int64_t start) {
    const Dataset *data = remainder->problem->data;
    const Column *goal = remainder->problem->goal;
    Arena *scratch = data->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Value *values = ARENA_ARRAY(scratch, Value, data->count);
    Residue *residues = ARENA_ARRAY(scratch, Residue, data->count);
    for (size_t i = 0; i < data->count; i++) {
        values[i] = number_div(scratch, number_subtract(scratch, goal->values[i], value_small(start)),
                               value_small(remainder->congruence.modulus));
        residues[i] = field_of_number(scratch, values[i]);
    }
    const bool linear =
        linear_fit(data, &(Column){.values = values, .residues = residues}, columns, &(LinearFit){0});
    arena_release(scratch, mark);
    return linear;
}

static bool offer_on_linear(const Remainder *remainder) {
    Problem *problem = remainder->problem;
    const Dataset *data = problem->data;
    const int64_t modulus = remainder->congruence.modulus;
    const Columns plain = dataset_plain(data);
    size_t found = 0;
    for (int64_t i = -1; i < modulus && i < MOST_STARTS && found < 3; i++) {
        const int64_t start = i < 0 ? bare_start(remainder, 1, 0) : i % 2 ? (i + 1) / 2 : -i / 2;
        if (!turns_are_linear(remainder, plain, start)) continue;
        problem_offer(problem, linear_rule_with(data, problem->goal, remainder_from(remainder, 1, start)));
        problem_offer(problem,
                      linear_rule_with(data, problem->goal, remainder_from(remainder, -1, start - 1)));
        found++;
    }
    return found > 0;
}

static Expr *without_shift(Expr *expr) {
    if (!expr_is_operator(expr, OPERATOR_ADD) && !expr_is_operator(expr, OPERATOR_SUBTRACT)) return expr;
    return expr->parts.items[expr->parts.items[0]->kind == EXPR_CONSTANT];
}

/* What the sum leaves of the goal is a multiple of the modulus, and may be a rounded quotient. */
static void offer_on_rounding(const Remainder *remainder) {
    Problem *problem = remainder->problem;
    Dataset *data = problem->data;
    Expr *sum = sum_for(remainder, 1, 0);
    const Column *part = sum ? column_of_expr(data, sum) : NULL;
    const Column *rest = part ? column_combined(data, problem->goal, OPERATOR_SUBTRACT, part) : NULL;
    if (rest)
        rest = column_combined(data, rest, OPERATOR_DIV,
                               column_constant(data, value_small(remainder->congruence.modulus)));
    if (!rest) return;
    Problem turns = {.data = data, .goal = rest, .limit = problem_allowance(problem, 2 * COST_OF_NODE)};
    find_rounding(&turns);
    if (turns.best) problem_offer(problem, linear_rule_with(data, problem->goal, without_shift(turns.best)));
}

/* Leaves out, from the last to the first, each column that the modulus can do without. */
static void thin_out(Remainder *remainder, int64_t enough) {
    const Dataset *data = remainder->problem->data;
    for (size_t k = remainder->columns.count;
         k-- > 0 && remainder->columns.count > 1 && remainder->columns.count <= MOST_THINNED;) {
        const Columns fewer = columns_without(data->arena, remainder->columns, k);
        Congruence other;
        if (!congruence_fit(data, remainder->problem->goal, fewer, &other) || other.modulus < enough)
            continue;
        remainder->columns = fewer;
        remainder->congruence = other;
    }
}

static void offer_for_factors(Remainder remainder, int64_t span) {
    const int64_t modulus = remainder.congruence.modulus;
    size_t tried = 0;
    for (int64_t factor = 1; factor <= LARGEST_FACTOR && modulus / factor >= span && tried < MOST_MODULI;
         factor++) {
        if (modulus % factor != 0) continue;
        tried++;
        remainder.congruence.modulus = modulus / factor;
        offer_bounded(&remainder);
    }
}

static void try_columns(Problem *problem, Columns columns, bool with_turns) {
    const Column *goal = problem->goal;
    Remainder remainder = {.problem = problem, .columns = columns};
    if (columns.count == 0 || columns.count > MOST_COLUMNS || !problem_wants(problem, 3) ||
        !congruence_fit(problem->data, goal, columns, &remainder.congruence))
        return;
    const Expr *before = problem->best;
    const int64_t span = goal->has_oversized ? INT64_MAX : goal->high - goal->low + 1;
    if (remainder.congruence.modulus >= span) {
        offer_for_factors(remainder, span);
        thin_out(&remainder, span);
        if (remainder.columns.count < columns.count) offer_for_factors(remainder, span);
    } else if (with_turns && problem_wants(problem, 7) && !offer_on_linear(&remainder)) {
        offer_on_rounding(&remainder);
        return;
    }
    if (with_turns && problem->best != before && problem->data->count > 2 * expr_size(problem->best))
        problem->conclusive = problem->best;
}

static void try_with(Problem *problem, Columns numbers, const Column *extra) {
    if (extra && extra->integers && extra->distinct > 1)
        try_columns(problem, columns_with(problem->data->arena, numbers, extra), false);
}

/* Calendars and the like add a quotient before they take the remainder: (y + y div 4) mod 7. */
static void try_with_quotients(Problem *problem, Columns numbers) {
    Dataset *data = problem->data;
    const Integers divisors = search_constants(data->search)->divisors;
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
