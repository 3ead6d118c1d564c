#include "explain/algebra/operation.h"

enum { MOST_MONOMIALS = 40, MOST_BITS = 512, MOST_LETTERS = 200, MOST_EXPONENT = 64, MOST_DIGITS = 9 };

static bool same_operation(const Letter *a, const Letter *b) {
    if (a->role != b->role || a->builtin != b->builtin || a->operation != b->operation ||
        a->argument_count != b->argument_count)
        return false;
    for (size_t i = 0; i < a->argument_count; i++)
        if (!polynomial_equal(a->arguments[i].numerator, b->arguments[i].numerator) ||
            !polynomial_equal(a->arguments[i].denominator, b->arguments[i].denominator))
            return false;
    return true;
}

/* The term, which is `scale` times an operation that algebra cannot do, with that operation as a letter. */
static Quotient written_out(Algebra *algebra, const Term *term, Letter letter, Value scale) {
    Arena *arena = algebra->arena;
    letter.role = LETTER_WRITTEN_OUT;
    const Letter *found = NULL;
    for (size_t i = 0; i < algebra->letters.count && !found; i++)
        if (same_operation(algebra->letters.items[i], &letter)) found = algebra->letters.items[i];
    if (!found) {
        if (algebra->stale || algebra->letters.count >= MOST_LETTERS) return quotient_too_large();
        for (size_t i = 0; i < letter.argument_count; i++)
            if (!letters_string(arena, letter.arguments[i])) return quotient_too_large();
        const Interval range = interval_divide(arena, term->range, interval_point(scale));
        const bool whole = number_is_whole(number_divide(arena, term->grain, scale));
        found = algebra_add_letter(algebra, letter, range, !value_is_none(term->grain) && whole);
    }
    return quotient_whole(arena, polynomial_scale(arena, algebra_letter(algebra, found), scale));
}

static Quotient written_call(Algebra *algebra, const Term *term, BuiltinId id, const Quotient *arguments,
                             size_t count) {
    Letter call = {.builtin = builtin_get(id), .argument_count = count};
    for (size_t i = 0; i < count; i++) call.arguments[i] = arguments[i];
    return written_out(algebra, term, call, value_small(1));
}

static Quotient written_operator(Algebra *algebra, const Term *term, Operator operation,
                                 const Quotient *parts) {
    const Letter letter = {.operation = operation, .arguments = {parts[0], parts[1]}, .argument_count = 2};
    return written_out(algebra, term, letter, value_small(1));
}

static Quotient fitted(Algebra *algebra, const Term *term, const Quotient *parts) {
    Polynomial polynomials[3] = {0};
    for (size_t i = 0; i < term->count; i++) {
        if (!quotient_is_polynomial(parts[i])) return quotient_too_large();
        polynomials[i] = parts[i].numerator;
    }
    const Polynomial fit = fit_to_ranges(algebra, term, polynomials);
    return quotient_whole(algebra->arena, fit.too_large ? fit_to_census(algebra, term, polynomials) : fit);
}

static bool is_found(Quotient formula) {
    return !quotient_is_too_large(formula);
}

static bool opens_negative(Quotient formula) {
    return formula.numerator.count > 0 && number_sign(formula.numerator.monomials[0].coefficient) < 0;
}

static Quotient division(Algebra *algebra, const Term *term, const Quotient *parts) {
    Arena *arena = algebra->arena;
    const Value divisor = quotient_value(parts[1]);
    const Quotient ratio = quotient_divide(arena, parts[0], parts[1]);
    if (!value_is_none(divisor) && !value_is(divisor, 0) && quotient_is_polynomial(ratio)) {
        const Quotient whole = quotient_whole(arena, rounding_down(algebra, ratio.numerator));
        if (is_found(whole) && term->kind == TERM_DIV) return whole;
        if (is_found(whole)) return quotient_subtract(arena, parts[0], quotient_scale(arena, whole, divisor));
    }
    if (term->kind == TERM_MOD) {
        const Quotient fit = algebra->stale ? quotient_too_large() : fitted(algebra, term, parts);
        return is_found(fit) ? fit : written_operator(algebra, term, OPERATOR_MOD, parts);
    }
    if (!value_is(divisor, 1) && !opens_negative(ratio))
        return written_operator(algebra, term, OPERATOR_DIV, parts);
    if (quotient_is_polynomial(ratio) && ratio.numerator.count > 1 && !opens_negative(ratio)) {
        const Value clears = number_denominator(arena, polynomial_content(arena, ratio.numerator));
        const Quotient cleared[] = {quotient_scale(arena, ratio, clears), quotient_constant(arena, clears)};
        if (!value_is(clears, 1)) return written_operator(algebra, term, OPERATOR_DIV, cleared);
    }
    /* Rounding up is built as the negative of a negative rounded down. */
    const Value sign = value_small(opens_negative(ratio) ? -1 : 1);
    const Letter rounding = {.builtin = builtin_get(opens_negative(ratio) ? BUILTIN_CEIL : BUILTIN_FLOOR),
                             .arguments = {quotient_scale(arena, ratio, sign)},
                             .argument_count = 1};
    return written_out(algebra, term, rounding, sign);
}

