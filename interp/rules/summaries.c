#include "rules/summaries.h"

#include "rules/constants.h"

#include <string.h>

enum {

    MOST_COUNTED = 7,
    LARGEST_BASE = 60,
    LARGEST_MARK = 4000,
    LONGEST_PRODUCT = 12,
    LONGEST_ORDER = 4
};

static void add(Sample *sample, const Column *list, Expr *expr) {
    if (sample->search->work_left == 0) return;
    Column *summary = column_of_expr(sample, expr);
    if (!summary || !summary->residues || summary->variety == 1) return;
    for (size_t i = 0; i < sample->summaries.count; i++)
        if (memcmp(sample->summaries.items[i]->residues, summary->residues,
                   sample->count * sizeof(Residue)) == 0)
            return;
    summary->summed = list;
    ARRAY_PUSH(sample->arena, &sample->summaries, summary);
}

static void add_mark(Sample *sample, const Column *list, Expr *mark) {
    add(sample, list, expr_call_on_two(sample->arena, BUILTIN_COUNT, mark, list->expr));
    add(sample, list, expr_call_on_two(sample->arena, BUILTIN_POSITION, mark, list->expr));
}

static void add_both_ways(Sample *sample, const Column *list, Expr *digits, int64_t base) {
    Arena *arena = sample->arena;
    add(sample, list, make_call_in_base(arena, BUILTIN_NUMBER, digits, base));
    add(sample, list,
        make_call_in_base(arena, BUILTIN_NUMBER, expr_call_on(arena, BUILTIN_REVERSE, digits), base));
}

