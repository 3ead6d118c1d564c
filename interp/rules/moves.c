#include "rules/moves.h"

#include "rules/whole.h"

#include <math.h>

enum { WIDEST_REVERSAL = 6 };

static bool fits(int64_t number) {
    return number > -(INT64_C(1) << BANK_BITS) && number < INT64_C(1) << BANK_BITS;
}

static int64_t product_of(int64_t a, int64_t b) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? WILD : product;
}

static int64_t power_of(int64_t base, int64_t exponent) {
    int64_t result = exponent < 0 || exponent >= BANK_BITS ? WILD : 1;
    for (int64_t i = 0; i < exponent && fits(result); i++) result = product_of(result, base);
    return result;
}

/* The digits from the last to the first, folded as `weight * so_far + digit`. */
static int64_t folded_digits(int64_t number, int64_t weight) {
    int64_t folded = 0;
    for (; number > 0; number /= 10) folded = folded * weight + number % 10;
    return folded;
}

static int64_t reversed_in_width(int64_t number, int64_t width) {
    if (number < 0 || width < whole_digit_count(number, 10) || width > WIDEST_REVERSAL) return WILD;
    return folded_digits(number, 10) * power_of(10, width - whole_digit_count(number, 10));
}

static int64_t first_digit(int64_t number) {
    while (number >= 10) number /= 10;
    return number;
}

static int64_t bit_count(int64_t number) {
    return 64 - __builtin_clzll((unsigned long long)number | 1);
}

/* A function that does `result`, written in terms of `a` and `b`, on every row. */
#define MOVE(name, result)                                                                                   \
    static bool name(const int64_t *left, const int64_t *right, int64_t *results) {                          \
        for (size_t i = 0; i < BANK_ROWS; i++) {                                                             \
            const int64_t a = left[i];                                                                       \
            const int64_t b = right ? right[i] : 0;                                                          \
            (void)b;                                                                                         \
            results[i] = (result);                                                                           \
            if (!fits(results[i])) return false;                                                             \
        }                                                                                                    \
        return true;                                                                                         \
    }

MOVE(add, a + b)
MOVE(subtract, a - b)
MOVE(multiply, product_of(a, b))
MOVE(divide, b > 0 && a % b == 0 ? a / b : WILD)
MOVE(quotient, b > 0 ? small_div(a, b) : WILD)
MOVE(quotient_up, b > 0 ? -small_div(-a, b) : WILD)
MOVE(modulo, b > 0 ? small_mod(a, b) : WILD)
MOVE(power, power_of(a, b))
MOVE(smaller, a < b ? a : b)
MOVE(larger, a > b ? a : b)
MOVE(exceeds, a > b)
MOVE(equals, a == b)
MOVE(common_divisor, a > 0 && b > 0 ? whole_gcd(a, b) : WILD)
MOVE(padded_reversal, reversed_in_width(a, b))
MOVE(size, llabs(a))
MOVE(digit_sum, a < 0 ? WILD : folded_digits(a, 1))
MOVE(digit_root, a < 0 ? WILD : (a - 1) % 9 + 1)
MOVE(reversal, a < 0 ? WILD : folded_digits(a, 10))
MOVE(square_root, a < 0 ? WILD : (int64_t)sqrt((double)a))
MOVE(digits_long, a < 0 ? WILD : whole_digit_count(a, 10))
MOVE(digit_first, a < 0 ? WILD : first_digit(a))
MOVE(bits_long, a < 0 ? WILD : bit_count(a))
MOVE(bits_set, a < 0 ? WILD : __builtin_popcountll((unsigned long long)a))
MOVE(next_power_of_two, a < 0 ? WILD : INT64_C(1) << bit_count(a))
MOVE(next_power_of_ten, a < 0 ? WILD : power_of(10, whole_digit_count(a, 10)))

static Expr *write_quotient_up(Arena *arena, Expr *const *operands) {
    return expr_call_on(arena, BUILTIN_CEIL, expr_operator(arena, OPERATOR_DIVIDE, operands[0], operands[1]));
}

static Expr *write_digits_long(Arena *arena, Expr *const *operands) {
    return expr_call_on(arena, BUILTIN_LENGTH, expr_call_on(arena, BUILTIN_DIGITS, operands[0]));
}

static Expr *write_digit_first(Arena *arena, Expr *const *operands) {
    return expr_call_on(arena, BUILTIN_FIRST, expr_call_on(arena, BUILTIN_DIGITS, operands[0]));
}

static Expr *write_bits_long(Arena *arena, Expr *const *operands) {
    return expr_call_on(arena, BUILTIN_LENGTH, make_call_in_base(arena, BUILTIN_DIGITS, operands[0], 2));
}

