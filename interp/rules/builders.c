#include "rules/builders.h"

#include "value/number.h"

bool list_is_run(Arena *arena, const List *list) {
    for (size_t i = 1; i < list->count; i++)
        if (!value_equal(list->items[i], number_add(arena, list->items[i - 1], value_small(1)))) return false;
    return list->count == 0 || number_is_whole(list->items[0]);
}

Expr *rule_constant(Arena *arena, Value value) {
    const List *list = value.kind == VALUE_LIST ? value.list : NULL;
    if (!list || list->count < SHORTEST_RUN || !list_is_run(arena, list)) return expr_value(arena, value);
    return expr_operator(arena, OPERATOR_RANGE, expr_value(arena, list->items[0]),
                         expr_value(arena, list->items[list->count - 1]));
}

Expr *rule_quotient(Arena *arena, Expr *number, int64_t divisor) {
    const Expr *factor = expr_is_operator(number, OPERATOR_MULTIPLY) ? number->parts.items[0] : NULL;
    if (factor && factor->kind == EXPR_CONSTANT && factor->value.kind == VALUE_SMALL &&
        factor->value.small > 1 && divisor % factor->value.small == 0)
        return expr_with(arena, number->parts.items[1], OPERATOR_DIV, divisor / factor->value.small);
    return expr_with(arena, number, OPERATOR_DIV, divisor);
}

static Expr *move_inwards(void *context, Expr *copy) {
    (void)context;
    if ((copy->kind == EXPR_NAME || copy->kind == EXPR_CLAUSE) && copy->variable.scope == SCOPE_LOCAL)
        copy->variable.slot++;
    return copy;
}

Expr *rule_moved_inwards(Arena *arena, const Expr *expr) {
    return expr_substitute(arena, expr, move_inwards, NULL);
}

int64_t roundest_between(int64_t low, int64_t high) {
    if (low <= 0 && high >= 0) return 0;
    if (high < 0) return -roundest_between(-high, -low);
    int64_t step = 1;
    while (step <= high / 10 && high / (step * 10) * (step * 10) >= low) step *= 10;
    return (low + step - 1) / step * step;
}