static void add_place_values(Sample *sample, const Column *list, int64_t base) {
    Arena *arena = sample->arena;
    add_both_ways(sample, list, list->expr, base);
    if (column_common_length(sample, list) != SIZE_MAX) return;
    /* Where the length varies it carries a digit of its own, in front of the others. */
    add(sample, list,
        expr_operator(arena, OPERATOR_POWER, expr_small(arena, base),
                      expr_call_on(arena, BUILTIN_LENGTH, list->expr)));
    Expr *one = expr_compound(arena, EXPR_LIST, (Expr *[]){expr_small(arena, 1)}, 1);
    Expr *orders[] = {list->expr, expr_call_on(arena, BUILTIN_REVERSE, list->expr)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        add(sample, list,
            make_call_in_base(arena, BUILTIN_NUMBER, expr_operator(arena, OPERATOR_ADD, one, orders[i]),
                              base));
}

/* The places of the yeses, added up; and the list read as exponents. */
static void add_loops(Sample *sample, const Column *list, Contents contents) {
    Arena *arena = sample->arena;
    Expr *name = make_loop_name(arena, &sample->search->names, "ijk");
    Expr *each = NULL;
    if (contents.low == 0 && contents.high == 1) {
        Expr *places = make_range(arena, 1, expr_call_on(arena, BUILTIN_LENGTH, list->expr));
        each = expr_each(arena, name, name, places, expr_item(arena, list->expr, name));
    } else if (contents.low >= 0 && contents.high <= LARGEST_BASE) {
        each = expr_each(arena, expr_operator(arena, OPERATOR_POWER, expr_small(arena, 2), name), name,
                         list->expr, NULL);
    }
    if (each) add(sample, list, expr_call_on(arena, BUILTIN_SUM, each));
}

/* Which order it is, if the list is always the same few numbers in some order. */
static void add_order(Sample *sample, const Column *list, Contents contents) {
    Arena *arena = sample->arena;
    if (contents.longest < 3 || contents.longest > LONGEST_ORDER || contents.low < 0 ||
        contents.high - contents.low + 1 != (int64_t)contents.longest)
        return;
    Expr *orders = expr_call_on(arena, BUILTIN_PERMUTATIONS,
                                make_range(arena, contents.low, expr_small(arena, contents.high)));
    add(sample, list, expr_call_on_two(arena, BUILTIN_POSITION, list->expr, orders));
}

static void add_of_small_numbers(Sample *sample, const Column *list, Contents contents) {
    Arena *arena = sample->arena;
    if (contents.low >= 0 && contents.high < LARGEST_BASE) {
        const int64_t base = contents.high - contents.low + 1;
        if (base > 1) add_place_values(sample, list, base);
        if (base != 10 && contents.high < 10) add_place_values(sample, list, 10);
    }
    for (int64_t item = contents.low;
         contents.low >= 0 && contents.high - contents.low < MOST_COUNTED && item <= contents.high; item++) {
        add_mark(sample, list, expr_small(arena, item));
    }
    add_order(sample, list, contents);
    if (!sample->in_loop && column_common_length(sample, list) == SIZE_MAX) add_loops(sample, list, contents);
}

static void add_with_number(Sample *sample, const Column *list, Expr *number) {
    Arena *arena = sample->arena;
    Expr *whole = list->expr;
    add(sample, list, expr_item(arena, whole, number));
    add(sample, list, expr_item(arena, whole, expr_shifted(arena, number, 1)));
    add_mark(sample, list, number);
    add(sample, list, expr_call_on_two(arena, BUILTIN_NUMBER, whole, number));
    add(sample, list,
        expr_call_on_two(arena, BUILTIN_NUMBER, expr_call_on(arena, BUILTIN_REVERSE, whole), number));
}

/* Answers in words may be binary digits too. */
static void add_text_marks(Sample *sample, const Column *list, Expr *text) {
    Arena *arena = sample->arena;
    add_mark(sample, list, text);
    if (sample->in_loop) return;
    Expr *name = make_loop_name(arena, &sample->search->names, "cnv");
    Expr *bits = expr_each(arena, expr_operator(arena, OPERATOR_EQUAL, name, text), name, list->expr, NULL);
    add_both_ways(sample, list, bits, 2);
}

/* So may more than two words be, in the order in which the script has them. */
static void add_words_as_digits(Sample *sample, const Column *list) {
    Arena *arena = sample->arena;
    const Values words = column_texts(sample, list);
    if (words.count < 3 || sample->in_loop) return;
    Expr *name = make_loop_name(arena, &sample->search->names, "cnv");
    Expr *place = expr_call_on_two(arena, BUILTIN_POSITION, name,
                                   expr_value(arena, value_list(arena, words.items, words.count)));
    add_both_ways(sample, list, expr_each(arena, expr_shifted(arena, place, -1), name, list->expr, NULL),
                  (int64_t)words.count);
}

/* How often, and where, the list has something that the script mentions. */
static void add_marks(Sample *sample, const Column *list, Contents contents) {
    Arena *arena = sample->arena;
    const Constants *constants = search_constants(sample->search);
    if (!contents.are_tame) add_words_as_digits(sample, list);
    for (size_t i = 0; !contents.are_tame && i < constants->texts.count && i < MOST_COUNTED; i++)
        add_text_marks(sample, list, expr_value(arena, constants->texts.items[i]));
    if (!contents.are_tame || contents.longest < MOST_COUNTED || contents.low + MOST_COUNTED > contents.high)
        return;
    add_mark(sample, list, expr_small(arena, contents.low));
    for (size_t i = 0; i < constants->wholes.count && i < 3; i++)
        add_mark(sample, list, expr_small(arena, constants->wholes.items[i]));
}

static void add_of_list(Sample *sample, const Column *list) {
    Arena *arena = sample->arena;
    const Contents contents = column_contents(sample, list);
    /* Whatever a pair has to say linearly, its items say more plainly; so do first(L) and last(L) of any list
     * whose length is fixed. */
    const size_t length = column_common_length(sample, list);
    if (length > 2) add(sample, list, expr_call_on(arena, BUILTIN_SUM, list->expr));
    const BuiltinId ends[] = {BUILTIN_LENGTH, BUILTIN_FIRST, BUILTIN_LAST};
    for (size_t i = 0; i < COUNT_OF(ends) && length == SIZE_MAX; i++)
        add(sample, list, expr_call_on(arena, ends[i], list->expr));
    Expr *extremes[] = {expr_call_on(arena, BUILTIN_MAX, list->expr),
                        expr_call_on(arena, BUILTIN_MIN, list->expr)};
    for (size_t i = 0; i < COUNT_OF(extremes); i++) add(sample, list, extremes[i]);
    if (contents.longest <= LONGEST_PRODUCT)
        add(sample, list, expr_call_on(arena, BUILTIN_PRODUCT, list->expr));
    if (contents.are_tame && contents.longest > 0 && length > 2) add_of_small_numbers(sample, list, contents);
    for (size_t i = 0; i < sample->numbers.count && i < MOST_LISTS; i++) {
        const Column *number = sample->numbers.items[i];
        if (number->variety > 2 && number->high <= LARGEST_MARK) add_with_number(sample, list, number->expr);
    }
    add_marks(sample, list, contents);
    for (size_t i = 0; i < COUNT_OF(extremes) && length > 2; i++)
        add(sample, list, expr_call_on_two(arena, BUILTIN_POSITION, extremes[i], list->expr));
}

Columns sample_summaries(Sample *sample) {
    for (size_t i = 0; !sample->has_summaries && i < sample->lists.count && i < MOST_LISTS; i++)
        add_of_list(sample, sample->lists.items[i]);
    sample->has_summaries = true;
    return sample->summaries;
}
