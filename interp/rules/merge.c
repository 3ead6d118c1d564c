#include "rules/merge.h"

#include "rules/sum.h"
#include "value/number.h"

typedef struct Merger {
    const Sample *sample;
    size_t count;
    Expr *place; /* the loop's name */
    /* If set, the loop is over the one row of constants in which the rules differ, and this gets that row. */
    Expr *const **options;
} Merger;

static bool all_constant(const Merger *merger, Expr *const *exprs) {
    for (size_t i = 0; i < merger->count; i++)
        if (exprs[i]->kind != EXPR_CONSTANT || !value_is_number(exprs[i]->value)) return false;
    return true;
}

static bool all_equal(const Merger *merger, Expr *const *exprs) {
    for (size_t i = 1; i < merger->count; i++)
        if (!expr_equal(exprs[0], exprs[i])) return false;
    return true;
}

static size_t period_of(const Merger *merger, Expr *const *exprs) {
    for (size_t period = 1;; period++) {
        size_t i = period;
        while (i < merger->count && expr_equal(exprs[i], exprs[i - period])) i++;
        if (i >= merger->count) return period;
    }
}

static Expr *merge_constants(const Merger *merger, Expr *const *exprs) {
    Arena *arena = merger->sample->arena;
    const Value step = number_subtract(arena, exprs[1]->value, exprs[0]->value);
    size_t even = 2;
    while (even < merger->count &&
           value_equal(number_add(arena, exprs[even - 1]->value, step), exprs[even]->value))
        even++;
    if (even == merger->count)
        return linear_write(
            arena, linear_of_one(arena, step, merger->place, number_subtract(arena, exprs[0]->value, step)));
    const size_t period = period_of(merger, exprs);
    if (period + 4 >= merger->count)
        return expr_item(arena, expr_compound(arena, EXPR_LIST, exprs, merger->count), merger->place);
    Expr *turned = expr_shifted(arena, expr_with(arena, merger->place, OPERATOR_MOD, (int64_t)period), 1);
    Expr *turn = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (size_t i = 0; i < period; i++) ARRAY_PUSH(arena, &turn->parts, exprs[(i + period - 1) % period]);
    return expr_item(arena, turn, turned);
}

static Expr **parts_at(const Merger *merger, Expr *const *exprs, size_t part) {
    Expr **parts = ARENA_ARRAY(merger->sample->arena, Expr *, merger->count);
    for (size_t i = 0; i < merger->count; i++) parts[i] = exprs[i]->parts.items[part];
    return parts;
}

static bool have_one_shape(const Merger *merger, Expr *const *exprs) {
    const Expr *first = exprs[0];
    for (size_t i = 1; i < merger->count; i++)
        if (exprs[i]->kind != first->kind || exprs[i]->operation != first->operation ||
            exprs[i]->builtin != first->builtin || exprs[i]->parts.count != first->parts.count)
            return false;
    return first->parts.count > 0;
}

static Expr *as_option(const Merger *merger, Expr *const *exprs) {
    for (size_t i = 0; *merger->options && i < merger->count; i++)
        if (!expr_equal((*merger->options)[i], exprs[i])) return NULL;
    *merger->options = exprs;
    return merger->place;
}

static Expr *merge(const Merger *merger, Expr *const *exprs) {
    Arena *arena = merger->sample->arena;
    if (all_equal(merger, exprs)) return exprs[0];
    if (all_constant(merger, exprs))
        return merger->options ? as_option(merger, exprs) : merge_constants(merger, exprs);
    if (!have_one_shape(merger, exprs)) return NULL;
    Expr *merged = expr_copy(arena, exprs[0]);
    for (size_t part = 0; part < merged->parts.count; part++) {
        merged->parts.items[part] = merge(merger, parts_at(merger, exprs, part));
        if (!merged->parts.items[part]) return NULL;
    }
    return merged;
}

/* All are items of one list, which can be picked at once. */
static Expr *as_picked(const Merger *merger, Expr *const *items) {
    Arena *arena = merger->sample->arena;
    if (!have_one_shape(merger, items) || !expr_is_operator(items[0], OPERATOR_INDEX) ||
        !all_equal(merger, parts_at(merger, items, 0)))
        return NULL;
    Expr **places = parts_at(merger, items, 1);
    const bool is_run = all_constant(merger, places);
    size_t run = 1;
    while (is_run && run < merger->count &&
           value_equal(number_add(arena, places[run - 1]->value, value_small(1)), places[run]->value))
        run++;
    Expr *picks = run == merger->count ? expr_operator(arena, OPERATOR_RANGE, places[0], places[run - 1])
                                       : expr_compound(arena, EXPR_LIST, places, merger->count);
    return expr_item(arena, items[0]->parts.items[0], picks);
}

static bool has_loop(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (has_loop(expr->parts.items[i])) return true;
    return expr->kind == EXPR_EACH;
}

static Expr *as_loop_over_places(const Merger *merger, Expr *const *items) {
    Arena *arena = merger->sample->arena;
    Expr *item = merge(merger, items);
    Expr *places = make_range(arena, 1, expr_small(arena, (int64_t)merger->count));
    return item ? expr_each(arena, item, merger->place, places, NULL) : NULL;
}

static Expr *as_loop_over_options(const Sample *sample, Expr *const *items, size_t count) {
    Arena *arena = sample->arena;
    Expr *const *options = NULL;
    const Merger merger = {sample, count, make_loop_name(arena, &sample->search->names, "kmn"), &options};
    Expr *item = merge(&merger, items);
    if (!item || !options) return NULL;
    return expr_each(arena, item, merger.place, expr_compound(arena, EXPR_LIST, options, count), NULL);
}

Expr *merge_items(const Sample *sample, Expr *const *items, size_t count) {
    if (count < 2) return NULL;
    const Merger merger = {sample, count, make_loop_name(sample->arena, &sample->search->names, "ijk"), NULL};
    Expr *best = as_picked(&merger, items);
    if (sample->in_loop || has_loop(items[0])) return best;
    best = expr_cheaper(best, as_loop_over_places(&merger, items));
    return expr_cheaper(best, as_loop_over_options(sample, items, count));
}
