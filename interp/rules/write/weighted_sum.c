/* Writing the sum of a fit. The items of one list are taken together where that is shorter. */
#include "rules/write/write.h"

#include "rules/data/formula.h"
#include "value/number.h"

enum {
    SHORTEST_LOOP = 4,
    FEWEST_PICKED = 4,
    SMALL_MODULUS = 30,
    WORK_FOR_AN_ADDEND = 500,
    LONGEST_WRITTEN_OUT = 8, /* rather than in a base that its items are not digits of */
};

/* A list, with a weight for each of its items. */
typedef struct Weighted {
    const Dataset *data;
    Expr *expr;
    Value *weights;
    size_t count;
    int64_t modulus;
    bool are_bits;
    int64_t span; /* how many whole numbers its items range over */
} Weighted;

static bool agree(const Weighted *list, Value a, Value b) {
    Arena *arena = list->data->arena;
    if (!list->modulus) return value_equal(a, b);
    return value_is(number_mod(arena, number_subtract(arena, a, b), value_small(list->modulus)), 0);
}

static Value weight_from_end(const Weighted *list, bool reversed, size_t distance) {
    return list->weights[reversed ? distance : list->count - 1 - distance];
}

static bool grows_by(const Weighted *list, bool reversed, Value base) {
    for (size_t i = 1; i < list->count; i++) {
        const Value grown = number_multiply(list->data->arena, weight_from_end(list, reversed, i - 1), base);
        if (!agree(list, grown, weight_from_end(list, reversed, i))) return false;
    }
    return true;
}

/* The whole number by which each weight is the one before, or 0. */
static int64_t base_of(const Weighted *list, bool reversed) {
    if (!list->modulus) {
        const Value base = number_divide(list->data->arena, weight_from_end(list, reversed, 1),
                                         weight_from_end(list, reversed, 0));
        return base.kind == VALUE_SMALL && grows_by(list, reversed, base) ? base.small : 0;
    }
    /* Under a modulus some base fits the weights of any repeated step, and is no help in the head. */
    const int64_t bases[] = {1, list->are_bits ? 2 : 10, list->span};
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        if (grows_by(list, reversed, value_small(bases[i]))) return bases[i];
    return list->count > LONGEST_WRITTEN_OUT && grows_by(list, reversed, value_small(2)) ? 2 : 0;
}

static void keep_cheaper(Arena *arena, Addends *best, Addend other) {
    const Addends alone = {&other, 1, 1};
    const Expr *written = linear_write(arena, (LinearForm){alone, value_small(0)});
    const Expr *before = linear_write(arena, (LinearForm){*best, value_small(0)});
    if (!written || !before || expr_cost(written) >= expr_cost(before)) return;
    *best = (Addends){0};
    ARRAY_PUSH(arena, best, other);
}

static void try_place_value(const Weighted *list, bool reversed, Addends *best) {
    Arena *arena = list->data->arena;
    const int64_t base = base_of(list, reversed);
    Expr *digits = reversed ? expr_call_on(arena, BUILTIN_REVERSE, list->expr) : list->expr;
    const Value units = weight_from_end(list, reversed, 0);
    if (base == 1) keep_cheaper(arena, best, (Addend){units, expr_call_on(arena, BUILTIN_SUM, digits)});
    if (base > 1 || (base < 0 && list->count > LONGEST_WRITTEN_OUT))
        keep_cheaper(arena, best,
                     (Addend){units, formula(list->data, "number(x, b)", (Blanks){digits, .b = base})});
}

