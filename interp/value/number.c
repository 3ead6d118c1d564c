#include "value/big.h"

#include "base/limits.h"

#include <math.h>

typedef void FractionOperation(mpq_ptr, mpq_srcptr, mpq_srcptr);
typedef void WholeOperation(mpz_ptr, mpz_srcptr, mpz_srcptr);

bool number_is_whole(Value value) {
    return value.kind == VALUE_SMALL || (value.kind == VALUE_BIG && !value.big->denominator_size);
}

Value number_check(Value value) {
    if (value_is_number(value)) return value_none();
    return value_is_fault(value) ? value : value_fault(FAULT_NOT_A_NUMBER);
}

Value number_check_whole(Value value) {
    if (!value_is_number(value)) return number_check(value);
    return number_is_whole(value) ? value_none() : value_fault(FAULT_NOT_WHOLE);
}

static bool both_small(Value a, Value b) {
    return a.kind == VALUE_SMALL && b.kind == VALUE_SMALL;
}

static bool both_numbers(Value a, Value b) {
    return value_is_number(a) && value_is_number(b);
}

/* Why these are not two numbers, or two whole numbers. */
static Value refusal(Value a, Value b) {
    if (value_is_fault(a)) return a;
    if (value_is_fault(b)) return b;
    return value_fault(both_numbers(a, b) ? FAULT_NOT_WHOLE : FAULT_NOT_A_NUMBER);
}

int number_sign(Value number) {
    if (number.kind == VALUE_SMALL) return (number.small > 0) - (number.small < 0);
    return number.big->numerator_size < 0 ? -1 : 1;
}

int number_compare(Value a, Value b) {
    if (both_small(a, b)) return (a.small > b.small) - (a.small < b.small);
    NumberView left;
    NumberView right;
    const int order = mpq_cmp(view_fraction(&left, a), view_fraction(&right, b));
    return (order > 0) - (order < 0);
}

size_t number_bits(Value number) {
    if (number.kind == VALUE_SMALL) {
        const uint64_t size = number.small < 0 ? 0 - (uint64_t)number.small : (uint64_t)number.small;
        return (size_t)(64 - __builtin_clzll(size | 1U));
    }
    NumberView view;
    mpq_srcptr fraction = view_fraction(&view, number);
    const size_t above = mpz_sizeinbase(mpq_numref(fraction), 2);
    const size_t below = mpz_sizeinbase(mpq_denref(fraction), 2);
    return above > below ? above : below;
}

static Value on_wholes(Arena *arena, WholeOperation *operation, Value a, Value b) {
    NumberView left;
    NumberView right;
    mpz_t result;
    mpz_init(result);
    operation(result, view_numerator(&left, a), view_numerator(&right, b));
    return take_mpz(arena, result);
}

/* Operands are within the limit, so the result is at most about twice that, and is checked afterwards. */
static Value on_fractions(Arena *arena, FractionOperation *operation, Value a, Value b) {
    NumberView left;
    NumberView right;
    mpq_t result;
    mpq_init(result);
    operation(result, view_fraction(&left, a), view_fraction(&right, b));
    return take_mpq(arena, result);
}

static Value add_signed(Arena *arena, Value a, Value b, int sign) {
    if (!both_numbers(a, b)) return refusal(a, b);
    if (number_is_whole(a) && number_is_whole(b)) return on_wholes(arena, sign > 0 ? mpz_add : mpz_sub, a, b);
    Ratio x;
    Ratio y;
    if (!ratio_of(a, &x) || !ratio_of(b, &y)) return on_fractions(arena, sign > 0 ? mpq_add : mpq_sub, a, b);
    return ratio_value(arena, x.numerator * y.denominator + sign * y.numerator * x.denominator,
                       x.denominator * y.denominator);
}

Value number_add(Arena *arena, Value a, Value b) {
    int64_t sum = 0;
    if (both_small(a, b) && !__builtin_add_overflow(a.small, b.small, &sum)) return value_small(sum);
    return add_signed(arena, a, b, 1);
}

Value number_subtract(Arena *arena, Value a, Value b) {
    int64_t rest = 0;
    if (both_small(a, b) && !__builtin_sub_overflow(a.small, b.small, &rest)) return value_small(rest);
    return add_signed(arena, a, b, -1);
}

