#include "value/builtin.h"

#include "value/functions.h"

#include <string.h>

static const Builtin BUILTINS[BUILTIN_TOTAL] = {
    [BUILTIN_FLOOR] = {BUILTIN_FLOOR, "floor", 1, 1, "floor(n)", apply_floor, 0, YIELDS_NUMBER},
    [BUILTIN_CEIL] = {BUILTIN_CEIL, "ceil", 1, 1, "ceil(n)", apply_ceil, 0, YIELDS_NUMBER},
    [BUILTIN_ROUND] = {BUILTIN_ROUND, "round", 1, 1, "round(n)", apply_round, 0, YIELDS_NUMBER},
    [BUILTIN_ABS] = {BUILTIN_ABS, "abs", 1, 1, "abs(n)", apply_abs, 0, YIELDS_NUMBER},
    [BUILTIN_SQRT] = {BUILTIN_SQRT, "sqrt", 1, 1, "sqrt(n)", apply_sqrt, 0, YIELDS_NUMBER},
    [BUILTIN_ISQRT] = {BUILTIN_ISQRT, "isqrt", 1, 1, "isqrt(n)", apply_isqrt, 0, YIELDS_NUMBER},
    [BUILTIN_ROOT] = {BUILTIN_ROOT, "root", 2, 2, "root(n, k)", apply_root, 0, YIELDS_NUMBER},
    [BUILTIN_GCD] = {BUILTIN_GCD, "gcd", 2, SIZE_MAX, "gcd(a, b)", apply_gcd, 0, YIELDS_NUMBER},
    [BUILTIN_LCM] = {BUILTIN_LCM, "lcm", 2, SIZE_MAX, "lcm(a, b)", apply_lcm, 0, YIELDS_NUMBER},
    [BUILTIN_ODD] = {BUILTIN_ODD, "odd", 1, 1, "odd(n)", apply_odd, 0, YIELDS_TRUTH},
    [BUILTIN_EVEN] = {BUILTIN_EVEN, "even", 1, 1, "even(n)", apply_even, 0, YIELDS_TRUTH},
    [BUILTIN_WHOLE] = {BUILTIN_WHOLE, "whole", 1, 1, "whole(n)", apply_whole, 0, YIELDS_TRUTH},
    [BUILTIN_PRIME] = {BUILTIN_PRIME, "prime", 1, 1, "prime(n)", apply_prime, 0, YIELDS_TRUTH},
    [BUILTIN_MIN] = {BUILTIN_MIN, "min", 1, SIZE_MAX, "min(list) or min(a, b)", apply_min, 0, YIELDS_ITEM},
    [BUILTIN_MAX] = {BUILTIN_MAX, "max", 1, SIZE_MAX, "max(list) or max(a, b)", apply_max, 0, YIELDS_ITEM},
    [BUILTIN_SUM] = {BUILTIN_SUM, "sum", 1, 1, "sum(list)", apply_sum, 1, YIELDS_NUMBER},
    [BUILTIN_PRODUCT] = {BUILTIN_PRODUCT, "product", 1, 1, "product(list)", apply_product, 1, YIELDS_NUMBER},
    [BUILTIN_LENGTH] = {BUILTIN_LENGTH, "length", 1, 1, "length(list)", apply_length, 1, YIELDS_COUNT},
    [BUILTIN_FIRST] = {BUILTIN_FIRST, "first", 1, 1, "first(list)", apply_first, 1, YIELDS_ITEM},
    [BUILTIN_LAST] = {BUILTIN_LAST, "last", 1, 1, "last(list)", apply_last, 1, YIELDS_ITEM},
    [BUILTIN_SORT] = {BUILTIN_SORT, "sort", 1, 1, "sort(list)", apply_sort, 1, YIELDS_SAME},
    [BUILTIN_REVERSE] = {BUILTIN_REVERSE, "reverse", 1, 2, "reverse(list), reverse(n) or reverse(n, width)",
                         apply_reverse, 0, YIELDS_SAME},
    [BUILTIN_DISTINCT] = {BUILTIN_DISTINCT, "distinct", 1, 1, "distinct(list)", apply_distinct, 1,
                          YIELDS_TRUTH},
    [BUILTIN_POSITION] = {BUILTIN_POSITION, "position", 2, 2, "position(x, list)", apply_position, 2,
                          YIELDS_COUNT},
    [BUILTIN_COUNT] = {BUILTIN_COUNT, "count", 2, 2, "count(x, list)", apply_count, 2, YIELDS_COUNT},
    [BUILTIN_WITHOUT] = {BUILTIN_WITHOUT, "without", 2, 2, "without(list, place)", apply_without, 1,
                         YIELDS_SAME},
    [BUILTIN_DIGITS] = {BUILTIN_DIGITS, "digits", 1, 2, "digits(n) or digits(n, base)", apply_digits, 0,
                        YIELDS_NUMBERS},
    [BUILTIN_PADDED] = {BUILTIN_PADDED, "padded", 2, 2, "padded(n, width)", apply_padded, 0, YIELDS_NUMBERS},
    [BUILTIN_NUMBER] = {BUILTIN_NUMBER, "number", 1, 2, "number(list) or number(list, base)", apply_number, 1,
                        YIELDS_NUMBER},
    [BUILTIN_DIGIT_SUM] = {BUILTIN_DIGIT_SUM, "digit_sum", 1, 1, "digit_sum(n)", apply_digit_sum, 0,
                           YIELDS_NUMBER},
    [BUILTIN_DIGIT_ROOT] = {BUILTIN_DIGIT_ROOT, "digit_root", 1, 1, "digit_root(n)", apply_digit_root, 0,
                            YIELDS_NUMBER},
    [BUILTIN_PERMUTATIONS] = {BUILTIN_PERMUTATIONS, "permutations", 1, 1, "permutations(list)",
                              apply_permutations, 1, YIELDS_LISTS},
    [BUILTIN_COMBINATIONS] = {BUILTIN_COMBINATIONS, "combinations", 2, 2, "combinations(list, k)",
                              apply_combinations, 1, YIELDS_LISTS},
    [BUILTIN_LETTERS] = {BUILTIN_LETTERS, "letters", 1, 1, "letters(\"text\")", apply_letters, 0,
                         YIELDS_NUMBERS},
    [BUILTIN_LOOKUP] = {BUILTIN_LOOKUP, "lookup", 2, 2, "lookup(key, [[key, value], ...])", apply_lookup, 2,
                        YIELDS_TABLE_VALUE},
};

const Builtin *builtin_get(BuiltinId id) {
    return &BUILTINS[id];
}

const Builtin *builtin_named(const char *name) {
    for (size_t i = 0; i < BUILTIN_TOTAL; i++)
        if (strcmp(BUILTINS[i].name, name) == 0) return &BUILTINS[i];
    return NULL;
}

Value builtin_call(Arena *arena, BuiltinId id, const Value *arguments, size_t count) {
    const Builtin *builtin = &BUILTINS[id];
    for (size_t i = 0; i < count; i++)
        if (value_is_fault(arguments[i])) return arguments[i];
    if (builtin->list_argument && arguments[builtin->list_argument - 1].kind != VALUE_LIST)
        return value_fault(FAULT_NOT_A_LIST);
    return builtin->apply(arena, (Arguments){arguments, count});
}
