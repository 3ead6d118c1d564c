/* How numbers are stored, for the files of this folder alone. A big number keeps its limbs in an arena, so
 * GMP only ever reads it, through a view. */
#ifndef BACHET_VALUE_BIG_H
#define BACHET_VALUE_BIG_H

#include "value/number.h"

struct BigNumber {
    int numerator_size;   /* in limbs, and negative for a negative number */
    int denominator_size; /* 0 for a whole number */
    mp_limb_t limbs[];    /* the numerator's, then the denominator's */
};

/* Never written to, cleared or moved: it may point into itself. */
typedef struct NumberView {
    mpq_t fraction;
    mp_limb_t magnitude, one;
} NumberView;

mpq_srcptr view_fraction(NumberView *view, Value number);
mpz_srcptr view_numerator(NumberView *view, Value number);
size_t big_limb_count(const BigNumber *big);
const BigNumber *big_copy(Arena *arena, const BigNumber *big);

Value number_from_mpz(Arena *arena, mpz_srcptr whole);
/* These release GMP's number once it is stored. */
Value take_mpz(Arena *arena, mpz_t whole);
Value take_mpq(Arena *arena, mpq_t fraction);

/* A fraction whose terms are so small that sums of their products fit in int64_t. */
typedef struct Ratio {
    int64_t numerator, denominator;
} Ratio;

bool ratio_of(Value number, Ratio *ratio);
/* The denominator is positive. */
Value ratio_value(Arena *arena, int64_t numerator, int64_t denominator);

/* The number is not negative. */
int64_t small_isqrt(int64_t number);

static inline uint64_t magnitude_of(int64_t number) {
    return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

#endif