static Expr *write_bits_set(Arena *arena, Expr *const *operands) {
    return expr_call_on(arena, BUILTIN_SUM, make_call_in_base(arena, BUILTIN_DIGITS, operands[0], 2));
}

static Expr *write_next_power_of_two(Arena *arena, Expr *const *operands) {
    return expr_operator(arena, OPERATOR_POWER, expr_small(arena, 2), write_bits_long(arena, operands));
}

static Expr *write_next_power_of_ten(Arena *arena, Expr *const *operands) {
    return expr_operator(arena, OPERATOR_POWER, expr_small(arena, 10), write_digits_long(arena, operands));
}

static const Move ON_TWO[] = {
    {add, MOVE_COMMUTES | MOVE_ADDS, .operation = OPERATOR_ADD},
    {subtract, MOVE_ADDS | MOVE_TAKES_CONSTANT_FIRST, .operation = OPERATOR_SUBTRACT},
    {multiply, MOVE_COMMUTES | MOVE_SCALES, .operation = OPERATOR_MULTIPLY},
    {divide, MOVE_SCALES, .operation = OPERATOR_DIVIDE},
    {quotient, 0, .operation = OPERATOR_DIV},
    {modulo, 0, .operation = OPERATOR_MOD},
    {quotient_up, MOVE_SHUNS_CONSTANTS, .write = write_quotient_up},
    {power, MOVE_TAKES_CONSTANT_FIRST | MOVE_IS_RARE, .operation = OPERATOR_POWER},
    {smaller, MOVE_COMMUTES | MOVE_IS_RARE, .is_call = true, .function = BUILTIN_MIN},
    {larger, MOVE_COMMUTES | MOVE_IS_RARE, .is_call = true, .function = BUILTIN_MAX},
    {exceeds, MOVE_IS_RARE, .operation = OPERATOR_GREATER},
    {equals, MOVE_COMMUTES | MOVE_IS_RARE, .operation = OPERATOR_EQUAL},
    {common_divisor, MOVE_COMMUTES | MOVE_IS_RARE | MOVE_SHUNS_CONSTANTS, .is_call = true,
     .function = BUILTIN_GCD},
    {padded_reversal, MOVE_IS_RARE | MOVE_NEEDS_CONSTANT, .is_call = true, .function = BUILTIN_REVERSE},
};

static const Move ON_ONE[] = {
    {size, .is_call = true, .function = BUILTIN_ABS},
    {digit_sum, .is_call = true, .function = BUILTIN_DIGIT_SUM},
    {digit_root, .is_call = true, .function = BUILTIN_DIGIT_ROOT},
    {reversal, .is_call = true, .function = BUILTIN_REVERSE},
    {square_root, .is_call = true, .function = BUILTIN_ISQRT},
    {digits_long, .write = write_digits_long},
    {digit_first, .write = write_digit_first},
    {bits_long, .write = write_bits_long},
    {bits_set, .write = write_bits_set},
    {next_power_of_two, .write = write_next_power_of_two},
    {next_power_of_ten, .write = write_next_power_of_ten},
};

Moves moves_on_one(void) {
    return (Moves){ON_ONE, COUNT_OF(ON_ONE)};
}

Moves moves_on_two(void) {
    return (Moves){ON_TWO, COUNT_OF(ON_TWO)};
}

/* min(a, b, c) rather than min(c, min(a, b)). */
static Expr *extreme_of(Arena *arena, BuiltinId id, Expr *left, Expr *right) {
    const bool right_is_one = expr_is_builtin(right, id) && right->parts.count > 1;
    Expr *inner = right_is_one ? right : left;
    if (!expr_is_builtin(inner, id) || inner->parts.count == 1)
        return expr_call_on_two(arena, id, left, right);
    Expr *call = expr_call(arena, id, inner->parts.items, inner->parts.count);
    ARRAY_PUSH(arena, &call->parts, right_is_one ? left : right);
    return call;
}

Expr *move_expr(Arena *arena, const Move *move, Expr *left, Expr *right) {
    if (move->write) return move->write(arena, (Expr *[]){left, right});
    if (move->is_call && (move->function == BUILTIN_MIN || move->function == BUILTIN_MAX))
        return extreme_of(arena, move->function, left, right);
    if (move->is_call) return expr_call(arena, move->function, (Expr *[]){left, right}, right ? 2 : 1);
    if (move->operation == OPERATOR_ADD && expr_equal(left, right))
        return expr_operator(arena, OPERATOR_MULTIPLY, expr_small(arena, 2), left);
    if (move->operation == OPERATOR_MULTIPLY && expr_equal(left, right))
        return expr_with(arena, left, OPERATOR_POWER, 2);
    if (move->operation == OPERATOR_MULTIPLY && right->kind == EXPR_CONSTANT)
        return expr_operator(arena, OPERATOR_MULTIPLY, right, left);
    return expr_operator(arena, move->operation, left, right);
}