static Quotient power(Algebra *algebra, const Term *term, const Quotient *parts) {
    const Value exponent = quotient_value(parts[1]);
    if (exponent.kind != VALUE_SMALL || exponent.small > MOST_EXPONENT || exponent.small < -MOST_EXPONENT)
        return written_operator(algebra, term, OPERATOR_POWER, parts);
    const Quotient raised = quotient_power(algebra->arena, parts[0],
                                           (uint32_t)(exponent.small < 0 ? -exponent.small : exponent.small));
    return exponent.small < 0
               ? quotient_divide(algebra->arena, quotient_constant(algebra->arena, value_small(1)), raised)
               : raised;
}

static Quotient root(Algebra *algebra, const Term *term, const Quotient *parts) {
    const Value degree = quotient_value(parts[1]);
    Polynomial base;
    if (quotient_is_polynomial(parts[0]) && degree.kind == VALUE_SMALL && degree.small <= MOST_EXPONENT &&
        polynomial_root(algebra->arena, parts[0].numerator, (uint32_t)degree.small, &base) &&
        (degree.small % 2 == 1 || interval_at_least(letters_range(algebra->arena, base), 0)))
        return quotient_whole(algebra->arena, base);
    return value_is(degree, 2) ? written_call(algebra, term, BUILTIN_SQRT, parts, 1)
                               : written_call(algebra, term, BUILTIN_ROOT, parts, 2);
}

static Interval range_of(const Algebra *algebra, Quotient formula) {
    return quotient_is_polynomial(formula) ? letters_range(algebra->arena, formula.numerator) : (Interval){0};
}

static Quotient absolute(Algebra *algebra, const Term *term, Quotient part) {
    if (interval_at_least(range_of(algebra, part), 0)) return part;
    if (interval_at_most(range_of(algebra, part), 0))
        return quotient_scale(algebra->arena, part, value_small(-1));
    const Quotient fit = fitted(algebra, term, &part);
    if (is_found(fit)) return fit;
    const Value content = polynomial_content(algebra->arena, part.numerator);
    const Letter bars = {
        .builtin = builtin_get(BUILTIN_ABS),
        .arguments = {quotient_divide(algebra->arena, part, quotient_constant(algebra->arena, content))},
        .argument_count = 1};
    return written_out(algebra, term, bars, content);
}

/* These four depend only on the difference of their parts, in which a large letter may cancel. */
static Quotient comparison(Algebra *algebra, const Term *term, const Quotient *parts) {
    Arena *arena = algebra->arena;
    const Quotient against_zero[] = {quotient_subtract(arena, parts[0], parts[1]),
                                     quotient_constant(arena, value_small(0))};
    if (term->kind == TERM_EQUAL || term->kind == TERM_LESS) return fitted(algebra, term, against_zero);
    const bool is_max = term->kind == TERM_MAX;
    if (interval_at_least(range_of(algebra, against_zero[0]), 0)) return parts[is_max ? 0 : 1];
    if (interval_at_most(range_of(algebra, against_zero[0]), 0)) return parts[is_max ? 1 : 0];
    const Quotient fit = fitted(algebra, term, against_zero);
    return is_found(fit) ? quotient_add(arena, fit, parts[1])
                         : written_call(algebra, term, is_max ? BUILTIN_MAX : BUILTIN_MIN, parts, 2);
}