/* sum([weight * L[i] for i in 1..n]), which is taken away if no weight is positive. */
static void try_loop(const Weighted *list, Addends *best) {
    Arena *arena = list->data->arena;
    Value sign = value_small(-1);
    for (size_t i = 0; i < list->count; i++)
        if (number_sign(list->weights[i]) > 0) sign = value_small(1);
    Expr *place = dataset_loop_name(list->data, 'i');
    Values weights = {0};
    for (size_t i = 0; i < list->count; i++)
        ARRAY_PUSH(arena, &weights, number_multiply(arena, list->weights[i], sign));
    Expr *weight = write_by_place(arena, weights, place, list->modulus);
    if (!weight) return;
    Expr *item = expr_item(arena, rule_moved_inwards(arena, list->expr), place);
    Expr *places = formula(list->data, "1..b", (Blanks){.b = (int64_t)list->count});
    Expr *each = list->are_bits ? expr_each(arena, weight, place, places, item)
                                : expr_each(arena, expr_operator(arena, OPERATOR_MULTIPLY, weight, item),
                                            place, places, NULL);
    keep_cheaper(arena, best, (Addend){sign, expr_call_on(arena, BUILTIN_SUM, each)});
}

/* A loop over places need only visit those that are picked. */
static Expr *picked(Arena *arena, Expr *list, Expr *places) {
    const Expr *clause = list->kind == EXPR_EACH && list->parts.count == 2 ? list->parts.items[1] : NULL;
    const Expr *source = clause && clause->parts.count == 1 ? clause->parts.items[0] : NULL;
    if (!source || !expr_is_operator(source, OPERATOR_RANGE) || !expr_is_small(source->parts.items[0], 1))
        return expr_item(arena, list, places);
    return expr_each(arena, list->parts.items[0], clause, places, NULL);
}

/* The items that count, as a list of their own in order of weight: sum(said[[1, 3, 5, 7]]). */
static void try_picked(Weighted list, bool reversed, Addends *best) {
    Arena *arena = list.data->arena;
    Value *places = ARENA_ARRAY(arena, Value, list.count);
    Value *weights = ARENA_ARRAY(arena, Value, list.count);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (value_is(list.weights[i], 0)) continue;
        size_t place = count++;
        for (; place > 0 && number_compare(weights[place - 1], list.weights[i]) * (reversed ? -1 : 1) < 0;
             place--)
            weights[place] = weights[place - 1], places[place] = places[place - 1];
        weights[place] = list.weights[i];
        places[place] = value_small((int64_t)i + 1);
    }
    /* A few items of a list that has a name are plainer one by one. */
    if (count < (list.expr->kind == EXPR_EACH ? 2 : FEWEST_PICKED)) return;
    list.expr = picked(arena, list.expr, rule_constant(arena, value_list(arena, places, count)));
    list.weights = weights;
    list.count = count;
    try_place_value(&list, reversed, best);
}

/* What stands for the columns from `first` on that are items of the same list. */
static Addends items_together(const Dataset *data, Columns columns, const Value *weights, size_t first,
                              int64_t modulus) {
    Arena *arena = data->arena;
    const Column *whole = columns.items[first]->list;
    Weighted list = {data, whole->expr, .count = column_common_length(data, whole), .modulus = modulus,
                     .are_bits = true};
    Addends best = {0};
    for (size_t i = first; i < columns.count; i++)
        if (columns.items[i]->list == whole)
            ARRAY_PUSH(arena, &best, (Addend){weights[i], columns.items[i]->expr});
    if (list.count == SIZE_MAX || best.count < 2 || list.count > 4 * best.count) return best;
    list.weights = ARENA_ARRAY(arena, Value, list.count);
    for (size_t i = 0; i < list.count; i++) list.weights[i] = value_small(0);
    for (size_t i = first; i < columns.count; i++) {
        const Column *item = columns.items[i];
        if (item->list != whole) continue;
        list.weights[item->place - 1] = weights[i];
        list.are_bits = list.are_bits && column_is_yes_or_no(item);
        if (column_is_whole(item) && item->high - item->low >= list.span)
            list.span = item->high - item->low + 1;
    }
    try_place_value(&list, false, &best);
    try_place_value(&list, true, &best);
    try_picked(list, false, &best);
    try_picked(list, true, &best);
    if (!data->in_loop && list.count >= SHORTEST_LOOP) try_loop(&list, &best);
    return best;
}

