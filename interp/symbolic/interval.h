/* Ranges of numbers, ends included. An end with no value is infinite. */
#ifndef BACHET_SYMBOLIC_INTERVAL_H
#define BACHET_SYMBOLIC_INTERVAL_H

#include "value/number.h"

typedef struct Interval {
    Value low, high;
} Interval;

Interval interval_point(Value number);
Interval interval_of(int64_t low, int64_t high);
bool interval_is_bounded(Interval range);
bool interval_is_point(Interval range);
bool interval_is_empty(Interval range);
bool interval_contains(Interval range, Value number);
/* Whether all of it is at least, or at most, this number. */
bool interval_at_least(Interval range, int64_t number);
bool interval_at_most(Interval range, int64_t number);
/* Whether all of `a` is below all of `b`; or below or equal to it. */
bool interval_below(Interval a, Interval b);
bool interval_not_above(Interval a, Interval b);
/* How many whole numbers lie between whole ends; UINT64_MAX if that many or more. */
uint64_t interval_count(Arena *arena, Interval range);

Interval interval_hull(Interval a, Interval b);
Interval interval_meet(Interval a, Interval b);
Interval interval_add(Arena *arena, Interval a, Interval b);
Interval interval_negate(Arena *arena, Interval range);
Interval interval_multiply(Arena *arena, Interval a, Interval b);
/* Everything, if the divisor may be 0. */
Interval interval_divide(Arena *arena, Interval a, Interval b);
/* The same, rounded down. */
Interval interval_div(Arena *arena, Interval a, Interval b);
Interval interval_floor(Arena *arena, Interval range);
Interval interval_abs(Arena *arena, Interval range);
Interval interval_min(Interval a, Interval b);
Interval interval_max(Interval a, Interval b);
/* Narrowed to the multiples of 1/denominator. */
Interval interval_snap(Arena *arena, Interval range, Value denominator);

#endif
