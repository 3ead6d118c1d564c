/* A rule that looks its answer up, as a table. */
#include "explain/recipe/recipe.h"

#include "explain/recipe/rule_shape.h"
#include "explain/working/working.h"
#include "syntax/expr.h"
#include "value/number.h"

#include <stdlib.h>

/* A list that is written out in the rule; no value for anything else. */
static Value written_list(Arena *arena, const Subject *subject, const Expr *expr) {
    if (expr->kind != EXPR_LIST) return value_none();
    const Value *no_names = ARENA_ARRAY(arena, Value, subject->program->names.count);
    const Value list = evaluate(arena, subject->program, expr, no_names, &(Budget){0});
    return list.kind == VALUE_LIST ? list : value_none();
}

static bool seen_before(Arena *arena, HashIndex *index, const List *pairs, size_t at) {
    const Value key = pairs->items[at].list->items[0];
    for (HashProbe probe = hash_probe(value_hash(key)); hash_next(index, &probe);)
        if (value_equal(pairs->items[probe.entry].list->items[0], key)) return true;
    hash_insert(arena, index, value_hash(key), at);
    return false;
}

static bool is_list_of(Value value, size_t count) {
    return value.kind == VALUE_LIST && value.list->count == count;
}

/* A key such as [a, b] gets a column for each item. */
static bool lookup_table(Arena *arena, const Expr *key, const List *pairs, RuleTable *table) {
    const bool spread = key->kind == EXPR_LIST;
    for (size_t i = 0; i < (spread ? key->parts.count : 1); i++)
        ARRAY_PUSH(arena, &table->headings, expr_string(arena, spread ? key->parts.items[i] : key));
    HashIndex index = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        if (!is_list_of(pairs->items[i], 2)) return false;
        const Value *pair = pairs->items[i].list->items;
        if (spread && !is_list_of(pair[0], key->parts.count)) return false;
        if (seen_before(arena, &index, pairs, i)) continue;
        Strings row = {0};
        for (size_t j = 0; j < table->headings.count; j++)
            ARRAY_PUSH(arena, &row, value_string(arena, spread ? pair[0].list->items[j] : pair[0]));
        ARRAY_PUSH(arena, &row, value_string(arena, pair[1]));
        ARRAY_PUSH(arena, &table->rows, row);
    }
    return true;
}

/* The r of r + 1 or r - 1, and what is added to it. */
static const Expr *unshifted(Arena *arena, const Expr *expr, Value *shift) {
    *shift = value_small(0);
    if ((!expr_is_operator(expr, OPERATOR_ADD) && !expr_is_operator(expr, OPERATOR_SUBTRACT)) ||
        !value_is_number(rule_constant_of(expr->parts.items[1])))
        return expr;
    *shift = operator_apply(arena, expr->operation, *shift, expr->parts.items[1]->value);
    return expr->parts.items[0];
}

static void add_pair(Arena *arena, RuleTable *table, Value key, Value result) {
    Strings row = {0};
    ARRAY_PUSH(arena, &row, value_string(arena, key));
    ARRAY_PUSH(arena, &row, value_string(arena, result));
    ARRAY_PUSH(arena, &table->rows, row);
}

/* [...][r + 1] is headed r, and its first row is for 0. An index that is itself a list picks several items,
 * which no row of a table would show. */
static bool indexed_table(Arena *arena, const Subject *subject, const Expr *rule, RuleTable *table) {
    const Value items = written_list(arena, subject, rule->parts.items[0]);
    Value shift;
    const Expr *index = unshifted(arena, rule->parts.items[1], &shift);
    const Spectator *someone = value_is_none(items) ? NULL : pleasant_spectator(arena, subject, NULL);
    if (!someone ||
        !value_is_number(evaluate(arena, subject->program, index, someone->names, subject->budget)))
        return false;
    ARRAY_PUSH(arena, &table->headings, expr_string(arena, index));
    for (size_t i = 0; i < items.list->count; i++)
        add_pair(arena, table, number_subtract(arena, value_small((int64_t)i + 1), shift),
                 items.list->items[i]);
    return true;
}

/* By key, and then by place, so that the first of two equal keys stays first. */
static int by_key(const void *left, const void *right) {
    return value_order(*(const Value *)left, *(const Value *)right);
}

/* position(r, [...]) + 4, as the pairs of a lookup in the order of their keys. */
static Value pairs_by_position(Arena *arena, const List *keys, Value shift) {
    Values pairs = {0};
    for (size_t i = 0; i < keys->count; i++) {
        const Value pair[] = {keys->items[i], number_add(arena, value_small((int64_t)i + 1), shift)};
        const Value item = value_list(arena, arena_copy(arena, pair, 2, sizeof *pair), 2);
        if (value_is_fault(item)) return item;
        ARRAY_PUSH(arena, &pairs, item);
    }
    if (pairs.count > 1) qsort(pairs.items, pairs.count, sizeof(Value), by_key);
    return value_list(arena, pairs.items, pairs.count);
}

static bool fill_table(Arena *arena, const Subject *subject, const Expr *rule, RuleTable *table) {
    if (expr_is_operator(rule, OPERATOR_INDEX)) return indexed_table(arena, subject, rule, table);
    Value shift;
    const Expr *call = unshifted(arena, rule, &shift);
    if (!expr_is_builtin(rule, BUILTIN_LOOKUP) && !expr_is_builtin(call, BUILTIN_POSITION)) return false;
    Value pairs = written_list(arena, subject, call->parts.items[1]);
    if (pairs.kind == VALUE_LIST && expr_is_builtin(call, BUILTIN_POSITION))
        pairs = pairs_by_position(arena, pairs.list, shift);
    return pairs.kind == VALUE_LIST && lookup_table(arena, call->parts.items[0], pairs.list, table);
}

bool recipe_table(Arena *arena, const Subject *subject, size_t target, RuleTable *table) {
    const Expr *rule = subject->rules ? subject->rules[target] : NULL;
    *table = (RuleTable){0};
    if (!rule || !fill_table(arena, subject, rule, table)) return false;
    ARRAY_PUSH(arena, &table->headings, expr_string(arena, subject->program->targets.items[target]));
    return true;
}
