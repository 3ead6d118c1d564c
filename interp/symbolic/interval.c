#include "symbolic/interval.h"

/* An end that outgrows this is given up, which only loosens the range. */
enum { MOST_END_BITS = 1024 };

static Value as_end(Value number) {
    if (number.kind == VALUE_SMALL) return number;
    return value_is_number(number) && number_bits(number) <= MOST_END_BITS ? number : value_none();
}

static bool both_finite(Value a, Value b) {
    return !value_is_none(a) && !value_is_none(b);
}

/* Of two ends, the lesser (side -1) or the greater (side 1); an infinite one if there is one. */
static Value outer(Value a, Value b, int side) {
    if (!both_finite(a, b)) return value_none();
    return (number_compare(a, b) < 0) == (side < 0) ? a : b;
}

/* The same, but a finite one if there is one. */
static Value inner(Value a, Value b, int side) {
    if (both_finite(a, b)) return outer(a, b, side);
    return value_is_none(a) ? b : a;
}

Interval interval_point(Value number) {
    return (Interval){number, number};
}

Interval interval_of(int64_t low, int64_t high) {
    return (Interval){value_small(low), value_small(high)};
}

bool interval_is_bounded(Interval range) {
    return both_finite(range.low, range.high);
}

bool interval_is_point(Interval range) {
    return interval_is_bounded(range) && value_equal(range.low, range.high);
}

bool interval_is_empty(Interval range) {
    return interval_below(range, range);
}

bool interval_contains(Interval range, Value number) {
    return !interval_below(range, interval_point(number)) && !interval_below(interval_point(number), range);
}

bool interval_at_least(Interval range, int64_t number) {
    return interval_not_above(interval_of(number, number), range);
}

bool interval_at_most(Interval range, int64_t number) {
    return interval_not_above(range, interval_of(number, number));
}

bool interval_below(Interval a, Interval b) {
    return both_finite(a.high, b.low) && number_compare(a.high, b.low) < 0;
}

bool interval_not_above(Interval a, Interval b) {
    return both_finite(a.high, b.low) && number_compare(a.high, b.low) <= 0;
}

uint64_t interval_count(Arena *arena, Interval range) {
    if (!interval_is_bounded(range)) return UINT64_MAX;
    if (interval_is_empty(range)) return 0;
    const Value width = number_subtract(arena, range.high, range.low);
    return width.kind == VALUE_SMALL ? (uint64_t)width.small + 1 : UINT64_MAX;
}

Interval interval_hull(Interval a, Interval b) {
    return (Interval){outer(a.low, b.low, -1), outer(a.high, b.high, 1)};
}

Interval interval_meet(Interval a, Interval b) {
    return (Interval){inner(a.low, b.low, 1), inner(a.high, b.high, -1)};
}

Interval interval_min(Interval a, Interval b) {
    return (Interval){outer(a.low, b.low, -1), inner(a.high, b.high, -1)};
}

Interval interval_max(Interval a, Interval b) {
    return (Interval){inner(a.low, b.low, 1), outer(a.high, b.high, 1)};
}

static Value add_ends(Arena *arena, Value a, Value b) {
    return both_finite(a, b) ? as_end(number_add(arena, a, b)) : value_none();
}

Interval interval_add(Arena *arena, Interval a, Interval b) {
    return (Interval){add_ends(arena, a.low, b.low), add_ends(arena, a.high, b.high)};
}

static Value map_end(Arena *arena, Value (*map)(Arena *, Value), Value end) {
    return value_is_none(end) ? end : as_end(map(arena, end));
}

Interval interval_negate(Arena *arena, Interval range) {
    return (Interval){map_end(arena, number_negate, range.high), map_end(arena, number_negate, range.low)};
}

Interval interval_floor(Arena *arena, Interval range) {
    return (Interval){map_end(arena, number_floor, range.low), map_end(arena, number_floor, range.high)};
}

Interval interval_abs(Arena *arena, Interval range) {
    return interval_max(interval_max(range, interval_negate(arena, range)), interval_of(0, 0));
}

static int sign_of_end(Value end, int side) {
    return value_is_none(end) ? side : number_sign(end);
}

Interval interval_multiply(Arena *arena, Interval a, Interval b) {
    const Value a_ends[] = {a.low, a.high}, b_ends[] = {b.low, b.high};
    Interval product = {0};
    bool endless_below = false, endless_above = false;
    /* Where b is one number, as a coefficient is, every other corner is a repeat. */
    const int step = interval_is_point(b) ? 2 : 1;
    for (int corner = 0; corner < 4; corner += step) {
        const Value x = a_ends[corner / 2], y = b_ends[corner % 2];
        const int sign = sign_of_end(x, corner / 2 * 2 - 1) * sign_of_end(y, corner % 2 * 2 - 1);
        Value value = sign == 0 ? value_small(0) : value_none();
        if (both_finite(x, y)) value = as_end(number_multiply(arena, x, y));
        if (value_is_none(value)) *(sign < 0 ? &endless_below : &endless_above) = true;
        /* A finite corner that was given up lies somewhere between 0 and that infinity. */
        if (value_is_none(value) && both_finite(x, y)) value = value_small(0);
        product = (Interval){inner(product.low, value, -1), inner(product.high, value, 1)};
    }
    return (Interval){endless_below ? value_none() : product.low,
                      endless_above ? value_none() : product.high};
}

static Value reciprocal(Arena *arena, Value end) {
    return value_is_none(end) ? value_small(0) : number_divide(arena, value_small(1), end);
}

Interval interval_divide(Arena *arena, Interval a, Interval b) {
    if (interval_contains(b, value_small(0))) return (Interval){0};
    return interval_multiply(arena, a, (Interval){reciprocal(arena, b.high), reciprocal(arena, b.low)});
}

Interval interval_div(Arena *arena, Interval a, Interval b) {
    if (!interval_is_point(b) || number_sign(b.low) <= 0)
        return interval_floor(arena, interval_divide(arena, a, b));
    /* The usual case needs no fractions. */
    return (Interval){value_is_none(a.low) ? a.low : as_end(number_div(arena, a.low, b.low)),
                      value_is_none(a.high) ? a.high : as_end(number_div(arena, a.high, b.low))};
}

static Value snap_end(Arena *arena, Value (*round)(Arena *, Value), Value end, Value denominator) {
    if (value_is_none(end) || number_is_whole(end)) return end;
    return as_end(number_divide(arena, round(arena, number_multiply(arena, end, denominator)), denominator));
}

Interval interval_snap(Arena *arena, Interval range, Value denominator) {
    if (value_is_none(denominator)) return range;
    return (Interval){snap_end(arena, number_ceil, range.low, denominator),
                      snap_end(arena, number_floor, range.high, denominator)};
}
