/* The items of a list in a weighted sum, taken together. */
#include "rules/sum.h"

#include "rules/whole.h"
#include "value/number.h"

enum {
    LARGEST_BASE_TRIED = 64,
    SHORTEST_LOOP = 4,
    LONGEST_ALTERNATION = 8, /* written out, since a negative base is no help in the head */
};

/* A list, with a weight for each of its items. */
typedef struct Weighted {
    const Sample *sample;
    const Column *list;
    Value *weights;
    size_t count;
    int64_t modulus;
    bool are_bits;
} Weighted;

static bool agree(const Weighted *list, Value a, Value b) {
    Arena *arena = list->sample->arena;
    if (!list->modulus) return value_equal(a, b);
    return value_is(number_mod(arena, number_subtract(arena, a, b), value_small(list->modulus)), 0);
}

static Value weight_from_end(const Weighted *list, bool reversed, size_t distance) {
    return list->weights[reversed ? distance : list->count - 1 - distance];
}

static bool grows_by(const Weighted *list, bool reversed, Value base) {
    for (size_t i = 1; i < list->count; i++) {
        const Value grown =
            number_multiply(list->sample->arena, weight_from_end(list, reversed, i - 1), base);
        if (!agree(list, grown, weight_from_end(list, reversed, i))) return false;
    }
    return true;
}

/* The whole number by which each weight is the one before, or 0. */
static int64_t base_of(const Weighted *list, bool reversed) {
    Arena *arena = list->sample->arena;
    const Value units = weight_from_end(list, reversed, 0);
    Value base = number_divide(arena, weight_from_end(list, reversed, 1), units);
    if (!list->modulus) return base.kind == VALUE_SMALL && grows_by(list, reversed, base) ? base.small : 0;
    if (grows_by(list, reversed, value_small(1))) return 1;
    if (grows_by(list, reversed, value_small(10))) return 10;
    for (int64_t small = 2; small <= LARGEST_BASE_TRIED; small++)
        if (grows_by(list, reversed, value_small(small))) return small;
    if (!value_is_number(base)) return 0;
    const int64_t inverse = modular_inverse(number_denominator(arena, base).small, list->modulus);
    base = number_mod(arena, number_multiply(arena, number_numerator(arena, base), value_small(inverse)),
                      value_small(list->modulus));
    return grows_by(list, reversed, base) ? base.small : 0;
}

static void keep_cheaper(Arena *arena, Addends *best, Addend other) {
    const Addends alone = {&other, 1, 1};
    const Expr *written = sum_written(arena, alone, value_small(0));
    const Expr *before = sum_written(arena, *best, value_small(0));
    if (!written || !before || rule_cost(written) >= rule_cost(before)) return;
    *best = (Addends){0};
    ARRAY_PUSH(arena, best, other);
}

static void try_place_value(const Weighted *list, bool reversed, Addends *best) {
    Arena *arena = list->sample->arena;
    const int64_t base = base_of(list, reversed);
    Expr *digits = reversed ? make_call(arena, BUILTIN_REVERSE, list->list->expr) : list->list->expr;
    const Value units = weight_from_end(list, reversed, 0);
    if (base == 1) keep_cheaper(arena, best, (Addend){units, make_call(arena, BUILTIN_SUM, digits)});
    if (base > 1 || (base < 0 && list->count > LONGEST_ALTERNATION))
        keep_cheaper(arena, best, (Addend){units, make_call_in_base(arena, BUILTIN_NUMBER, digits, base)});
}

/* sum([weight * L[i] for i in 1..n]), where the weight rises evenly with i or is looked up. */
static void try_loop(const Weighted *list, Addends *best) {
    Arena *arena = list->sample->arena;
    Expr *place = make_loop_name(arena, &list->sample->search->names, "ijk");
    const Value step = number_subtract(arena, list->weights[1], list->weights[0]);
    bool even = true;
    for (size_t i = 2; i < list->count; i++)
        even = even && agree(list, number_add(arena, list->weights[i - 1], step), list->weights[i]);
    Expr *table = expr_value(arena, value_list(arena, list->weights, list->count));
    Expr *weight = even ? sum_of_one(arena, step, place, number_subtract(arena, list->weights[0], step))
                        : make_item(arena, table, place);
    if (!weight) return;
    Expr *item = make_item(arena, list->list->expr, place);
    Expr *places = make_range(arena, 1, expr_small(arena, (int64_t)list->count));
    Expr *each = list->are_bits ? expr_each(arena, weight, place, places, item)
                                : expr_each(arena, expr_operator(arena, OPERATOR_MULTIPLY, weight, item),
                                            place, places, NULL);
    keep_cheaper(arena, best, (Addend){value_small(1), make_call(arena, BUILTIN_SUM, each)});
}

/* What stands for the columns from `first` on that are items of the same list. */
static Addends items_together(const Sample *sample, Columns columns, const Value *weights, size_t first,
                              int64_t modulus) {
    Arena *arena = sample->arena;
    Weighted list = {sample, columns.items[first]->list, .modulus = modulus, .are_bits = true};
    list.count = column_common_length(sample, list.list);
    Addends best = {0};
    for (size_t i = first; i < columns.count; i++)
        if (columns.items[i]->list == list.list)
            ARRAY_PUSH(arena, &best, (Addend){weights[i], columns.items[i]->expr});
    if (list.count == SIZE_MAX || best.count < 2 || list.count > 4 * best.count) return best;
    list.weights = ARENA_ARRAY(arena, Value, list.count);
    for (size_t i = 0; i < list.count; i++) list.weights[i] = value_small(0);
    for (size_t i = first; i < columns.count; i++) {
        const Column *item = columns.items[i];
        if (item->list != list.list) continue;
        list.weights[item->place - 1] = weights[i];
        list.are_bits = list.are_bits && column_is_whole(item) && item->low >= 0 && item->high <= 1;
    }
    try_place_value(&list, false, &best);
    try_place_value(&list, true, &best);
    if (!sample->in_loop && list.count >= SHORTEST_LOOP) try_loop(&list, &best);
    return best;
}

static bool is_first_of_its_list(Columns columns, size_t place) {
    for (size_t i = place; i-- > 0;)
        if (columns.items[i]->list == columns.items[place]->list) return false;
    return true;
}

Expr *sum_of_columns(const Sample *sample, Columns columns, const Value *weights, Value constant,
                     int64_t modulus) {
    Addends addends = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (!value_is_number(weights[i])) return NULL;
    for (size_t i = 0; i < columns.count; i++) {
        if (!columns.items[i]->list) {
            ARRAY_PUSH(sample->arena, &addends, (Addend){weights[i], columns.items[i]->expr});
        } else if (is_first_of_its_list(columns, i)) {
            const Addends together = items_together(sample, columns, weights, i, modulus);
            for (size_t k = 0; k < together.count; k++)
                ARRAY_PUSH(sample->arena, &addends, together.items[k]);
        }
    }
    search_spend(sample->search, 200 * columns.count);
    return sum_written(sample->arena, addends, constant);
}
