#include "symbolic/modeller/modeller.h"

enum { MOST_PADDING = 256 };

static const Term *power_of(Modeller *m, Value base, size_t exponent) {
    return term_binary(m->graph, TERM_POWER, term_constant(m->graph, base),
                       term_small(m->graph, (int64_t)exponent));
}

/* The condition that the number needs more digits than this. */
static const Term *is_wider(Modeller *m, const Term *number, Value base, size_t width) {
    return term_at_most(m->graph, power_of(m, base, width), number);
}

static size_t digit_bound(Modeller *m, const Term *number, Value base) {
    return most_digits(m->arena, modeller_range(m, number), base);
}

static Form digits_of_width(Modeller *m, const Term *number, Value base, size_t width) {
    const Terms digits = term_digits(m->graph, number, base, width);
    Form *items = ARENA_ARRAY(m->arena, Form, width);
    for (size_t i = 0; i < width; i++) items[i] = form_number(digits.items[width - 1 - i]);
    return modeller_new_list(m, items, width);
}

static Form any_count_of_digits(Modeller *m) {
    modeller_give_up(m, "it takes apart a number that may have any count of digits");
    return (Form){0};
}

Form modeller_measured_digits(Modeller *m, Form digits) {
    const Term *length = modeller_cancel(m, digits.items[DIGITS_LENGTH].term);
    if (!term_is_constant(length) || !interval_at_least(length->range, 0) ||
        !interval_at_most(length->range, MOST_PADDING))
        return any_count_of_digits(m);
    return digits_of_width(m, digits.term, value_small(10), (size_t)length->value.small);
}

Form modeller_digits(Modeller *m, const Term *number, Value base) {
    const size_t most = digit_bound(m, number, base);
    if (most == 0) return any_count_of_digits(m);
    size_t width = 1;
    while (width < most && modeller_decide(m, is_wider(m, number, base, width))) width++;
    return digits_of_width(m, number, base, width);
}

static const Term *append_digit(Modeller *m, const Term *number, const Term *base, const Term *digit) {
    return term_binary(m->graph, TERM_ADD, term_binary(m->graph, TERM_MULTIPLY, number, base), digit);
}

static const Term *reversed(Modeller *m, const Term *number) {
    const Value ten = value_small(10);
    const size_t most = digit_bound(m, number, ten);
    if (most == 0) return term_call(m->graph, BUILTIN_REVERSE, number, NULL);
    const Terms digits = term_digits(m->graph, number, ten, most);
    const Term *so_far = digits.items[0], *result = so_far;
    for (size_t i = 1; i < most; i++) {
        so_far = append_digit(m, so_far, term_constant(m->graph, ten), digits.items[i]);
        result = term_if(m->graph, is_wider(m, number, ten, i), so_far, result);
    }
    return result;
}

const Term *modeller_digit_root(Modeller *m, const Term *number) {
    const Term *zero = term_small(m->graph, 0);
    const Term *nines_out =
        term_binary(m->graph, TERM_MOD, term_shift(m->graph, number, -1), term_small(m->graph, 9));
    return term_if(m->graph, term_less(m->graph, zero, number), term_shift(m->graph, nines_out, 1), zero);
}

Form modeller_of_digits(Modeller *m, BuiltinId id, const Term *number, bool *fits) {
    const Value ten = value_small(10);
    *fits = true;
    if (id == BUILTIN_SUM) return form_number(term_unary(m->graph, TERM_DIGIT_SUM, number));
    if (id == BUILTIN_LAST) return form_number(term_digits(m->graph, number, ten, 1).items[0]);
    if (id == BUILTIN_NUMBER) return form_number(number);
    const size_t most = id == BUILTIN_LENGTH ? digit_bound(m, number, ten) : 0;
    const Term *length = term_small(m->graph, 1);
    for (size_t width = 1; width < most; width++)
        length = term_binary(m->graph, TERM_ADD, length, is_wider(m, number, ten, width));
    *fits = most > 0;
    return form_number(length);
}

const Term *modeller_compare_length(Modeller *m, const Term *number, Operator comparison, size_t count) {
    const Term *more = is_wider(m, number, value_small(10), count);
    const Term *as_many =
        count == 1 ? term_small(m->graph, 1) : is_wider(m, number, value_small(10), count - 1);
    const Term *exactly = term_and(m->graph, as_many, term_not(m->graph, more));
    switch (comparison) {
    case OPERATOR_EQUAL: return exactly;
    case OPERATOR_NOT_EQUAL: return term_not(m->graph, exactly);
    case OPERATOR_LESS: return term_not(m->graph, as_many);
    case OPERATOR_LESS_EQUAL: return term_not(m->graph, more);
    case OPERATOR_GREATER: return more;
    default: return as_many;
    }
}

static Form number_of(Modeller *m, Form digits, const Term *base) {
    const Term *number = term_small(m->graph, 0);
    for (size_t i = 0; i < digits.count; i++) {
        const Term *digit = modeller_number(m, digits.items[i]);
        if (!digit) return (Form){0};
        number = append_digit(m, number, base, digit);
    }
    return form_is_none(digits) ? digits : form_number(number);
}

static Form padded(Modeller *m, const Term *number, Form width_form) {
    int64_t width = 0;
    if (!modeller_fix_at_least(m, width_form, 1, &width)) return (Form){0};
    if (width > MOST_PADDING) modeller_give_up(m, "it takes apart a number with too many digits");
    if (!modeller_spend(m, 1) || !modeller_hazard(m, is_wider(m, number, value_small(10), (size_t)width)))
        return (Form){0};
    return digits_of_width(m, number, value_small(10), (size_t)width);
}

static Form reversed_in_width(Modeller *m, const Term *number, Form width) {
    const Form digits = padded(m, number, width);
    if (form_is_none(digits)) return digits;
    return number_of(m, modeller_list_builtin(m, BUILTIN_REVERSE, &digits, 1), term_small(m->graph, 10));
}

Form modeller_digit_builtin(Modeller *m, BuiltinId id, const Form *arguments, size_t count) {
    if (id == BUILTIN_NUMBER) {
        const Term *base = count == 2 ? modeller_number(m, arguments[1]) : term_small(m->graph, 10);
        return base ? number_of(m, modeller_list(m, arguments[0]), base) : (Form){0};
    }
    const Term *number = modeller_whole(m, arguments[0]);
    if (!number || !modeller_hazard(m, term_less(m->graph, number, term_small(m->graph, 0))))
        return (Form){0};
    int64_t base = 10;
    switch (id) {
    case BUILTIN_DIGITS:
        if (count == 2 && !modeller_fix_at_least(m, arguments[1], 2, &base)) return (Form){0};
        return base == 10 ? (Form){.kind = FORM_DIGITS, .term = number}
                          : modeller_digits(m, number, value_small(base));
    case BUILTIN_PADDED: return padded(m, number, arguments[1]);
    case BUILTIN_REVERSE:
        return count == 2 ? reversed_in_width(m, number, arguments[1]) : form_number(reversed(m, number));
    case BUILTIN_DIGIT_SUM: return form_number(term_unary(m->graph, TERM_DIGIT_SUM, number));
    default: return form_number(modeller_digit_root(m, number));
    }
}
