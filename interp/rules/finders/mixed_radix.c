/* The goal is one digit of a number in a mixed radix, as minutes are of a time in seconds: `r div 60 mod 60`,
 * `(r - 14) mod 10`, `digits(r - 250)[2]`. The weights of an encoding are tried first, as they stand, and
 * then every likely unit with every likely radix. */
#include "rules/data/encodings.h"
#include "rules/finders/finders.h"
#include "value/small.h"

enum {
    SMALL_UNITS = 32,
    SPARE_RADICES = 3,
    MOST_MATCHES = 6,
    FEWEST_ROWS = 6,
    WORK_FOR_A_RADIX = 80,
    /* For taking away the very constant that the steps added, as the other targets' rules do. */
    NATURAL_DISCOUNT = 10,
};

/* counts = (encoding + shift) div unit mod radix, for any shift from the least to the most. The counts are
 * the goal less its lowest value, and divided by its step. */
typedef struct DigitFit {
    const Encoding *encoding;
    const int64_t *counts;
    int64_t span; /* the counts go from 0 to span - 1 */
    int64_t unit, radix;
    int64_t least_shift, most_shift;
} DigitFit;

/* Offers the goal as a multiple of this digit, plus a constant. */
static void offer_digit(Problem *problem, Expr *digit, Cost discount) {
    if (!digit || expr_cost(digit) >= problem->limit + discount ||
        problem_offer_at(problem, digit, expr_cost(digit) - discount))
        return;
    const Column *column = column_of_expr(problem->data, digit);
    if (!column || column->distinct != problem->goal->distinct || !column->residues) return;
    Expr *rule = linear_rule(problem->data, problem->goal, columns_one(&column));
    if (rule) problem_offer_at(problem, rule, expr_cost(rule) - discount);
}

static void try_whole_part(Problem *problem, Expr *fraction) {
    const Exprs parts = formulas(problem->data, "floor(x), ceil(x), round(x)", (Blanks){.x = fraction});
    for (size_t i = 0; i < parts.count; i++) offer_digit(problem, parts.items[i], 0);
}

static Expr *divided(Arena *arena, Expr *number, int64_t unit) {
    return unit == 1 ? number : rule_quotient(arena, number, unit);
}

/* Three or more secrets side by side are best read off together, even if one alone has a shorter rule. */
static void try_decimal_digits(Problem *problem, const Encoding *encoding) {
    Arena *arena = problem->data->arena;
    int64_t power = 1;
    for (size_t i = encoding->weights.count; i-- > 0;) {
        power *= 10;
        if (encoding->weights.items[i] != power) return;
    }
    if (encoding->weights.count < 2 || encoding->column->has_oversized ||
        encoding->column->low + encoding->offset < power ||
        encoding->column->high + encoding->offset >= 10 * power)
        return;
    Expr *digits =
        expr_call_on(arena, BUILTIN_DIGITS, encoding_written(arena, encoding, 1, encoding->offset));
    const Cost discount = encoding->addends.count == 1
                              ? COST_OF_NODE * (encoding->offset ? 3 : 1) + 2 * (Cost)NATURAL_DISCOUNT
                              : 0;
    for (size_t place = 1; place <= encoding->weights.count + 1; place++) {
        Expr *digit = expr_with(arena, digits, OPERATOR_INDEX, (int64_t)place);
        problem_offer_at(problem, digit, expr_cost(digit) - discount);
    }
}

/* As change is given: so many of the largest weight, then of the next from what is left. */
static void try_weights(Problem *problem, const Encoding *encoding) {
    Arena *arena = problem->data->arena;
    Expr *whole = encoding_written(arena, encoding, 1, encoding->offset);
    Expr *left = whole;
    for (size_t i = 0; i <= encoding->weights.count; i++) {
        const int64_t unit = i < encoding->weights.count ? encoding->weights.items[i] : 1;
        const int64_t above = i > 0 ? encoding->weights.items[i - 1] : 0;
        if (above && above % unit == 0)
            offer_digit(problem, expr_with(arena, divided(arena, whole, unit), OPERATOR_MOD, above / unit),
                        NATURAL_DISCOUNT);
        offer_digit(problem, divided(arena, left, unit), NATURAL_DISCOUNT);
        left = expr_with(arena, left, OPERATOR_MOD, unit);
    }
}

