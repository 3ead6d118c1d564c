/* Whole numbers that are small enough for the finders to add and scale in machine words. */
#ifndef BACHET_RULES_MATH_INTEGERS_H
#define BACHET_RULES_MATH_INTEGERS_H

#include "value/small.h"

enum { WORD_BITS = 44, MOST_INCLUDED = 64 };

/* Stands for a number that is too large. */
#define OVERSIZED INT64_MIN

typedef ARRAY(int64_t) Integers;

static inline bool value_fits_word(Value value) {
    const int64_t bound = INT64_C(1) << WORD_BITS;
    return value.kind == VALUE_SMALL && value.small > -bound && value.small < bound;
}

/* For short lists of likely divisors and the like: adds a number from 2 up, if it is new and there is room.
 */
static inline void integers_include(Arena *arena, Integers *integers, int64_t number) {
    if (number < 2 || number >> WORD_BITS || integers->count == MOST_INCLUDED) return;
    for (size_t i = 0; i < integers->count; i++)
        if (integers->items[i] == number) return;
    ARRAY_PUSH(arena, integers, number);
}

#endif
