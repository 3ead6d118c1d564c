#include "value/operator.h"

#include "base/limits.h"
#include "value/functions.h"

#include <string.h>

static Value compare(Operator operation, Value left, Value right) {
    if (!value_is_number(left) || !value_is_number(right)) return value_fault(FAULT_NOT_A_NUMBER);
    const int order = number_compare(left, right);
    if (operation == OPERATOR_LESS) return value_small(order < 0);
    if (operation == OPERATOR_LESS_EQUAL) return value_small(order <= 0);
    return value_small(operation == OPERATOR_GREATER ? order > 0 : order >= 0);
}

static Value check_ends(Value low, Value high) {
    return number_is_whole(low) || value_is_fault(high) ? number_check_whole(high) : number_check_whole(low);
}

Value operator_in_range(Value item, Value low, Value high) {
    if (value_is_fault(item)) return item;
    const Value refusal = check_ends(low, high);
    if (value_is_fault(refusal)) return refusal;
    return value_small(number_is_whole(item) && number_compare(low, item) <= 0 &&
                       number_compare(item, high) <= 0);
}

static Value range(Arena *arena, Value low, Value high) {
    const Value refusal = check_ends(low, high);
    if (value_is_fault(refusal)) return refusal;
    if (number_compare(low, high) > 0) return value_list(arena, NULL, 0);
    const Value span = number_subtract(arena, high, low);
    if (span.kind != VALUE_SMALL || span.small >= LIMIT_LIST_ITEMS) return value_fault(FAULT_LIST_SIZE);
    const size_t count = (size_t)span.small + 1;
    if ((uint64_t)count * value_bulk(low) > LIMIT_SPECTATOR_BYTES / sizeof(mp_limb_t))
        return value_fault(FAULT_MEMORY);
    Value *items = arena_reserve(arena, count, sizeof *items);
    for (size_t i = 0; i < count; i++) items[i] = number_add(arena, low, value_small((int64_t)i));
    return value_list(arena, items, count);
}

static Value join(Arena *arena, Value left, Value right) {
    const List *a = left.list;
    const List *b = right.list;
    if (!a->count) return right;
    if (!b->count) return left;
    if (a->weight + b->weight > LIMIT_LIST_ITEMS) return value_fault(FAULT_LIST_SIZE);
    Value *items = arena_reserve(arena, a->count + b->count, sizeof *items);
    memcpy(items, a->items, a->count * sizeof *items);
    memcpy(items + a->count, b->items, b->count * sizeof *items);
    return value_list(arena, items, a->count + b->count);
}

static Value pick_items(Arena *arena, Value list, Value place) {
    if (place.kind != VALUE_LIST) return list_item(list.list, place);
    Value *items = arena_reserve(arena, place.list->count, sizeof *items);
    for (size_t i = 0; i < place.list->count; i++) items[i] = pick_items(arena, list, place.list->items[i]);
    return value_list(arena, items, place.list->count);
}

Value operator_apply(Arena *arena, Operator operation, Value left, Value right) {
    if (value_is_fault(left)) return left;
    if (value_is_fault(right)) return right;
    switch (operation) {
    case OPERATOR_EQUAL: return value_small(value_equal(left, right));
    case OPERATOR_NOT_EQUAL: return value_small(!value_equal(left, right));
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL: return compare(operation, left, right);
    case OPERATOR_IN:
        if (right.kind != VALUE_LIST) return value_fault(FAULT_NOT_A_LIST);
        return value_small(list_find(right.list, left) < right.list->count);
    case OPERATOR_RANGE: return range(arena, left, right);
    case OPERATOR_ADD:
        if (left.kind == VALUE_LIST && right.kind == VALUE_LIST) return join(arena, left, right);
        return number_add(arena, left, right);
    case OPERATOR_SUBTRACT: return number_subtract(arena, left, right);
    case OPERATOR_MULTIPLY: return number_multiply(arena, left, right);
    case OPERATOR_DIVIDE: return number_divide(arena, left, right);
    case OPERATOR_DIV: return number_div(arena, left, right);
    case OPERATOR_MOD: return number_mod(arena, left, right);
    case OPERATOR_POWER: return number_power(arena, left, right);
    case OPERATOR_INDEX: break;
    }
    return left.kind == VALUE_LIST ? pick_items(arena, left, right) : value_fault(FAULT_NOT_A_LIST);
}
