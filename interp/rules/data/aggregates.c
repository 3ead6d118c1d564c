/* The aggregates of the lists that the performer knows. */
#include "rules/data/dataset.h"

#include <string.h>

enum {

    MOST_COUNTED = 7,
    LARGEST_BASE = 60,
    LARGEST_MARK = 4000,
    LONGEST_PRODUCT = 12,
    LONGEST_ORDER = 4
};

static void add(Dataset *data, const Column *list, Expr *expr) {
    if (fuel_is_out(&data->search->fuel)) return;
    Column *aggregate = column_of_expr(data, expr);
    if (!aggregate || !aggregate->residues || aggregate->distinct == 1) return;
    for (size_t i = 0; i < data->aggregates.count; i++)
        if (memcmp(data->aggregates.items[i]->residues, aggregate->residues, data->count * sizeof(Residue)) ==
            0)
            return;
    aggregate->aggregated = list;
    ARRAY_PUSH(data->arena, &data->aggregates, aggregate);
}

static void add_mark(Dataset *data, const Column *list, Expr *mark) {
    add(data, list, expr_call_on_two(data->arena, BUILTIN_COUNT, mark, list->expr));
    add(data, list, expr_call_on_two(data->arena, BUILTIN_POSITION, mark, list->expr));
}

static void add_both_ways(Dataset *data, const Column *list, Expr *digits, int64_t base) {
    Arena *arena = data->arena;
    add(data, list, rule_call_in_base(arena, BUILTIN_NUMBER, digits, base));
    add(data, list,
        rule_call_in_base(arena, BUILTIN_NUMBER, expr_call_on(arena, BUILTIN_REVERSE, digits), base));
}