Value number_multiply(Arena *arena, Value a, Value b) {
    int64_t product = 0;
    if (both_small(a, b) && !__builtin_mul_overflow(a.small, b.small, &product)) return value_small(product);
    if (!both_numbers(a, b)) return refusal(a, b);
    if (number_is_whole(a) && number_is_whole(b)) return on_wholes(arena, mpz_mul, a, b);
    Ratio x;
    Ratio y;
    if (!ratio_of(a, &x) || !ratio_of(b, &y)) return on_fractions(arena, mpq_mul, a, b);
    return ratio_value(arena, x.numerator * y.numerator, x.denominator * y.denominator);
}

Value number_divide(Arena *arena, Value a, Value b) {
    if (!both_numbers(a, b)) return refusal(a, b);
    if (value_is(b, 0)) return value_fault(FAULT_DIVISION_BY_ZERO);
    if (both_small(a, b) && b.small > 0) return ratio_value(arena, a.small, b.small);
    Ratio x;
    Ratio y;
    if (!ratio_of(a, &x) || !ratio_of(b, &y)) return on_fractions(arena, mpq_div, a, b);
    const int sign = number_sign(b);
    return ratio_value(arena, sign * x.numerator * y.denominator, sign * x.denominator * y.numerator);
}

Value number_div(Arena *arena, Value a, Value b) {
    if (both_small(a, b) && b.small > 0) return value_small(small_div(a.small, b.small));
    if (number_is_whole(a) && number_is_whole(b) && !value_is(b, 0))
        return on_wholes(arena, mpz_fdiv_q, a, b);
    return number_floor(arena, number_divide(arena, a, b));
}

Value number_mod(Arena *arena, Value a, Value b) {
    if (both_small(a, b) && b.small > 0) return value_small(small_mod(a.small, b.small));
    if (number_is_whole(a) && number_is_whole(b) && !value_is(b, 0))
        return on_wholes(arena, mpz_fdiv_r, a, b);
    const Value quotient = number_div(arena, a, b);
    if (value_is_fault(quotient)) return quotient;
    return number_subtract(arena, a, number_multiply(arena, b, quotient));
}

static bool is_odd(Value whole) {
    return whole.kind == VALUE_SMALL ? whole.small % 2 != 0 : whole.big->limbs[0] % 2 != 0;
}

static bool is_unit_or_zero(Value number) {
    return number.kind == VALUE_SMALL && magnitude_of(number.small) <= 1;
}

static bool small_power(int64_t base, int64_t exponent, int64_t *power) {
    for (*power = 1; exponent > 0; exponent--) /* ends within 64 rounds, as |base| > 1 */
        if (__builtin_mul_overflow(*power, base, power)) return false;
    return true;
}

static Value large_power(Arena *arena, Value base, int64_t exponent) {
    const uint64_t times = magnitude_of(exponent);
    if ((double)(number_bits(base) - 1) * (double)times > LIMIT_NUMBER_DIGITS * log2(10) + 1)
        return value_fault(FAULT_NUMBER_SIZE);
    NumberView view;
    mpq_srcptr fraction = view_fraction(&view, base);
    mpq_t power;
    mpq_init(power);
    mpz_pow_ui(mpq_numref(power), mpq_numref(fraction), (unsigned long)times);
    mpz_pow_ui(mpq_denref(power), mpq_denref(fraction), (unsigned long)times);
    if (exponent < 0) mpq_inv(power, power);
    return take_mpq(arena, power);
}

Value number_power(Arena *arena, Value base, Value exponent) {
    if (!value_is_number(base) || !number_is_whole(exponent)) return refusal(base, exponent);
    if (value_is(exponent, 0)) return value_small(1);
    if (value_is(base, 0) && number_sign(exponent) < 0) return value_fault(FAULT_DIVISION_BY_ZERO);
    if (is_unit_or_zero(base)) return is_odd(exponent) ? base : value_small(base.small * base.small);
    if (exponent.kind == VALUE_BIG) return value_fault(FAULT_NUMBER_SIZE);
    int64_t power = 0;
    if (base.kind == VALUE_SMALL && exponent.small > 0 && small_power(base.small, exponent.small, &power))
        return value_small(power);
    return large_power(arena, base, exponent.small);
}

