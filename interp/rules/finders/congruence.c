/* The goal is a remainder of a sum, `(70a + 21b + 15c) mod 105`, or that on top of another rule,
 * `4n + (3a + 2b) mod 4`. */
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/lattice.h"
#include "rules/linear.h"
#include "rules/sum.h"
#include "rules/summaries.h"
#include "value/number.h"

enum {
    MOST_COLUMNS = 64,
    MOST_THINNED = 16,
    MOST_SINGLES = 24,
    MOST_SUMMARIES = 12,
    MOST_STARTS = 40,
    LARGEST_FACTOR = 400,
    MOST_MODULI = 8,
    SMALL_MODULUS = 30
};

typedef struct Remainder {
    Task *task;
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
    const Sample *sample = remainder->task->sample;
    Arena *arena = sample->arena;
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
                sum_of_columns(sample, used, weights, styled(arena, constant, congruence->modulus, others[i]),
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
    return sum ? expr_with(remainder->task->sample->arena, sum, OPERATOR_MOD, remainder->congruence.modulus)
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
    Task *task = remainder->task;
    Arena *arena = task->sample->arena;
    const int64_t modulus = remainder->congruence.modulus;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        const int64_t near = sign > 0 ? task->goal->low : task->goal->high;
        const int64_t far = sign > 0 ? task->goal->high : task->goal->low;
        const int64_t starts[] = {0, sign > 0 ? 1 : modulus, near, bare_start(remainder, sign, near)};
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            const int64_t start = starts[i];
            if (sign * (near - start) < 0 || sign * (far - start) >= modulus ||
                (i > 1 && start == starts[i - 1]))
                continue;
            Expr *rest = remainder_from(remainder, sign, start);
            if (rest)
                task_offer(task, linear_write(arena, linear_of_one(arena, value_small(sign), rest,
                                                                   value_small(start))));
        }
    }
    bool casts_out = modulus == 9 && task->goal->low >= 0;
    for (size_t k = 0; casts_out && k < remainder->columns.count; k++)
        casts_out = value_is(number_mod(arena, remainder->congruence.weights[k], value_small(modulus)), 1);
    Expr *sum = casts_out ? sum_for(remainder, 1, 0) : NULL;
    if (sum) task_offer(task, expr_call_on(arena, BUILTIN_DIGIT_ROOT, sum));
}

/* Whether the goal's whole turns of the modulus, counted from this start, are a plain sum. */
static bool turns_are_linear(const Remainder *remainder, Columns columns, int64_t start) {
    const Sample *sample = remainder->task->sample;
    const Column *goal = remainder->task->goal;
    Arena *scratch = sample->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Value *values = ARENA_ARRAY(scratch, Value, sample->count);
    Residue *residues = ARENA_ARRAY(scratch, Residue, sample->count);
    for (size_t i = 0; i < sample->count; i++) {
        values[i] = number_div(scratch, number_subtract(scratch, goal->values[i], value_small(start)),
                               value_small(remainder->congruence.modulus));
        residues[i] = field_of_number(scratch, values[i]);
    }
    const bool linear =
        linear_fit(sample, &(Column){.values = values, .residues = residues}, columns, &(Fit){0});
    arena_release(scratch, mark);
    return linear;
}

