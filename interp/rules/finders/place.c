/* The goal is one figure of a number, in any mixed radix: `(r - 14) mod 10`, `r div 100 mod 10`,
 * `digits(r - 250)[2]`. */
#include "rules/clues.h"
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/linear.h"
#include "rules/whole.h"

enum {
    SMALL_UNITS = 32,
    SPARE_RADICES = 3,
    MOST_MATCHES = 6,
    FEWEST_ROWS = 6,
    /* For taking away the very constant that the steps added, as the other targets' rules do. */
    NATURAL_DISCOUNT = 10,
};

/* The goal, counted in its own steps, is `(core + shift) div unit` but for multiples of `radix`. */
typedef struct Figure {
    const Core *core;
    const int64_t *counts;
    int64_t span; /* the counts go from 0 to span - 1 */
    int64_t unit, radix;
    int64_t least_shift, most_shift;
} Figure;

/* Offers the goal as a multiple of this figure, plus a constant. */
static void offer_figure(Task *task, Expr *figure, Cost discount) {
    if (!figure || expr_cost(figure) >= task->limit + discount ||
        task_offer_at(task, figure, expr_cost(figure) - discount))
        return;
    const Column *column = column_of_expr(task->sample, figure);
    if (!column || column->variety != task->goal->variety || !column->residues) return;
    Expr *rule = linear_rule(task->sample, task->goal, columns_one(&column));
    if (rule) task_offer_at(task, rule, expr_cost(rule) - discount);
}

static void try_whole_part(Task *task, Expr *fraction) {
    const BuiltinId ways[] = {BUILTIN_FLOOR, BUILTIN_CEIL, BUILTIN_ROUND};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        offer_figure(task, expr_call_on(task->sample->arena, ways[i], fraction), 0);
}

static Expr *divided(Arena *arena, Expr *number, int64_t unit) {
    return unit == 1 ? number : make_quotient(arena, number, unit);
}

/* Three or more secrets side by side are best read off together, even if one alone has a shorter rule. */
static void try_digits(Task *task, const Core *core) {
    Arena *arena = task->sample->arena;
    int64_t power = 1;
    for (size_t i = core->weights.count; i-- > 0;) {
        power *= 10;
        if (core->weights.items[i] != power) return;
    }
    if (core->weights.count < 2 || core->column->has_wild || core->column->low + core->offset < power ||
        core->column->high + core->offset >= 10 * power)
        return;
    Expr *digits = expr_call_on(arena, BUILTIN_DIGITS, core_written(arena, core, 1, core->offset));
    const Cost discount =
        core->addends.count == 1 ? COST_OF_NODE * (core->offset ? 3 : 1) + 2 * (Cost)NATURAL_DISCOUNT : 0;
    for (size_t place = 1; place <= core->weights.count + 1; place++) {
        Expr *digit = expr_with(arena, digits, OPERATOR_INDEX, (int64_t)place);
        task_offer_at(task, digit, expr_cost(digit) - discount);
    }
}

/* As change is given: so many of the largest weight, then of the next from what is left. */
static void try_weights(Task *task, const Core *core) {
    Arena *arena = task->sample->arena;
    Expr *whole = core_written(arena, core, 1, core->offset);
    Expr *left = whole;
    for (size_t i = 0; i <= core->weights.count; i++) {
        const int64_t unit = i < core->weights.count ? core->weights.items[i] : 1;
        const int64_t above = i > 0 ? core->weights.items[i - 1] : 0;
        if (above && above % unit == 0)
            offer_figure(task, expr_with(arena, divided(arena, whole, unit), OPERATOR_MOD, above / unit),
                         NATURAL_DISCOUNT);
        offer_figure(task, divided(arena, left, unit), NATURAL_DISCOUNT);
        left = expr_with(arena, left, OPERATOR_MOD, unit);
    }
}

static bool find_shifts(const Sample *sample, Figure *figure, int64_t sign) {
    const int64_t period = figure->unit * figure->radix;
    const int64_t *core = figure->core->column->wholes;
    int64_t first = WILD;
    int64_t low = 0;
    int64_t high = 0;
    for (size_t i = 0; i < sample->count && high - low < figure->unit; i++) {
        if (core[i] == WILD) continue;
        const int64_t rest = sign * core[i] - figure->unit * figure->counts[i];
        if (first == WILD) first = rest;
        const int64_t gap = small_mod(rest - first + period / 2, period) - period / 2;
        if (gap < low) low = gap;
        if (gap > high) high = gap;
    }
    if (first == WILD || high - low >= figure->unit) return false;
    figure->least_shift = -(first + low);
    figure->most_shift = figure->unit - 1 - (first + high);
    return true;
}