static bool is_first_of_its_list(Columns columns, size_t place) {
    for (size_t i = place; i-- > 0;)
        if (columns.items[i]->list == columns.items[place]->list) return false;
    return true;
}

static Expr *gathered(const Dataset *data, LinearFit fit) {
    LinearForm form = linear_constant(fit.constant);
    for (size_t i = 0; i < fit.columns.count; i++) {
        if (!fit.columns.items[i]->list) {
            linear_append(data->arena, &form, fit.weights[i], fit.columns.items[i]->expr);
        } else if (is_first_of_its_list(fit.columns, i)) {
            const Addends together = items_together(data, fit.columns, fit.weights, i, fit.modulus);
            for (size_t k = 0; k < together.count; k++)
                ARRAY_PUSH(data->arena, &form.addends, together.items[k]);
        }
    }
    search_burn(data->search, WORK_FOR_AN_ADDEND * (Work)(fit.columns.count + 1));
    return linear_write(data->arena, form);
}

/* A table of weights is better without fractions. NULL if the weights of the items have none. */
static Expr *divided_last(const Dataset *data, LinearFit fit) {
    Arena *arena = data->arena;
    Value divisor = value_small(1);
    for (size_t i = 0; i < fit.columns.count; i++)
        if (fit.columns.items[i]->list)
            divisor = number_lcm(arena, divisor, number_denominator(arena, fit.weights[i]));
    Expr *sum = value_is(divisor, 1) ? NULL : write_sum(data, fit_scaled(arena, fit, divisor));
    return sum ? expr_operator(arena, OPERATOR_DIVIDE, sum, expr_value(arena, divisor)) : NULL;
}

/* Which of the weights that leave the same remainder is written: the least that is positive, that but for -1,
 * or the nearest to 0. */
typedef enum WeightStyle { STYLE_POSITIVE, STYLE_MINUS_ONE, STYLE_NEAREST, STYLE_TOTAL } WeightStyle;

static Value styled(Arena *arena, Value weight, int64_t modulus, WeightStyle style) {
    if (!number_is_whole(weight)) return weight;
    const int64_t rest = number_mod(arena, weight, value_small(modulus)).small;
    const bool below = rest > 1 && (style == STYLE_NEAREST ? 2 * rest > modulus
                                                           : style == STYLE_MINUS_ONE && rest == modulus - 1);
    return value_small(below ? rest - modulus : rest);
}

static Expr *under_modulus(const Dataset *data, LinearFit fit) {
    Arena *arena = data->arena;
    /* Large numbers are added more easily than taken away. */
    const Cost margin = fit.modulus > SMALL_MODULUS ? COST_OF_NODE : 0;
    Expr *best = NULL;
    for (WeightStyle style = 0; style < STYLE_TOTAL; style++) {
        LinearFit used = {.weights = ARENA_ARRAY(arena, Value, fit.columns.count), .modulus = fit.modulus};
        for (size_t k = 0; k < fit.columns.count; k++) {
            used.weights[used.columns.count] = styled(arena, fit.weights[k], fit.modulus, style);
            if (!value_is(used.weights[used.columns.count], 0))
                ARRAY_PUSH(arena, &used.columns, fit.columns.items[k]);
        }
        const WeightStyle of_constant[] = {STYLE_POSITIVE, STYLE_NEAREST};
        for (size_t i = 0; i < COUNT_OF(of_constant); i++) {
            used.constant = styled(arena, fit.constant, fit.modulus, of_constant[i]);
            Expr *sum = gathered(data, used);
            if (sum && (!best || expr_cost(sum) + margin < expr_cost(best))) best = sum;
        }
    }
    return best;
}

Expr *write_sum(const Dataset *data, LinearFit fit) {
    for (size_t i = 0; i < fit.columns.count; i++)
        if (!value_is_number(fit.weights[i])) return NULL;
    if (fit.modulus) return under_modulus(data, fit);
    Expr *sum = gathered(data, fit);
    return expr_cheaper(sum, divided_last(data, fit));
}
