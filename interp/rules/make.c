#include "rules/make.h"

#include "value/number.h"

#include <string.h>

bool list_is_run(Arena *arena, const List *list) {
    for (size_t i = 1; i < list->count; i++)
        if (!value_equal(list->items[i], number_add(arena, list->items[i - 1], value_small(1)))) return false;
    return list->count == 0 || number_is_whole(list->items[0]);
}

Expr *make_constant(Arena *arena, Value value) {
    const List *list = value.kind == VALUE_LIST ? value.list : NULL;
    if (!list || list->count < SHORTEST_RUN || !list_is_run(arena, list)) return expr_value(arena, value);
    return expr_operator(arena, OPERATOR_RANGE, expr_value(arena, list->items[0]),
                         expr_value(arena, list->items[list->count - 1]));
}

Expr *make_call(Arena *arena, BuiltinId id, Expr *argument) {
    return expr_call(arena, id, &argument, 1);
}

Expr *make_call_on_two(Arena *arena, BuiltinId id, Expr *first, Expr *second) {
    return expr_call(arena, id, (Expr *[]){first, second}, 2);
}

Expr *make_call_in_base(Arena *arena, BuiltinId id, Expr *argument, int64_t base) {
    if (base == 10) return make_call(arena, id, argument);
    return make_call_on_two(arena, id, argument, expr_small(arena, base));
}

Expr *make_with(Arena *arena, Expr *left, Operator operation, int64_t right) {
    return expr_operator(arena, operation, left, expr_small(arena, right));
}

Expr *make_shifted(Arena *arena, Expr *expr, int64_t shift) {
    if (shift == 0) return expr;
    return shift > 0 ? make_with(arena, expr, OPERATOR_ADD, shift)
                     : make_with(arena, expr, OPERATOR_SUBTRACT, -shift);
}

Expr *make_quotient(Arena *arena, Expr *number, int64_t divisor) {
    const Expr *factor = expr_is_operator(number, OPERATOR_MULTIPLY) ? number->parts.items[0] : NULL;
    if (factor && factor->kind == EXPR_CONSTANT && factor->value.kind == VALUE_SMALL &&
        factor->value.small > 1 && divisor % factor->value.small == 0)
        return make_with(arena, number->parts.items[1], OPERATOR_DIV, divisor / factor->value.small);
    return make_with(arena, number, OPERATOR_DIV, divisor);
}

Expr *make_root(Arena *arena, Expr *number, Value degree) {
    if (value_is(degree, 2)) return make_call(arena, BUILTIN_SQRT, number);
    return make_call_on_two(arena, BUILTIN_ROOT, number, expr_value(arena, degree));
}

Expr *make_not(Arena *arena, Expr *condition) {
    static const Operator OPPOSITES[][2] = {{OPERATOR_EQUAL, OPERATOR_NOT_EQUAL},
                                            {OPERATOR_LESS, OPERATOR_GREATER_EQUAL},
                                            {OPERATOR_GREATER, OPERATOR_LESS_EQUAL}};
    Expr *const *parts = condition->parts.items;
    for (size_t i = 0; i < COUNT_OF(OPPOSITES); i++)
        if (expr_is_operator(condition, OPPOSITES[i][0]))
            return expr_operator(arena, OPPOSITES[i][1], parts[0], parts[1]);
    if (expr_is_builtin(condition, BUILTIN_ODD)) return make_call(arena, BUILTIN_EVEN, parts[0]);
    return expr_compound(arena, EXPR_NOT, &condition, 1);
}

Expr *make_item(Arena *arena, Expr *list, Expr *place) {
    return expr_operator(arena, OPERATOR_INDEX, list, place);
}

Expr *make_negation(Arena *arena, Expr *expr) {
    return expr_compound(arena, EXPR_NEGATE, &expr, 1);
}

Expr *make_if(Arena *arena, Expr *condition, Expr *then, Expr *otherwise) {
    return expr_compound(arena, EXPR_IF, (Expr *[]){condition, then, otherwise}, 3);
}

Expr *make_range(Arena *arena, int64_t low, Expr *high) {
    return expr_operator(arena, OPERATOR_RANGE, expr_small(arena, low), high);
}

Expr *make_loop_name(Arena *arena, const Strings *taken, const char *letters) {
    const char *name = arena_string(arena, letters, 1);
    for (size_t i = 1; strings_contain(taken, name); i++)
        name = i < strlen(letters) ? arena_string(arena, letters + i, 1)
                                   : format_string(arena, "%c_%zu", letters[0], i);
    return expr_name(arena, name, SCOPE_LOCAL, 0);
}

typedef struct NameReplacement {
    Arena *arena;
    size_t slot;
    const Expr *replacement; /* may be NULL */
} NameReplacement;

static Expr *replace_name(void *context, Expr *copy) {
    const NameReplacement *name = context;
    if (name->replacement && expr_is_name(copy, name->slot)) return make_copy(name->arena, name->replacement);
    if (copy->kind == EXPR_CONSTANT) copy->value = value_copy(name->arena, copy->value);
    const char *spelling = copy->variable.name;
    if (spelling) copy->variable.name = arena_string(name->arena, spelling, strlen(spelling));
    return copy;
}

Expr *make_substituted(Arena *arena, const Expr *expr, size_t slot, const Expr *replacement) {
    return expr_substitute(arena, expr, replace_name, &(NameReplacement){arena, slot, replacement});
}

Expr *make_copy(Arena *arena, const Expr *expr) {
    return make_substituted(arena, expr, 0, NULL);
}

static void move_inwards(Expr *expr) {
    if ((expr->kind == EXPR_NAME || expr->kind == EXPR_CLAUSE) && expr->variable.scope == SCOPE_LOCAL)
        expr->variable.slot++;
    for (size_t i = 0; i < expr->parts.count; i++) move_inwards(expr->parts.items[i]);
}

Expr *make_moved_inwards(Arena *arena, const Expr *expr) {
    Expr *moved = make_copy(arena, expr);
    move_inwards(moved);
    return moved;
}
