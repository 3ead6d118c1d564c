#include "base/limits.h"
#include "value/functions.h"

enum { SHORT_RUN = 16 };

/* The fault of taking the digits of this, or no value. */
static Value check_has_digits(Value number) {
    if (!number_is_whole(number)) return number_check_whole(number);
    return number_sign(number) < 0 ? value_fault(FAULT_NEGATIVE) : value_none();
}

/* The number fits in `count` digits. A large one is split in the middle, which keeps the work near linear. */
static void write_digits(Arena *arena, Value *digits, size_t count, Value number, Value base) {
    if (number.kind == VALUE_SMALL && base.kind == VALUE_SMALL) {
        for (int64_t rest = number.small; count > 0; rest /= base.small)
            digits[--count] = value_small(rest % base.small);
    } else if (count == 1) {
        digits[0] = number;
    } else {
        const size_t low = count / 2;
        const Value unit = number_power(arena, base, value_small((int64_t)low));
        write_digits(arena, digits, count - low, number_div(arena, number, unit), base);
        write_digits(arena, digits + count - low, low, number_mod(arena, number, unit), base);
    }
}

static size_t room_for_digits(Value number, Value base) {
    if (number.kind != VALUE_SMALL || base.kind != VALUE_SMALL)
        return number_bits(number) / (number_bits(base) - 1) + 1;
    size_t count = 1;
    for (int64_t unit = base.small; unit <= number.small; count++)
        if (__builtin_mul_overflow(unit, base.small, &unit)) return count + 1;
    return count;
}

static Value digits_of(Arena *arena, Value number, Value base) {
    const Value refusal = check_has_digits(number);
    if (value_is_fault(refusal)) return refusal;
    if (!number_is_whole(base)) return number_check_whole(base);
    if (number_compare(base, value_small(2)) < 0) return value_fault(FAULT_BAD_ARGUMENT);
    size_t count = room_for_digits(number, base);
    Value *digits = arena_reserve(arena, count, sizeof *digits);
    write_digits(arena, digits, count, number, base);
    for (; count > 1 && value_is(digits[0], 0); count--) digits++;
    return value_list(arena, digits, count);
}

static Value number_of(Arena *arena, const Value *digits, size_t count, Value base) {
    const ArenaMark mark = arena_mark(arena);
    Value number = value_small(0);
    if (count <= SHORT_RUN) {
        for (size_t i = 0; i < count; i++)
            number = number_add(arena, number_multiply(arena, number, base), digits[i]);
        return number_settle(arena, mark, number);
    }
    const size_t low = count / 2;
    number = number_of(arena, digits, count - low, base);
    if (!value_is(number, 0))
        number = number_multiply(arena, number, number_power(arena, base, value_small((int64_t)low)));
    if (!value_is_fault(number))
        number = number_add(arena, number, number_of(arena, digits + count - low, low, base));
    return number_settle(arena, mark, number);
}

static Value base_of(Arguments given) {
    return given.count > 1 ? given.items[1] : value_small(10);
}

Value apply_digits(Arena *arena, Arguments given) {
    return digits_of(arena, given.items[0], base_of(given));
}

Value apply_number(Arena *arena, Arguments given) {
    const List *digits = given.items[0].list;
    if (!value_is_number(base_of(given))) return value_fault(FAULT_NOT_A_NUMBER);
    return number_of(arena, digits->items, digits->count, base_of(given));
}

Value apply_padded(Arena *arena, Arguments given) {
    const Value digits = digits_of(arena, given.items[0], value_small(10));
    const Value width = given.items[1];
    if (value_is_fault(digits)) return digits;
    if (!number_is_whole(width)) return number_check_whole(width);
    const int order = number_compare(width, value_small((int64_t)digits.list->count));
    if (order <= 0) return order ? value_fault(FAULT_TOO_WIDE) : digits;
    if (number_compare(width, value_small(LIMIT_LIST_ITEMS)) > 0) return value_fault(FAULT_LIST_SIZE);
    const size_t count = (size_t)width.small;
    const size_t zeros = count - digits.list->count;
    Value *items = arena_reserve(arena, count, sizeof *items);
    for (size_t i = 0; i < count; i++) items[i] = i < zeros ? value_small(0) : digits.list->items[i - zeros];
    return value_list(arena, items, count);
}

Value apply_reverse(Arena *arena, Arguments given) {
    if (given.count == 1 && given.items[0].kind == VALUE_LIST)
        return list_reversed(arena, given.items[0].list);
    const ArenaMark mark = arena_mark(arena);
    const Value digits = given.count == 1 ? apply_digits(arena, given) : apply_padded(arena, given);
    if (value_is_fault(digits)) return digits;
    const List *reversed = list_reversed(arena, digits.list).list;
    return number_settle(arena, mark, number_of(arena, reversed->items, reversed->count, value_small(10)));
}

Value apply_digit_sum(Arena *arena, Arguments given) {
    const Value number = given.items[0];
    if (number.kind == VALUE_SMALL && number.small >= 0) {
        int64_t sum = 0;
        for (int64_t rest = number.small; rest; rest /= 10) sum += rest % 10;
        return value_small(sum);
    }
    const ArenaMark mark = arena_mark(arena);
    const Value digits = apply_digits(arena, given);
    return number_settle(arena, mark, builtin_call(arena, BUILTIN_SUM, &digits, 1));
}

Value apply_digit_root(Arena *arena, Arguments given) {
    const Value number = given.items[0];
    const Value refusal = check_has_digits(number);
    if (value_is_fault(refusal)) return refusal;
    const Value rest = number_mod(arena, number, value_small(9));
    return value_is(rest, 0) && !value_is(number, 0) ? value_small(9) : rest;
}
