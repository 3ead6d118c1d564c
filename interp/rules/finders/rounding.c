/* The goal is a sum, divided and rounded: `(r - 14) div 10`, `(10told + 9 - 3a - 5b) div 9`. Least squares
 * gives the slopes. A divisor turns those into whole weights, and is right if what the division leaves over
 * spreads less widely than the divisor itself. */
#include "rules/data/encodings.h"
#include "rules/finders/finders.h"
#include "value/number.h"
#include "value/small.h"

#include <math.h>

enum {
    SMALL_DIVISORS = 100,
    MOST_MATCHES = 4,
    MOST_COLUMNS = 10,
    FEWEST_ROWS = 5,
    LARGEST_BITS = 50,
    WORK_FOR_A_TERM = 3
};

/* The counts are (the weighted sum + some shift) div divisor. */
typedef struct Rounding {
    Problem *problem;
    const Column *counts; /* the goal divided by its step, so that 5, 10, 15 counts as 1, 2, 3 */
    Columns columns;
    Indices rows;
    int64_t *weights;
    int64_t divisor;
    int64_t least, most; /* of what the division leaves over, with no shift */
} Rounding;

/* Whether the leftovers spread less widely than the divisor. If so, it notes their least and most. */
static bool fits(Rounding *rounding) {
    Wide least = 0;
    Wide most = 0;
    size_t i = 0;
    for (; i < rounding->rows.count && most - least < rounding->divisor; i++) {
        const size_t row = rounding->rows.items[rounding->rows.count - 1 - i];
        Wide rest = -(Wide)rounding->divisor * rounding->counts->integers[row];
        for (size_t k = 0; k < rounding->columns.count; k++)
            rest += (Wide)rounding->weights[k] * rounding->columns.items[k]->integers[row];
        if (i == 0 || rest < least) least = rest;
        if (i == 0 || rest > most) most = rest;
    }
    fuel_burn(&rounding->problem->data->search->fuel,
              WORK_FOR_A_TERM * (Work)(i + 2) * (rounding->columns.count + 1));
    const Wide bound = (Wide)1 << LARGEST_BITS;
    if (most - least >= rounding->divisor || least < -bound || most > bound) return false;
    rounding->least = (int64_t)least;
    rounding->most = (int64_t)most;
    return true;
}

/* Rounds the slopes, and drops those that are not needed. False unless they fit. */
static bool settle_weights(Rounding *rounding, const double *slopes) {
    const size_t count = rounding->columns.count;
    for (size_t k = 0; k < count; k++) {
        const double weight = round(slopes[k] * (double)rounding->divisor);
        if (!(fabs(weight) < ldexp(1, WORD_BITS))) return false;
        rounding->weights[k] = (int64_t)weight;
    }
    if (!fits(rounding)) return false;
    int64_t common = rounding->divisor;
    for (size_t k = 0; k < count; k++) {
        const int64_t weight = rounding->weights[k];
        rounding->weights[k] = 0;
        if (!fits(rounding)) rounding->weights[k] = weight;
        common = small_gcd(common, rounding->weights[k]);
    }
    /* With a common factor, a smaller divisor does the same. */
    return common == 1 && fits(rounding);
}

static Expr *numerator(const Rounding *rounding, int64_t sign, int64_t shift) {
    const Dataset *data = rounding->problem->data;
    Columns used = {0};
    Value *weights = ARENA_ARRAY(data->arena, Value, rounding->columns.count);
    for (size_t k = 0; k < rounding->columns.count; k++) {
        if (rounding->weights[k] == 0) continue;
        weights[used.count] = value_small(sign * rounding->weights[k] * rounding->columns.items[k]->scale);
        ARRAY_PUSH(data->arena, &used, rounding->columns.items[k]);
    }
    return write_sum(data, (LinearFit){used, weights, value_small(shift), 0});
}

static void offer_quotient(Problem *problem, Expr *quotient) {
    const Column *column =
        expr_cost(quotient) < problem->limit ? column_of_expr(problem->data, quotient) : NULL;
    if (column) problem_offer(problem, linear_rule(problem->data, problem->goal, columns_one(&column)));
}

