/* Permutations and combinations, both in the order of the places that they take from the list. */
#include "base/limits.h"
#include "value/functions.h"

typedef void Advance(size_t *places, size_t taken, size_t among);

static void swap(size_t *a, size_t *b) {
    const size_t was = *a;
    *a = *b;
    *b = was;
}

/* Neither is called on the last arrangement. */
static void next_permutation(size_t *places, size_t taken, size_t among) {
    size_t pivot = taken - 2;
    while (places[pivot] > places[pivot + 1]) pivot--;
    size_t larger = among - 1;
    while (places[larger] < places[pivot]) larger--;
    swap(&places[pivot], &places[larger]);
    for (size_t i = pivot + 1, j = taken - 1; i < j; i++, j--) swap(&places[i], &places[j]);
}

static void next_combination(size_t *places, size_t taken, size_t among) {
    size_t at = taken - 1;
    while (places[at] == among - taken + at) at--;
    for (places[at]++; at + 1 < taken; at++) places[at + 1] = places[at] + 1;
}

static Value arrange(Arena *arena, const List *list, size_t taken, uint64_t ways, Advance *advance) {
    if (ways * (taken + 1) > LIMIT_LIST_ITEMS) return value_fault(FAULT_LIST_SIZE);
    const size_t count = (size_t)ways;
    size_t *places = arena_reserve(arena, taken, sizeof *places);
    for (size_t i = 0; i < taken; i++) places[i] = i;
    Value *rows = arena_reserve(arena, count, sizeof *rows);
    for (size_t row = 0; row < count; row++) {
        if (row) advance(places, taken, list->count);
        Value *items = arena_reserve(arena, taken, sizeof *items);
        for (size_t i = 0; i < taken; i++) items[i] = list->items[places[i]];
        rows[row] = value_list(arena, items, taken);
    }
    return value_list(arena, rows, count);
}

Value apply_permutations(Arena *arena, Arguments given) {
    const List *list = given.items[0].list;
    uint64_t count = 1;
    for (size_t i = 2; i <= list->count && count <= LIMIT_LIST_ITEMS; i++) count *= i;
    return arrange(arena, list, list->count, count, next_permutation);
}

Value apply_combinations(Arena *arena, Arguments given) {
    const List *list = given.items[0].list;
    const Value wanted = given.items[1];
    if (!number_is_whole(wanted)) return number_check_whole(wanted);
    if (number_sign(wanted) < 0) return value_fault(FAULT_NEGATIVE);
    if (number_compare(wanted, value_small((int64_t)list->count)) > 0) return value_list(arena, NULL, 0);
    const size_t taken = (size_t)wanted.small;
    uint64_t count = 1;
    for (size_t i = 1; i <= taken && count <= LIMIT_LIST_ITEMS; i++)
        count = count * (list->count - taken + i) / i;
    return arrange(arena, list, taken, count, next_combination);
}