static bool offer_on_linear(const Remainder *remainder) {
    Task *task = remainder->task;
    const Sample *sample = task->sample;
    const int64_t modulus = remainder->congruence.modulus;
    const Columns plain = sample_plain(sample);
    size_t found = 0;
    for (int64_t i = -1; i < modulus && i < MOST_STARTS && found < 3; i++) {
        const int64_t start = i < 0 ? bare_start(remainder, 1, 0) : i % 2 ? (i + 1) / 2 : -i / 2;
        if (!turns_are_linear(remainder, plain, start)) continue;
        task_offer(task, linear_rule_with(sample, task->goal, remainder_from(remainder, 1, start)));
        task_offer(task, linear_rule_with(sample, task->goal, remainder_from(remainder, -1, start - 1)));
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
    Task *task = remainder->task;
    Sample *sample = task->sample;
    Expr *sum = sum_for(remainder, 1, 0);
    const Column *part = sum ? column_of_expr(sample, sum) : NULL;
    const Column *rest = part ? column_combined(sample, task->goal, OPERATOR_SUBTRACT, part) : NULL;
    if (rest)
        rest = column_combined(sample, rest, OPERATOR_DIV,
                               column_constant(sample, value_small(remainder->congruence.modulus)));
    if (!rest) return;
    Task turns = {.sample = sample, .goal = rest, .limit = task_allowance(task, 2 * COST_OF_NODE)};
    find_rounding(&turns);
    if (turns.best) task_offer(task, linear_rule_with(sample, task->goal, without_shift(turns.best)));
}

/* Leaves out, from the last to the first, each column that the modulus can do without. */
static void thin_out(Remainder *remainder, int64_t enough) {
    const Sample *sample = remainder->task->sample;
    for (size_t k = remainder->columns.count;
         k-- > 0 && remainder->columns.count > 1 && remainder->columns.count <= MOST_THINNED;) {
        const Columns fewer = columns_without(sample->arena, remainder->columns, k);
        Congruence other;
        if (!lattice_congruence(sample, remainder->task->goal, fewer, &other) || other.modulus < enough)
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

static void try_columns(Task *task, Columns columns, bool with_turns) {
    const Column *goal = task->goal;
    Remainder remainder = {.task = task, .columns = columns};
    if (columns.count == 0 || columns.count > MOST_COLUMNS || !task_wants(task, 3) ||
        !lattice_congruence(task->sample, goal, columns, &remainder.congruence))
        return;
    const Expr *before = task->best;
    const int64_t span = goal->has_wild ? INT64_MAX : goal->high - goal->low + 1;
    if (remainder.congruence.modulus >= span) {
        offer_for_factors(remainder, span);
        thin_out(&remainder, span);
        if (remainder.columns.count < columns.count) offer_for_factors(remainder, span);
    } else if (with_turns && task_wants(task, 7) && !offer_on_linear(&remainder)) {
        offer_on_rounding(&remainder);
        return;
    }
    if (with_turns && task->best != before && task->sample->count > 2 * expr_size(task->best))
        task->trusted = task->best;
}

static void try_with(Task *task, Columns numbers, const Column *extra) {
    if (extra && extra->wholes && extra->variety > 1)
        try_columns(task, columns_with(task->sample->arena, numbers, extra), false);
}

/* Calendars and the like add a quotient before they take the remainder: (y + y div 4) mod 7. */
static void try_with_quotients(Task *task, Columns numbers) {
    Sample *sample = task->sample;
    const Wholes divisors = search_constants(sample->search)->divisors;
    Columns all = numbers;
    for (size_t i = 0; i < numbers.count && numbers.count <= 4; i++) {
        for (size_t k = 0; k < divisors.count && k < 6; k++) {
            if (numbers.items[i]->high - numbers.items[i]->low <= divisors.items[k]) continue;
            const Column *quotient = column_of_expr(
                sample, expr_with(sample->arena, numbers.items[i]->expr, OPERATOR_DIV, divisors.items[k]));
            if (quotient && quotient->wholes) all = columns_with(sample->arena, all, quotient);
        }
    }
    if (all.count > numbers.count) try_columns(task, all, false);
}

static Columns without_items_of(Arena *arena, Columns columns, const Column *list) {
    Columns others = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i]->list != list) ARRAY_PUSH(arena, &others, columns.items[i]);
    return others;
}

void find_congruence(Task *task) {
    Sample *sample = task->sample;
    if (!column_is_whole(task->goal)) return;
    const Columns numbers = columns_of_wholes(sample->arena, sample->numbers);
    const Columns summaries = sample_summaries(sample);
    const Columns singles =
        columns_joined(sample->arena, numbers, columns_of_wholes(sample->arena, summaries));
    for (size_t i = 0; i < singles.count && i < MOST_SINGLES && singles.count > 1; i++)
        if (singles.items[i]->variety >= task->goal->variety)
            try_columns(task, columns_one(&singles.items[i]), false);
    try_columns(task, numbers, true);
    for (size_t i = 0; i < summaries.count && i < MOST_SUMMARIES && numbers.count && task_wants(task, 6); i++)
        try_with(task, numbers, summaries.items[i]);
    const Columns plain = columns_of_wholes(sample->arena, sample_plain(sample));
    if (plain.count > numbers.count && task_wants(task, 5)) try_columns(task, plain, true);
    if (task->level >= LEVEL_SEARCH && task_wants(task, 9)) try_with_quotients(task, numbers);
    /* One list item by item, and another as a whole. */
    if (task->best || sample->lists.count < 2) return;
    for (size_t i = 0; i < summaries.count && i < MOST_SINGLES; i++)
        try_with(task, without_items_of(sample->arena, plain, summaries.items[i]->summed),
                 summaries.items[i]);
}