/* With the shifts from `least` on, or those a whole period away. */
static void offer_shifts(Task *task, const Figure *figure, int64_t sign, int64_t least) {
    Arena *arena = task->sample->arena;
    const int64_t period = figure->unit * figure->radix;
    const int64_t width = figure->most_shift - figure->least_shift;
    for (int64_t low = small_mod(least, period) - period; low < period; low += period) {
        Expr *number = core_written(arena, figure->core, sign, cost_roundest_between(low, low + width));
        offer_figure(task,
                     expr_with(arena, divided(arena, number, figure->unit), OPERATOR_MOD, figure->radix), 0);
    }
}

static void offer_match(Task *task, const Figure *figure, int64_t sign) {
    const int64_t period = figure->unit * figure->radix;
    const int64_t room = figure->radix - figure->span;
    /* Besides 0 and 1, the figure may start where the goal does, or wherever it needs no shift. */
    const int64_t starts[] = {0, 1, task->goal->low, small_mod(-figure->least_shift, period) / figure->unit,
                              small_mod(figure->most_shift, period) / figure->unit};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (starts[i] < 0 || starts[i] > room) continue;
        const int64_t raised = starts[i] * figure->unit;
        offer_shifts(task, figure, sign, figure->least_shift + raised);
        /* Counted downwards, as in 9 - r div 10 mod 10. */
        offer_shifts(task, figure, -sign, -1 - figure->most_shift - raised);
    }
}

static bool try_figure(Task *task, Figure *figure) {
    const Column *core = figure->core->column;
    if (figure->radix < figure->span ||
        (Wide)figure->unit * figure->radix > core->high - core->low + figure->unit)
        return false;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        if (!find_shifts(task->sample, figure, sign)) continue;
        offer_match(task, figure, sign);
        return true;
    }
    return false;
}

static void try_figures(Task *task, Figure figure, Wholes divisors) {
    Arena *arena = task->sample->arena;
    Wholes radices = {0};
    for (int64_t spare = 0; spare <= SPARE_RADICES; spare++)
        wholes_include(arena, &radices, figure.span + spare);
    for (size_t i = 0; i < divisors.count; i++) wholes_include(arena, &radices, divisors.items[i]);
    size_t matches = 0;
    for (size_t i = 0; i < divisors.count + SMALL_UNITS - 1 && matches < MOST_MATCHES && task_wants(task, 5);
         i++) {
        figure.unit = i < divisors.count ? divisors.items[i] : (int64_t)(i - divisors.count) + 2;
        search_spend(task->sample->search, 100 * radices.count);
        for (size_t k = 0; k < radices.count; k++) {
            figure.radix = radices.items[k];
            matches += try_figure(task, &figure);
        }
    }
}

void find_place_value(Task *task) {
    Sample *sample = task->sample;
    const Column *goal = task->goal;
    if (!goal->wholes || sample->count < FEWEST_ROWS) return;
    for (size_t i = 0; i < sample->numbers.count; i++)
        if (sample->numbers.items[i]->scale != 1) try_whole_part(task, sample->numbers.items[i]->expr);
    const Clues *clues = sample_clues(sample);
    for (size_t i = 0; i < clues->cores.count && clues->cores.items[i].weights.count; i++) {
        try_digits(task, &clues->cores.items[i]);
        try_weights(task, &clues->cores.items[i]);
    }
    const int64_t step = column_step(sample, goal);
    if (goal->has_wild || step == 0) return;
    int64_t *counts = ARENA_ARRAY(sample->arena, int64_t, sample->count);
    for (size_t i = 0; i < sample->count; i++) counts[i] = (goal->wholes[i] - goal->low) / step;
    for (size_t i = 0; i < clues->cores.count; i++) {
        const Figure figure = {&clues->cores.items[i], counts, .span = (goal->high - goal->low) / step + 1};
        if (figure.core->column->variety > goal->variety) try_figures(task, figure, clues->divisors);
    }
}
