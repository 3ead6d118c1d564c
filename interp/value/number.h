/* Exact arithmetic on values. Anything but a number gives a fault, except where a function returns
 * no Value: there the arguments must be numbers. */
#ifndef BACHET_VALUE_NUMBER_H
#define BACHET_VALUE_NUMBER_H

#include "value/value.h"

#include <gmp.h>

Value number_add(Arena *arena, Value a, Value b);
Value number_subtract(Arena *arena, Value a, Value b);
Value number_multiply(Arena *arena, Value a, Value b);
Value number_divide(Arena *arena, Value a, Value b);
/* Rounds down. */
Value number_div(Arena *arena, Value a, Value b);
Value number_mod(Arena *arena, Value a, Value b);
Value number_power(Arena *arena, Value base, Value exponent);
/* Exact, or a fault. */
Value number_root(Arena *arena, Value number, Value degree);
/* The least whole number whose power reaches this one, which is whole and not negative. The degree is not 0.
 */
Value number_root_ceiling(Arena *arena, Value number, uint32_t degree);
Value number_negate(Arena *arena, Value number);
Value number_abs(Arena *arena, Value number);
Value number_floor(Arena *arena, Value number);
Value number_ceil(Arena *arena, Value number);
/* Of whole numbers; never negative. */
Value number_gcd(Arena *arena, Value a, Value b);
Value number_lcm(Arena *arena, Value a, Value b);
Value number_numerator(Arena *arena, Value number);
Value number_denominator(Arena *arena, Value number);

/* No value if it is a number, or a whole number; else the fault that using it as one gives. */
Value number_check(Value value);
Value number_check_whole(Value value);
/* Releases the arena to the mark, but for this number or fault. */
Value number_settle(Arena *arena, ArenaMark mark, Value number);

/* `b` is positive. */
static inline int64_t small_div(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}
static inline int64_t small_mod(int64_t a, int64_t b) {
    return a % b < 0 ? a % b + b : a % b;
}

/* False for anything but a whole number. */
bool number_is_whole(Value value);
int number_sign(Value number);
/* Negative, 0 or positive. */
int number_compare(Value a, Value b);
/* Bits in the larger of numerator and denominator. */
size_t number_bits(Value number);

/* Decimal digits, with `_` between them and at most one point, as the lexer accepts them. */
Value number_parse(Arena *arena, const char *digits, size_t length);
/* `fraction` is in lowest terms. */
Value number_from_mpq(Arena *arena, const mpq_t fraction);
/* `out` is initialised. */
void number_to_mpq(mpq_t out, Value number);

#endif