static void add_place_values(Dataset *data, const Column *list, int64_t base) {
    Arena *arena = data->arena;
    add_both_ways(data, list, list->expr, base);
    if (column_common_length(data, list) != SIZE_MAX) return;
    /* Lists of different lengths are told apart by a 1 in front of their digits. */
    add(data, list,
        expr_operator(arena, OPERATOR_POWER, expr_small(arena, base),
                      expr_call_on(arena, BUILTIN_LENGTH, list->expr)));
    Expr *one = expr_compound(arena, EXPR_LIST, (Expr *[]){expr_small(arena, 1)}, 1);
    Expr *orders[] = {list->expr, expr_call_on(arena, BUILTIN_REVERSE, list->expr)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        add(data, list,
            rule_call_in_base(arena, BUILTIN_NUMBER, expr_operator(arena, OPERATOR_ADD, one, orders[i]),
                              base));
}

/* The sum of the places of the yeses; or the sum of 2 to the power of each item. */
static void add_loops(Dataset *data, const Column *list, Contents contents) {
    Arena *arena = data->arena;
    Expr *name = dataset_loop_name(data, "ijk");
    Expr *each = NULL;
    if (contents.low == 0 && contents.high == 1) {
        Expr *places = rule_range(arena, 1, expr_call_on(arena, BUILTIN_LENGTH, list->expr));
        each = expr_each(arena, name, name, places, expr_item(arena, list->expr, name));
    } else if (contents.low >= 0 && contents.high <= LARGEST_BASE) {
        each = expr_each(arena, expr_operator(arena, OPERATOR_POWER, expr_small(arena, 2), name), name,
                         list->expr, NULL);
    }
    if (each) add(data, list, expr_call_on(arena, BUILTIN_SUM, each));
}

/* Which order it is, if the list is always the same few numbers in some order. */
static void add_order(Dataset *data, const Column *list, Contents contents) {
    Arena *arena = data->arena;
    if (contents.longest < 3 || contents.longest > LONGEST_ORDER || contents.low < 0 ||
        contents.high - contents.low + 1 != (int64_t)contents.longest)
        return;
    Expr *orders = expr_call_on(arena, BUILTIN_PERMUTATIONS,
                                rule_range(arena, contents.low, expr_small(arena, contents.high)));
    add(data, list, expr_call_on_two(arena, BUILTIN_POSITION, list->expr, orders));
}

static void add_of_small_numbers(Dataset *data, const Column *list, Contents contents) {
    Arena *arena = data->arena;
    if (contents.low >= 0 && contents.high < LARGEST_BASE) {
        const int64_t base = contents.high - contents.low + 1;
        if (base > 1) add_place_values(data, list, base);
        if (base != 10 && contents.high < 10) add_place_values(data, list, 10);
    }
    for (int64_t item = contents.low;
         contents.low >= 0 && contents.high - contents.low < MOST_COUNTED && item <= contents.high; item++) {
        add_mark(data, list, expr_small(arena, item));
    }
    add_order(data, list, contents);
    if (!data->in_loop && column_common_length(data, list) == SIZE_MAX) add_loops(data, list, contents);
}

static void add_with_number(Dataset *data, const Column *list, Expr *number) {
    Arena *arena = data->arena;
    Expr *whole = list->expr;
    add(data, list, expr_item(arena, whole, number));
    add(data, list, expr_item(arena, whole, expr_shifted(arena, number, 1)));
    add_mark(data, list, number);
    add(data, list, expr_call_on_two(arena, BUILTIN_NUMBER, whole, number));
    add(data, list,
        expr_call_on_two(arena, BUILTIN_NUMBER, expr_call_on(arena, BUILTIN_REVERSE, whole), number));
}

/* Answers in words may be binary digits too. */
static void add_text_marks(Dataset *data, const Column *list, Expr *text) {
    Arena *arena = data->arena;
    add_mark(data, list, text);
    if (data->in_loop) return;
    Expr *name = dataset_loop_name(data, "cnv");
    Expr *bits = expr_each(arena, expr_operator(arena, OPERATOR_EQUAL, name, text), name, list->expr, NULL);
    add_both_ways(data, list, bits, 2);
}

/* More than two words are digits in a larger base, in the script's order. */
static void add_words_as_digits(Dataset *data, const Column *list) {
    Arena *arena = data->arena;
    const Values words = column_texts(data, list);
    if (words.count < 3 || data->in_loop) return;
    Expr *name = dataset_loop_name(data, "cnv");
    Expr *place = expr_call_on_two(arena, BUILTIN_POSITION, name,
                                   expr_value(arena, value_list(arena, words.items, words.count)));
    add_both_ways(data, list, expr_each(arena, expr_shifted(arena, place, -1), name, list->expr, NULL),
                  (int64_t)words.count);
}

/* How often, and where, the list has something that the script mentions. */
static void add_marks(Dataset *data, const Column *list, Contents contents) {
    Arena *arena = data->arena;
    const Hints *hints = &data->search->hints;
    if (!contents.fit_words) add_words_as_digits(data, list);
    for (size_t i = 0; !contents.fit_words && i < hints->texts.count && i < MOST_COUNTED; i++)
        add_text_marks(data, list, expr_value(arena, hints->texts.items[i]));
    if (!contents.fit_words || contents.longest < MOST_COUNTED || contents.low + MOST_COUNTED > contents.high)
        return;
    add_mark(data, list, expr_small(arena, contents.low));
    for (size_t i = 0; i < hints->numbers.count && i < 3; i++)
        add_mark(data, list, expr_small(arena, hints->numbers.items[i]));
}

static void add_of_list(Dataset *data, const Column *list) {
    Arena *arena = data->arena;
    const Contents contents = column_contents(data, list);
    /* L[1] + L[2] is plainer than the sum of a pair, and L[1] than first(L) where the length is fixed. */
    const size_t length = column_common_length(data, list);
    if (length > 2) add(data, list, expr_call_on(arena, BUILTIN_SUM, list->expr));
    const BuiltinId ends[] = {BUILTIN_LENGTH, BUILTIN_FIRST, BUILTIN_LAST};
    for (size_t i = 0; i < COUNT_OF(ends) && length == SIZE_MAX; i++)
        add(data, list, expr_call_on(arena, ends[i], list->expr));
    Expr *extremes[] = {expr_call_on(arena, BUILTIN_MAX, list->expr),
                        expr_call_on(arena, BUILTIN_MIN, list->expr)};
    for (size_t i = 0; i < COUNT_OF(extremes); i++) add(data, list, extremes[i]);
    if (contents.longest <= LONGEST_PRODUCT)
        add(data, list, expr_call_on(arena, BUILTIN_PRODUCT, list->expr));
    if (contents.fit_words && contents.longest > 0 && length > 2) add_of_small_numbers(data, list, contents);
    for (size_t i = 0; i < data->numbers.count && i < MOST_LISTS; i++) {
        const Column *number = data->numbers.items[i];
        if (number->distinct > 2 && number->high <= LARGEST_MARK) add_with_number(data, list, number->expr);
    }
    add_marks(data, list, contents);
    for (size_t i = 0; i < COUNT_OF(extremes) && length > 2; i++)
        add(data, list, expr_call_on_two(arena, BUILTIN_POSITION, extremes[i], list->expr));
}

Columns dataset_aggregates(Dataset *data) {
    for (size_t i = 0; !data->has_aggregates && i < data->lists.count && i < MOST_LISTS; i++)
        add_of_list(data, data->lists.items[i]);
    data->has_aggregates = true;
    return data->aggregates;
}