int64_t small_isqrt(int64_t number) {
    const uint64_t guess = (uint64_t)sqrt((double)number); /* at most one off */
    if (guess * guess > (uint64_t)number) return (int64_t)guess - 1;
    return (int64_t)guess + ((guess + 1) * (guess + 1) <= (uint64_t)number);
}

Value number_root(Arena *arena, Value number, Value degree) {
    if (!value_is_number(number) || !number_is_whole(degree)) return refusal(number, degree);
    if (number_sign(degree) <= 0) return value_fault(FAULT_BAD_ARGUMENT);
    if (number_sign(number) < 0 && !is_odd(degree)) return value_fault(FAULT_INEXACT_ROOT);
    if (is_unit_or_zero(number)) return number;
    if (number.kind == VALUE_SMALL && value_is(degree, 2)) {
        const int64_t root = small_isqrt(number.small);
        return root * root == number.small ? value_small(root) : value_fault(FAULT_INEXACT_ROOT);
    }
    if (degree.kind == VALUE_BIG || (uint64_t)degree.small >= number_bits(number))
        return value_fault(FAULT_INEXACT_ROOT);
    NumberView view;
    mpq_srcptr fraction = view_fraction(&view, number);
    mpq_t root;
    mpq_init(root);
    if (mpz_root(mpq_numref(root), mpq_numref(fraction), (unsigned long)degree.small) &&
        mpz_root(mpq_denref(root), mpq_denref(fraction), (unsigned long)degree.small))
        return take_mpq(arena, root);
    mpq_clear(root);
    return value_fault(FAULT_INEXACT_ROOT);
}

Value number_root_ceiling(Arena *arena, Value number, uint32_t degree) {
    NumberView view;
    mpz_t root;
    mpz_init(root);
    if (!mpz_root(root, view_numerator(&view, number), degree)) mpz_add_ui(root, root, 1);
    return take_mpz(arena, root);
}

Value number_negate(Arena *arena, Value number) {
    return number_subtract(arena, value_small(0), number);
}

Value number_abs(Arena *arena, Value number) {
    return value_is_number(number) && number_sign(number) >= 0 ? number : number_negate(arena, number);
}

Value number_floor(Arena *arena, Value number) {
    if (!value_is_number(number)) return number_check(number);
    if (number_is_whole(number)) return number;
    Ratio ratio;
    if (ratio_of(number, &ratio)) return value_small(small_div(ratio.numerator, ratio.denominator));
    NumberView view;
    mpq_srcptr fraction = view_fraction(&view, number);
    mpz_t whole;
    mpz_init(whole);
    mpz_fdiv_q(whole, mpq_numref(fraction), mpq_denref(fraction));
    return take_mpz(arena, whole);
}

Value number_ceil(Arena *arena, Value number) {
    return number_is_whole(number) ? number : number_add(arena, number_floor(arena, number), value_small(1));
}

Value number_gcd(Arena *arena, Value a, Value b) {
    if (!number_is_whole(a) || !number_is_whole(b)) return refusal(a, b);
    if (value_is(a, 0)) return number_abs(arena, b);
    if (value_is(b, 0)) return number_abs(arena, a);
    if (!both_small(a, b) || a.small == INT64_MIN) return on_wholes(arena, mpz_gcd, a, b);
    const mp_limb_t magnitude = magnitude_of(a.small);
    return value_small((int64_t)mpn_gcd_1(&magnitude, 1, magnitude_of(b.small)));
}

Value number_lcm(Arena *arena, Value a, Value b) {
    const Value common = number_gcd(arena, a, b);
    if (value_is_fault(common) || value_is(common, 0)) return common;
    return number_abs(arena, number_multiply(arena, number_div(arena, a, common), b));
}

Value number_numerator(Arena *arena, Value number) {
    if (!value_is_number(number)) return number_check(number);
    NumberView view;
    return number_is_whole(number) ? number : number_from_mpz(arena, view_numerator(&view, number));
}

Value number_denominator(Arena *arena, Value number) {
    if (!value_is_number(number)) return number_check(number);
    NumberView view;
    return number_from_mpz(arena, mpq_denref(view_fraction(&view, number)));
}
