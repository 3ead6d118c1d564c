/* Arithmetic on machine words, beyond the small_div and small_mod of number.h. */
#ifndef BACHET_VALUE_SMALL_H
#define BACHET_VALUE_SMALL_H

#include "value/number.h"

#include <stdlib.h>

__extension__ typedef __int128 Wide;

static inline int64_t small_gcd(int64_t a, int64_t b) {
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

/* Of a number from 0 up. */
static inline int64_t small_digit_count(int64_t number, int64_t base) {
    int64_t count = 1;
    for (; number >= base; number /= base) count++;
    return count;
}

/* The x from 0 up for which a * x leaves the same remainder as gcd(a, modulus). */
static inline int64_t small_inverse(int64_t a, int64_t modulus) {
    int64_t large = modulus;
    int64_t small = small_mod(a, modulus);
    int64_t before = 0;
    int64_t factor = 1;
    while (small != 0) {
        const int64_t times = large / small;
        const int64_t rest = large - times * small;
        const int64_t next = before - times * factor;
        large = small, small = rest, before = factor, factor = next;
    }
    return before < 0 ? before + modulus : before;
}

#endif
