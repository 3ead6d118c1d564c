#include "rules/write/write.h"

#include "value/number.h"

typedef struct AntiUnifier {
    const Dataset *data;
    size_t count;
    Expr *place; /* the loop's name */
    /* If set, the loop is over the one row of constants in which the rules differ, and this gets that row. */
    Expr *const **options;
} AntiUnifier;

static bool all_constant(const AntiUnifier *unifier, Expr *const *exprs) {
    for (size_t i = 0; i < unifier->count; i++)
        if (exprs[i]->kind != EXPR_CONSTANT || !value_is_number(exprs[i]->value)) return false;
    return true;
}

static bool all_equal(const AntiUnifier *unifier, Expr *const *exprs) {
    for (size_t i = 1; i < unifier->count; i++)
        if (!expr_equal(exprs[0], exprs[i])) return false;
    return true;
}

static size_t period_of(const AntiUnifier *unifier, Expr *const *exprs) {
    for (size_t period = 1;; period++) {
        size_t i = period;
        while (i < unifier->count && expr_equal(exprs[i], exprs[i - period])) i++;
        if (i >= unifier->count) return period;
    }
}

static Expr *merge_constants(const AntiUnifier *unifier, Expr *const *exprs) {
    Arena *arena = unifier->data->arena;
    const Value step = number_subtract(arena, exprs[1]->value, exprs[0]->value);
    size_t even = 2;
    while (even < unifier->count &&
           value_equal(number_add(arena, exprs[even - 1]->value, step), exprs[even]->value))
        even++;
    if (even == unifier->count)
        return linear_write(
            arena, linear_of_one(arena, step, unifier->place, number_subtract(arena, exprs[0]->value, step)));
    const size_t period = period_of(unifier, exprs);
    if (period + 4 >= unifier->count)
        return expr_item(arena, expr_compound(arena, EXPR_LIST, exprs, unifier->count), unifier->place);
    Expr *turned = expr_shifted(arena, expr_with(arena, unifier->place, OPERATOR_MOD, (int64_t)period), 1);
    Expr *turn = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (size_t i = 0; i < period; i++) ARRAY_PUSH(arena, &turn->parts, exprs[(i + period - 1) % period]);
    return expr_item(arena, turn, turned);
}

static Expr **parts_at(const AntiUnifier *unifier, Expr *const *exprs, size_t part) {
    Expr **parts = ARENA_ARRAY(unifier->data->arena, Expr *, unifier->count);
    for (size_t i = 0; i < unifier->count; i++) parts[i] = exprs[i]->parts.items[part];
    return parts;
}

static bool have_one_shape(const AntiUnifier *unifier, Expr *const *exprs) {
    const Expr *first = exprs[0];
    for (size_t i = 1; i < unifier->count; i++)
        if (exprs[i]->kind != first->kind || exprs[i]->operation != first->operation ||
            exprs[i]->builtin != first->builtin || exprs[i]->parts.count != first->parts.count)
            return false;
    return first->parts.count > 0;
}

static Expr *as_option(const AntiUnifier *unifier, Expr *const *exprs) {
    for (size_t i = 0; *unifier->options && i < unifier->count; i++)
        if (!expr_equal((*unifier->options)[i], exprs[i])) return NULL;
    *unifier->options = exprs;
    return unifier->place;
}

static Expr *merge(const AntiUnifier *unifier, Expr *const *exprs) {
    Arena *arena = unifier->data->arena;
    if (all_equal(unifier, exprs)) return exprs[0];
    if (all_constant(unifier, exprs))
        return unifier->options ? as_option(unifier, exprs) : merge_constants(unifier, exprs);
    if (!have_one_shape(unifier, exprs)) return NULL;
    Expr *merged = expr_copy(arena, exprs[0]);
    for (size_t part = 0; part < merged->parts.count; part++) {
        merged->parts.items[part] = merge(unifier, parts_at(unifier, exprs, part));
        if (!merged->parts.items[part]) return NULL;
    }
    return merged;
}

/* All are items of one list, which can be picked at once. */
static Expr *as_picked(const AntiUnifier *unifier, Expr *const *items) {
    Arena *arena = unifier->data->arena;
    if (!have_one_shape(unifier, items) || !expr_is_operator(items[0], OPERATOR_INDEX) ||
        !all_equal(unifier, parts_at(unifier, items, 0)))
        return NULL;
    Expr **places = parts_at(unifier, items, 1);
    const bool is_run = all_constant(unifier, places);
    size_t run = 1;
    while (is_run && run < unifier->count &&
           value_equal(number_add(arena, places[run - 1]->value, value_small(1)), places[run]->value))
        run++;
    Expr *picks = run == unifier->count ? expr_operator(arena, OPERATOR_RANGE, places[0], places[run - 1])
                                        : expr_compound(arena, EXPR_LIST, places, unifier->count);
    return expr_item(arena, items[0]->parts.items[0], picks);
}

static bool has_loop(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (has_loop(expr->parts.items[i])) return true;
    return expr->kind == EXPR_EACH;
}

static Expr *as_loop_over_places(const AntiUnifier *unifier, Expr *const *items) {
    Arena *arena = unifier->data->arena;
    Expr *item = merge(unifier, items);
    Expr *places = rule_range(arena, 1, expr_small(arena, (int64_t)unifier->count));
    return item ? expr_each(arena, item, unifier->place, places, NULL) : NULL;
}

static Expr *as_loop_over_options(const Dataset *data, Expr *const *items, size_t count) {
    Arena *arena = data->arena;
    Expr *const *options = NULL;
    const AntiUnifier unifier = {data, count, dataset_loop_name(data, "kmn"), &options};
    Expr *item = merge(&unifier, items);
    if (!item || !options) return NULL;
    return expr_each(arena, item, unifier.place, expr_compound(arena, EXPR_LIST, options, count), NULL);
}

Expr *write_items_as_one(const Dataset *data, Expr *const *items, size_t count) {
    if (count < 2) return NULL;
    const AntiUnifier unifier = {data, count, dataset_loop_name(data, "ijk"), NULL};
    Expr *best = as_picked(&unifier, items);
    if (data->in_loop || has_loop(items[0])) return best;
    best = expr_cheaper(best, as_loop_over_places(&unifier, items));
    return expr_cheaper(best, as_loop_over_options(data, items, count));
}
