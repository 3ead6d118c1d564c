#include "value/big.h"

#include "base/limits.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert(GMP_NUMB_BITS == 64, "one limb holds the magnitude of an int64_t");

mpq_srcptr view_fraction(NumberView *view, Value number) {
    view->one = 1;
    mpz_roinit_n(mpq_denref(view->fraction), &view->one, 1);
    if (number.kind == VALUE_SMALL) {
        view->magnitude = magnitude_of(number.small);
        mpz_roinit_n(mpq_numref(view->fraction), &view->magnitude, number_sign(number));
        return view->fraction;
    }
    const BigNumber *big = number.big;
    mpz_roinit_n(mpq_numref(view->fraction), big->limbs, big->numerator_size);
    if (big->denominator_size)
        mpz_roinit_n(mpq_denref(view->fraction), big->limbs + abs(big->numerator_size),
                     big->denominator_size);
    return view->fraction;
}

mpz_srcptr view_numerator(NumberView *view, Value number) {
    return mpq_numref(view_fraction(view, number));
}

size_t big_limb_count(const BigNumber *big) {
    return (size_t)abs(big->numerator_size) + (size_t)big->denominator_size;
}

static size_t big_bytes(size_t limbs) {
    return sizeof(BigNumber) + limbs * sizeof(mp_limb_t);
}

const BigNumber *big_copy(Arena *arena, const BigNumber *big) {
    return arena_copy(arena, big, 1, big_bytes(big_limb_count(big)));
}

Value number_settle(Arena *arena, ArenaMark mark, Value number) {
    if (arena->bytes == mark.bytes) return number;
    if (number.kind != VALUE_BIG) {
        arena_release(arena, mark);
        return number;
    }
    const size_t bytes = big_bytes(big_limb_count(number.big));
    if (arena->bytes - mark.bytes < 2 * bytes + 256) return number;
    BigNumber *aside = memcpy(memory_resize(NULL, 1, bytes), number.big, bytes);
    arena_release(arena, mark);
    number.big = big_copy(arena, aside);
    free(aside);
    return number;
}

static bool too_many_digits(mpz_srcptr whole) {
    const size_t digits = mpz_sizeinbase(whole, 10); /* exact, or one too many */
    if (digits != LIMIT_NUMBER_DIGITS + 1) return digits > LIMIT_NUMBER_DIGITS;
    mpz_t least;
    mpz_init(least);
    mpz_ui_pow_ui(least, 10, LIMIT_NUMBER_DIGITS);
    const bool too_many = mpz_cmpabs(whole, least) >= 0;
    mpz_clear(least);
    return too_many;
}

/* `denominator` is NULL for a whole number. */
static Value store(Arena *arena, mpz_srcptr numerator, mpz_srcptr denominator) {
    if (too_many_digits(numerator) || (denominator && too_many_digits(denominator)))
        return value_fault(FAULT_NUMBER_SIZE);
    const size_t above = mpz_size(numerator);
    const size_t below = denominator ? mpz_size(denominator) : 0;
    BigNumber *big = arena_reserve(arena, 1, big_bytes(above + below));
    big->numerator_size = mpz_sgn(numerator) * (int)above;
    big->denominator_size = (int)below;
    memcpy(big->limbs, mpz_limbs_read(numerator), above * sizeof(mp_limb_t));
    if (denominator) memcpy(big->limbs + above, mpz_limbs_read(denominator), below * sizeof(mp_limb_t));
    return (Value){.kind = VALUE_BIG, .big = big};
}

Value number_from_mpz(Arena *arena, mpz_srcptr whole) {
    /* Not by GMP's own test, which is for a `long`, and that may have 32 bits. */
    const uint64_t magnitude = mpz_getlimbn(whole, 0);
    const bool is_negative = mpz_sgn(whole) < 0;
    if (mpz_size(whole) > 1 || magnitude - is_negative > INT64_MAX) return store(arena, whole, NULL);
    return value_small(is_negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude);
}

Value number_from_mpq(Arena *arena, const mpq_t fraction) {
    if (mpz_cmp_ui(mpq_denref(fraction), 1) == 0) return number_from_mpz(arena, mpq_numref(fraction));
    return store(arena, mpq_numref(fraction), mpq_denref(fraction));
}

void number_to_mpq(mpq_t out, Value number) {
    NumberView view;
    mpq_set(out, view_fraction(&view, number));
}

Value take_mpz(Arena *arena, mpz_t whole) {
    const Value value = number_from_mpz(arena, whole);
    mpz_clear(whole);
    return value;
}

Value take_mpq(Arena *arena, mpq_t fraction) {
    const Value value = number_from_mpq(arena, fraction);
    mpq_clear(fraction);
    return value;
}

bool ratio_of(Value number, Ratio *ratio) {
    if (number.kind == VALUE_SMALL) {
        *ratio = (Ratio){number.small, 1};
        return magnitude_of(number.small) <= INT32_MAX;
    }
    const BigNumber *big = number.big;
    if (big->denominator_size != 1 || abs(big->numerator_size) != 1) return false;
    if (big->limbs[0] > INT32_MAX || big->limbs[1] > INT32_MAX) return false;
    *ratio = (Ratio){big->numerator_size * (int64_t)big->limbs[0], (int64_t)big->limbs[1]};
    return true;
}

Value ratio_value(Arena *arena, int64_t numerator, int64_t denominator) {
    if (numerator % denominator == 0) return value_small(numerator / denominator);
    const mp_limb_t magnitude = magnitude_of(numerator);
    const mp_limb_t common = mpn_gcd_1(&magnitude, 1, (mp_limb_t)denominator);
    BigNumber *big = arena_reserve(arena, 1, big_bytes(2));
    big->numerator_size = numerator < 0 ? -1 : 1;
    big->denominator_size = 1;
    big->limbs[0] = magnitude / common;
    big->limbs[1] = (mp_limb_t)denominator / common;
    return (Value){.kind = VALUE_BIG, .big = big};
}

static Value parse_bare(Arena *arena, const char *digits, size_t decimals) {
    mpq_t fraction;
    mpq_init(fraction);
    (void)mpz_set_str(mpq_numref(fraction), digits, 10);
    mpz_ui_pow_ui(mpq_denref(fraction), 10, decimals);
    mpq_canonicalize(fraction);
    return take_mpq(arena, fraction);
}

Value number_parse(Arena *arena, const char *digits, size_t length) {
    const ArenaMark mark = arena_mark(arena);
    char *bare = arena_reserve(arena, length + 1, 1);
    size_t count = 0;
    size_t decimals = 0;
    bool after_point = false;
    for (size_t i = 0; i < length; i++) {
        if (digits[i] == '.') {
            after_point = true;
        } else if (digits[i] != '_') {
            bare[count++] = digits[i];
            decimals += after_point;
        }
    }
    bare[count] = '\0';
    const bool small = !decimals && count <= 18;
    return number_settle(arena, mark,
                         small ? value_small(strtoll(bare, NULL, 10)) : parse_bare(arena, bare, decimals));
}