static Quotient branch(Algebra *algebra, const Term *term, const Quotient *parts) {
    Arena *arena = algebra->arena;
    const Value decided = quotient_value(parts[0]);
    if (!value_is_none(decided)) return parts[value_is(decided, 0) ? 2 : 1];
    const Quotient gain = quotient_subtract(arena, parts[1], parts[2]);
    if (polynomial_is_zero(gain.numerator)) return parts[1];
    if (!quotient_is_polynomial(gain) || !quotient_is_polynomial(parts[2]) || !is_found(parts[0]))
        return quotient_too_large();
    /* A fit can do away with the square in a(a + 1). */
    const Quotient gained[] = {parts[0], gain, quotient_constant(arena, value_small(0))};
    const Quotient fit =
        polynomial_is_constant(gain.numerator) ? quotient_too_large() : fitted(algebra, term, gained);
    return quotient_add(arena, parts[2], is_found(fit) ? fit : quotient_multiply(arena, parts[0], gain));
}

/* The digits of the first part, units first, read as a number in this base: 1 adds them, 10 reverses them. */
static Quotient digits_read(Algebra *algebra, Quotient number, size_t width, int64_t base) {
    Arena *arena = algebra->arena;
    if (width == 0 || width > MOST_DIGITS || !quotient_is_polynomial(number)) return quotient_too_large();
    Quotient read = quotient_constant(arena, value_small(0));
    for (size_t i = 1; i < width && is_found(number); i++) {
        const Quotient tenth = quotient_divide(arena, number, quotient_constant(arena, value_small(10)));
        const Quotient tens = quotient_whole(arena, rounding_down(algebra, tenth.numerator));
        const Quotient digit = quotient_subtract(arena, number, quotient_scale(arena, tens, value_small(10)));
        read = quotient_scale(arena, quotient_add(arena, read, digit), value_small(base));
        number = tens;
    }
    return quotient_add(arena, read, number);
}

static Quotient call(Algebra *algebra, const Term *term, const Quotient *parts) {
    const BuiltinId id = term->kind == TERM_DIGIT_SUM ? BUILTIN_DIGIT_SUM : term->builtin;
    if (id == BUILTIN_LENGTH) return quotient_too_large();
    const Interval range = term->parts[0]->range;
    const size_t width = most_digits(algebra->arena, range, value_small(10));
    Quotient found = quotient_too_large();
    if (id == BUILTIN_DIGIT_SUM) found = digits_read(algebra, parts[0], width, 1);
    if (id == BUILTIN_REVERSE && term->count == 1 && interval_at_least(range, 0) &&
        most_digits(algebra->arena, interval_point(range.low), value_small(10)) == width)
        found = digits_read(algebra, parts[0], width, 10);
    if (!is_found(found) && !algebra->stale) found = fitted(algebra, term, parts);
    return is_found(found) ? found : written_call(algebra, term, id, parts, term->count);
}

static Quotient formula_of(Algebra *algebra, const Term *term, const Quotient *parts) {
    Arena *arena = algebra->arena;
    if (term->kind == TERM_IF) return branch(algebra, term, parts);
    for (size_t i = 0; i < term->count; i++)
        if (!is_found(parts[i])) return quotient_too_large();
    switch (term->kind) {
    case TERM_CONSTANT: return quotient_constant(arena, term->value);
    case TERM_VARIABLE: return quotient_too_large();
    case TERM_ADD: return quotient_add(arena, parts[0], parts[1]);
    case TERM_SUBTRACT: return quotient_subtract(arena, parts[0], parts[1]);
    case TERM_MULTIPLY: return quotient_multiply(arena, parts[0], parts[1]);
    case TERM_DIVIDE: return quotient_divide(arena, parts[0], parts[1]);
    case TERM_DIV:
    case TERM_MOD: return division(algebra, term, parts);
    case TERM_POWER: return power(algebra, term, parts);
    case TERM_ROOT: return root(algebra, term, parts);
    case TERM_ABS: return absolute(algebra, term, parts[0]);
    case TERM_MIN:
    case TERM_MAX:
    case TERM_EQUAL:
    case TERM_LESS: return comparison(algebra, term, parts);
    case TERM_NOT: return quotient_subtract(arena, quotient_constant(arena, value_small(1)), parts[0]);
    case TERM_DIGIT_SUM:
    case TERM_CALL: return call(algebra, term, parts);
    default: return fitted(algebra, term, parts);
    }
}

static bool is_small(Polynomial formula) {
    if (formula.count > MOST_MONOMIALS) return false;
    for (size_t i = 0; i < formula.count; i++)
        if (number_bits(formula.monomials[i].coefficient) > MOST_BITS) return false;
    return true;
}

Quotient operation_formula(Algebra *algebra, const Term *term, const Quotient *parts) {
    const Quotient formula = formula_of(algebra, term, parts);
    return is_small(formula.numerator) && is_small(formula.denominator) ? formula : quotient_too_large();
}