static void offer_shifts(const Rounding *rounding, int64_t sign, int64_t low, int64_t high) {
    Problem *problem = rounding->problem;
    Arena *arena = problem->data->arena;
    const int64_t divisor = rounding->divisor;
    const int64_t near = small_mod(low, divisor);
    const int64_t shifts[] = {roundest_between(low, high), roundest_between(near, near + high - low),
                              roundest_between(near - divisor, near - divisor + high - low)};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        Expr *number = i > 0 && shifts[i] == shifts[0] ? NULL : numerator(rounding, sign, shifts[i]);
        if (number) offer_quotient(problem, rule_quotient(arena, number, divisor));
    }
    const BuiltinId ways[] = {BUILTIN_CEIL, BUILTIN_ROUND};
    const int64_t as_shifts[] = {divisor - 1, divisor / 2};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Expr *number =
            small_mod(as_shifts[i] - low, divisor) <= high - low ? numerator(rounding, sign, 0) : NULL;
        if (number)
            offer_quotient(problem,
                           expr_call_on(arena, ways[i], expr_with(arena, number, OPERATOR_DIVIDE, divisor)));
    }
}

static bool try_divisor(Rounding *rounding, const double *slopes, int64_t divisor) {
    rounding->divisor = divisor;
    if (!settle_weights(rounding, slopes)) return false;
    const int64_t low = -rounding->least;
    const int64_t high = divisor - 1 - rounding->most;
    offer_shifts(rounding, 1, low, high);
    offer_shifts(rounding, -1, divisor - 1 - high, divisor - 1 - low);
    return true;
}

/* The denominators of the slope's continued fraction, whose convergents come nearest to it. */
static void add_denominators(Arena *arena, Integers *divisors, double slope) {
    double before = 0;
    double denominator = 1;
    for (double rest = fabs(slope) - floor(fabs(slope)); rest > 1e-13 && denominator < 1e7;) {
        const double next = floor(1 / rest) * denominator + before;
        if (next > 1e13) return;
        rest = 1 / rest - floor(1 / rest);
        before = denominator;
        denominator = next;
        if (next > SMALL_DIVISORS) integers_include(arena, divisors, (int64_t)next);
    }
}

static void try_columns(Problem *problem, const Column *counts, Columns columns) {
    Dataset *data = problem->data;
    Rounding rounding = {problem, counts, columns, dataset_rows_in_words(data, counts, columns),
                         .weights = ARENA_ARRAY(data->arena, int64_t, columns.count)};
    if (rounding.rows.count < FEWEST_ROWS + 2 * (columns.count - 1) ||
        !problem_wants(problem, 2 * columns.count + 1))
        return;
    const double *slopes = least_squares(data, counts, columns, &rounding.rows);
    const Integers likely = dataset_encodings(data)->divisors;
    Integers large = {0};
    for (size_t k = 0; k < columns.count; k++) add_denominators(data->arena, &large, slopes[k]);
    size_t matches = 0;
    for (size_t i = 0; i < likely.count && matches < MOST_MATCHES; i++)
        matches += try_divisor(&rounding, slopes, likely.items[i]);
    /* On few rows large divisors fit by chance, so the smallest that fits always gets its turn. */
    const size_t enough = matches < MOST_MATCHES ? MOST_MATCHES : matches + 1;
    for (int64_t small = 2; small <= SMALL_DIVISORS && matches < enough; small++)
        matches += try_divisor(&rounding, slopes, small);
    for (size_t i = 0; i < large.count && matches == 0; i++)
        matches += try_divisor(&rounding, slopes, large.items[i]);
}

static const Column *in_own_steps(const Dataset *data, const Column *goal) {
    const int64_t step = column_step(data, goal);
    if (step <= 1) return step ? goal : NULL;
    Column *counts = arena_copy(data->arena, goal, 1, sizeof *goal);
    int64_t *integers = ARENA_ARRAY(data->arena, int64_t, data->count);
    for (size_t i = 0; i < data->count; i++)
        integers[i] = goal->integers[i] == OVERSIZED ? OVERSIZED : small_div(goal->integers[i], step);
    counts->integers = integers;
    return counts;
}

void find_rounding(Problem *problem) {
    Dataset *data = problem->data;
    const Column *counts = problem->goal->integers ? in_own_steps(data, problem->goal) : NULL;
    if (!counts) return;
    const Encodings *encodings = dataset_encodings(data);
    for (size_t i = 0; i < encodings->items.count; i++) {
        const Encoding *encoding = &encodings->items.items[i];
        const Column *column = encoding->column;
        if (encoding->weights.count == 0 && column->distinct >= problem->goal->distinct)
            try_columns(problem, counts, columns_one(&column));
    }
    const Columns numbers = columns_of_integers(data->arena, data->numbers);
    const Columns all = columns_joined(data->arena, numbers, columns_of_integers(data->arena, data->items));
    if (numbers.count > 1 && numbers.count <= MOST_COLUMNS) try_columns(problem, counts, numbers);
    if (all.count > numbers.count && all.count <= MOST_COLUMNS) try_columns(problem, counts, all);
}