/* False if no one shift suits every row. */
static bool find_shifts(const Dataset *data, DigitFit *digit, int64_t sign) {
    const int64_t period = digit->unit * digit->radix;
    const int64_t *encoding = digit->encoding->column->integers;
    int64_t first = OVERSIZED;
    int64_t low = 0;
    int64_t high = 0;
    for (size_t i = 0; i < data->count && high - low < digit->unit; i++) {
        if (encoding[i] == OVERSIZED) continue;
        const int64_t rest = sign * encoding[i] - digit->unit * digit->counts[i];
        if (first == OVERSIZED) first = rest;
        const int64_t gap = small_mod(rest - first + period / 2, period) - period / 2;
        if (gap < low) low = gap;
        if (gap > high) high = gap;
    }
    if (first == OVERSIZED || high - low >= digit->unit) return false;
    digit->least_shift = -(first + low);
    digit->most_shift = digit->unit - 1 - (first + high);
    return true;
}

static void offer_match(Problem *problem, const DigitFit *digit, int64_t sign) {
    Arena *arena = problem->data->arena;
    const int64_t period = digit->unit * digit->radix;
    const int64_t width = digit->most_shift - digit->least_shift;
    /* Besides 0 and 1, the digit may start where the goal does, or wherever it needs no shift. */
    const int64_t starts[] = {0, 1, problem->goal->low, small_mod(-digit->least_shift, period) / digit->unit,
                              small_mod(digit->most_shift, period) / digit->unit};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (starts[i] < 0 || starts[i] > digit->radix - digit->span) continue;
        /* The roundest of the shifts, moved by whole periods to just below 0 and just above it. */
        const int64_t least = small_mod(digit->least_shift + starts[i] * digit->unit, period);
        for (int64_t low = least - period; low < period; low += period) {
            Expr *number = encoding_written(arena, digit->encoding, sign, roundest_between(low, low + width));
            offer_digit(problem,
                        expr_with(arena, divided(arena, number, digit->unit), OPERATOR_MOD, digit->radix), 0);
        }
    }
}

static bool try_digit(Problem *problem, DigitFit *digit) {
    const Column *encoding = digit->encoding->column;
    if (digit->radix < digit->span ||
        (Wide)digit->unit * digit->radix > encoding->high - encoding->low + digit->unit)
        return false;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        if (!find_shifts(problem->data, digit, sign)) continue;
        offer_match(problem, digit, sign);
        return true;
    }
    return false;
}

static void try_digits(Problem *problem, DigitFit digit, Integers divisors) {
    Arena *arena = problem->data->arena;
    Integers radices = {0};
    for (int64_t spare = 0; spare <= SPARE_RADICES; spare++)
        integers_include(arena, &radices, digit.span + spare);
    for (size_t i = 0; i < divisors.count; i++) integers_include(arena, &radices, divisors.items[i]);
    size_t matches = 0;
    for (size_t i = 0;
         i < divisors.count + SMALL_UNITS - 1 && matches < MOST_MATCHES && problem_wants(problem, 5); i++) {
        digit.unit = i < divisors.count ? divisors.items[i] : (int64_t)(i - divisors.count) + 2;
        search_burn(problem->data->search, WORK_FOR_A_RADIX * (Work)radices.count);
        for (size_t k = 0; k < radices.count; k++) {
            digit.radix = radices.items[k];
            matches += try_digit(problem, &digit);
        }
    }
}

void find_mixed_radix(Problem *problem) {
    Dataset *data = problem->data;
    const Column *goal = problem->goal;
    if (!goal->integers || data->count < FEWEST_ROWS) return;
    for (size_t i = 0; i < data->numbers.count; i++)
        if (data->numbers.items[i]->scale != 1) try_whole_part(problem, data->numbers.items[i]->expr);
    const Encodings *encodings = dataset_encodings(data);
    for (size_t i = 0; i < encodings->items.count && encodings->items.items[i].weights.count; i++) {
        try_decimal_digits(problem, &encodings->items.items[i]);
        try_weights(problem, &encodings->items.items[i]);
    }
    const int64_t step = column_step(data, goal);
    if (goal->has_oversized || step == 0) return;
    int64_t *counts = ARENA_ARRAY(data->arena, int64_t, data->count);
    for (size_t i = 0; i < data->count; i++) counts[i] = (goal->integers[i] - goal->low) / step;
    for (size_t i = 0; i < encodings->items.count; i++) {
        const DigitFit digit = {&encodings->items.items[i], counts,
                                .span = (goal->high - goal->low) / step + 1};
        if (digit.encoding->column->distinct > goal->distinct)
            try_digits(problem, digit, encodings->divisors);
    }
}
