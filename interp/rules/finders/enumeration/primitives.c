#include "rules/finders/enumeration/primitives.h"

#include "value/small.h"

#include <math.h>

enum { WIDEST_REVERSAL = 6 };

static bool fits(int64_t number) {
    return number > -(INT64_C(1) << CANDIDATE_BITS) && number < INT64_C(1) << CANDIDATE_BITS;
}

static int64_t product_of(int64_t a, int64_t b) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? OVERSIZED : product;
}

static int64_t power_of(int64_t base, int64_t exponent) {
    int64_t result = exponent < 0 || exponent >= CANDIDATE_BITS ? OVERSIZED : 1;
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
    if (number < 0 || width < small_digit_count(number, 10) || width > WIDEST_REVERSAL) return OVERSIZED;
    return folded_digits(number, 10) * power_of(10, width - small_digit_count(number, 10));
}

static int64_t first_digit(int64_t number) {
    while (number >= 10) number /= 10;
    return number;
}

static int64_t bit_count(int64_t number) {
    return 64 - __builtin_clzll((unsigned long long)number | 1);
}

/* A function that does `result`, written in terms of `a` and `b`, on every row. */
#define PRIMITIVE(name, result)                                                                              \
    static bool name(const int64_t *left, const int64_t *right, int64_t *results) {                          \
        for (size_t i = 0; i < CANDIDATE_ROWS; i++) {                                                        \
            const int64_t a = left[i];                                                                       \
            const int64_t b = right ? right[i] : 0;                                                          \
            (void)b;                                                                                         \
            results[i] = (result);                                                                           \
            if (!fits(results[i])) return false;                                                             \
        }                                                                                                    \
        return true;                                                                                         \
    }

PRIMITIVE(add, a + b)
PRIMITIVE(subtract, a - b)
PRIMITIVE(multiply, product_of(a, b))
PRIMITIVE(divide, b > 0 && a % b == 0 ? a / b : OVERSIZED)
PRIMITIVE(quotient, b > 0 ? small_div(a, b) : OVERSIZED)
PRIMITIVE(quotient_up, b > 0 ? -small_div(-a, b) : OVERSIZED)
PRIMITIVE(modulo, b > 0 ? small_mod(a, b) : OVERSIZED)
PRIMITIVE(power, power_of(a, b))
PRIMITIVE(smaller, a < b ? a : b)
PRIMITIVE(larger, a > b ? a : b)
PRIMITIVE(exceeds, a > b)
PRIMITIVE(equals, a == b)
PRIMITIVE(common_divisor, a > 0 && b > 0 ? small_gcd(a, b) : OVERSIZED)
PRIMITIVE(padded_reversal, reversed_in_width(a, b))
PRIMITIVE(size, llabs(a))
PRIMITIVE(digit_sum, a < 0 ? OVERSIZED : folded_digits(a, 1))
PRIMITIVE(digit_root, a < 0 ? OVERSIZED : (a - 1) % 9 + 1)
PRIMITIVE(reversal, a < 0 ? OVERSIZED : folded_digits(a, 10))
PRIMITIVE(square_root, a < 0 ? OVERSIZED : (int64_t)sqrt((double)a))
PRIMITIVE(digits_long, a < 0 ? OVERSIZED : small_digit_count(a, 10))
PRIMITIVE(digit_first, a < 0 ? OVERSIZED : first_digit(a))
PRIMITIVE(bits_long, a < 0 ? OVERSIZED : bit_count(a))
PRIMITIVE(bits_set, a < 0 ? OVERSIZED : __builtin_popcountll((unsigned long long)a))
PRIMITIVE(next_power_of_two, a < 0 ? OVERSIZED : INT64_C(1) << bit_count(a))
PRIMITIVE(next_power_of_ten, a < 0 ? OVERSIZED : power_of(10, small_digit_count(a, 10)))

static const Primitive BINARY[] = {
    {add, "x + y", PRIMITIVE_COMMUTES | PRIMITIVE_ADDS},
    {subtract, "x - y", PRIMITIVE_ADDS | PRIMITIVE_TAKES_CONSTANT_FIRST},
    {multiply, "x * y", PRIMITIVE_COMMUTES | PRIMITIVE_SCALES},
    {divide, "x/y", PRIMITIVE_SCALES},
    {quotient, "x div y", 0},
    {modulo, "x mod y", 0},
    {quotient_up, "ceil(x/y)", PRIMITIVE_SHUNS_CONSTANTS},
    {power, "x^y", PRIMITIVE_TAKES_CONSTANT_FIRST | PRIMITIVE_IS_RARE},
    {smaller, "min(x, y)", PRIMITIVE_COMMUTES | PRIMITIVE_IS_RARE},
    {larger, "max(x, y)", PRIMITIVE_COMMUTES | PRIMITIVE_IS_RARE},
    {exceeds, "x > y", PRIMITIVE_IS_RARE},
    {equals, "x = y", PRIMITIVE_COMMUTES | PRIMITIVE_IS_RARE},
    {common_divisor, "gcd(x, y)", PRIMITIVE_COMMUTES | PRIMITIVE_IS_RARE | PRIMITIVE_SHUNS_CONSTANTS},
    {padded_reversal, "reverse(x, y)", PRIMITIVE_IS_RARE | PRIMITIVE_NEEDS_CONSTANT},
};

static const Primitive UNARY[] = {
    {size, "abs(x)", 0},
    {digit_sum, "digit_sum(x)", 0},
    {digit_root, "digit_root(x)", 0},
    {reversal, "reverse(x)", 0},
    {square_root, "isqrt(x)", 0},
    {digits_long, "length(digits(x))", 0},
    {digit_first, "first(digits(x))", 0},
    {bits_long, "length(digits(x, 2))", 0},
    {bits_set, "sum(digits(x, 2))", 0},
    {next_power_of_two, "2^length(digits(x, 2))", 0},
    {next_power_of_ten, "10^length(digits(x))", 0},
};

const Primitives unary_primitives = {UNARY, COUNT_OF(UNARY)};
const Primitives binary_primitives = {BINARY, COUNT_OF(BINARY)};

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

Expr *primitive_expr(const Dataset *data, const Primitive *primitive, Expr *left, Expr *right) {
    const char *text = primitive->formula;
    if (primitive->apply == smaller || primitive->apply == larger)
        return extreme_of(data->arena, primitive->apply == smaller ? BUILTIN_MIN : BUILTIN_MAX, left, right);
    if (primitive->apply == add && expr_equal(left, right)) text = "2x";
    if (primitive->apply == multiply)
        text = expr_equal(left, right) ? "x^2" : right->kind == EXPR_CONSTANT ? "y * x" : text;
    return formula(data, text, (Blanks){left, .y = right});
}
