/* Rounding a formula down with no rounding left in the result, as the books do: by writing x = 2n + a. */
#include "explain/algebra/algebra.h"
#include "explain/prose.h"
#include "value/small.h"

/* A remainder by more than this, or by ten, is worth a letter only when it is that of a letter alone. */
enum { MOST_MIXED_MODULUS = 12, MOST_MODULUS = 1000000000, MOST_IN_DIGITS = 999999999 };

/* The sum of the monomials that are surely whole or, with `carry`, of the whole parts of all of them. */
static Polynomial whole_part(Arena *arena, Polynomial formula, bool carry) {
    Monomial *whole = arena_copy(arena, formula.monomials, formula.count, sizeof *whole);
    for (size_t i = 0; i < formula.count; i++) {
        const bool counts =
            monomial_has_whole_letters(&whole[i]) && (carry || number_is_whole(whole[i].coefficient));
        whole[i].coefficient = counts ? number_floor(arena, whole[i].coefficient) : value_small(0);
    }
    return polynomial_collect(arena, whole, formula.count);
}

/* Works where what is left beside `whole` stays between two neighbouring whole numbers. */
static Polynomial rounded_by_range(Arena *arena, Polynomial formula, Polynomial whole) {
    const Interval left =
        interval_floor(arena, letters_range(arena, polynomial_subtract(arena, formula, whole)));
    return interval_is_point(left) ? polynomial_add(arena, whole, polynomial_constant(arena, left.low))
                                   : polynomial_too_large();
}

static uint64_t option_count(Arena *arena, const Letter *letter) {
    return interval_is_bounded(letter->atom.range) ? interval_count(arena, letter->atom.range) : UINT64_MAX;
}

/* The monomial of the letter with the most values, a secret before an open choice. NULL unless the formula is
 * linear in choices from ranges, and their parts. */
static const Monomial *widest_monomial(const Algebra *algebra, Polynomial formula) {
    Arena *arena = algebra->arena;
    const Monomial *widest = NULL;
    for (size_t i = 0; i < formula.count; i++) {
        const Monomial *monomial = &formula.monomials[i];
        if (monomial->count == 0) continue;
        const Letter *letter = letter_of(monomial->factors[0].atom);
        if (monomial_degree(monomial) > 1 || !term_is_whole(&letter->atom) ||
            letter->role == LETTER_WRITTEN_OUT ||
            algebra->origins.items[letter->origin].term->kind != TERM_VARIABLE)
            return NULL;
        if (letter->role == LETTER_REMAINDER) continue;
        const Letter *best = widest ? letter_of(widest->factors[0].atom) : NULL;
        if (!best ||
            (best->is_open == letter->is_open ? option_count(arena, letter) > option_count(arena, best)
                                              : best->is_open))
            widest = monomial;
    }
    return widest;
}

static Polynomial reduced_modulo(Arena *arena, Polynomial formula, Value modulus) {
    Monomial *reduced = arena_copy(arena, formula.monomials, formula.count, sizeof *reduced);
    for (size_t i = 0; i < formula.count; i++)
        reduced[i].coefficient = number_mod(arena, reduced[i].coefficient, modulus);
    return polynomial_collect(arena, reduced, formula.count);
}

static Letter *add_part(Algebra *algebra, const Letter *whole, LetterRole role, Polynomial of,
                        Value modulus) {
    Arena *arena = algebra->arena;
    const Letter part = {.role = role,
                         .origin = whole->origin,
                         .is_open = whole->is_open,
                         .operation = role == LETTER_QUOTIENT ? OPERATOR_DIV : OPERATOR_MOD,
                         .arguments = {quotient_whole(arena, of), quotient_constant(arena, modulus)},
                         .argument_count = 2};
    const Interval range = role == LETTER_QUOTIENT
                               ? interval_divide(arena, letters_range(arena, of), interval_point(modulus))
                               : interval_of(0, modulus.small - 1);
    return algebra_add_letter(algebra, part, range, true);
}

/* 1800, of a year from 1800 to 1899, which leaves its tens a digit. */
static Polynomial fixed_hundreds(Arena *arena, const Letter *letter) {
    const Interval hundreds =
        interval_floor(arena, interval_divide(arena, letter->atom.range, interval_of(100, 100)));
    return interval_is_point(hundreds)
               ? polynomial_constant(arena, number_multiply(arena, hundreds.low, value_small(100)))
               : (Polynomial){0};
}

/* With r for (factor * letter + others) mod modulus, the letter is modulus * n + (r - others)/factor, where
 * that division is done modulo the modulus. */
static void split(Algebra *algebra, const Letter *letter, int64_t factor, Polynomial others, Value modulus) {
    Arena *arena = algebra->arena;
    const int64_t inverse = small_inverse(factor, modulus.small);
    const Polynomial whole = algebra_letter(algebra, letter);
    const Polynomial divided =
        polynomial_add(arena, polynomial_scale(arena, whole, value_small(factor)), others);
    const Polynomial remainder =
        algebra_letter(algebra, add_part(algebra, letter, LETTER_REMAINDER, divided, modulus));
    Polynomial offset = reduced_modulo(
        arena, polynomial_scale(arena, polynomial_subtract(arena, remainder, others), value_small(inverse)),
        modulus);
    if (modulus.small == 10) offset = polynomial_add(arena, offset, fixed_hundreds(arena, letter));
    const Letter *quotient =
        add_part(algebra, letter, LETTER_QUOTIENT, polynomial_subtract(arena, whole, offset), modulus);
    algebra->splits_left--;
    algebra_replace(
        algebra, letter,
        polynomial_add(arena, polynomial_scale(arena, algebra_letter(algebra, quotient), modulus), offset));
}

static bool is_within(const Letter *letter, int64_t highest) {
    return interval_at_least(letter->atom.range, 0) && interval_at_most(letter->atom.range, highest);
}

/* A choice with few values is clearer left whole, and so is a leading digit; but once a choice is split, a
 * further remainder is clearer than a rounding. */
static bool has_values_enough(Arena *arena, const Letter *letter, int64_t period, bool alone) {
    const bool follows_digit = letter->role == LETTER_QUOTIENT &&
                               value_is(polynomial_constant_part(letter->arguments[1].numerator), 10);
    if (follows_digit && is_within(letter, 9)) return false;
    if (letter->role == LETTER_QUOTIENT && !follows_digit) return true;
    return option_count(arena, letter) >= (uint64_t)(alone ? period + 1 : 2 * period - 1);
}

/* Otherwise a remainder by 100 is better as one letter than as two digits. */
static bool wants_single_digits(const Algebra *algebra) {
    for (size_t i = 0; i < algebra->terms.count; i++) {
        const Term *term = algebra->terms.items[i];
        if (term->kind == TERM_DIGIT_SUM || (term->kind == TERM_CALL && term->builtin == BUILTIN_REVERSE) ||
            ((term->kind == TERM_DIV || term->kind == TERM_MOD) && term_is(term->parts[1], 10)))
            return true;
    }
    return false;
}

/* Whether the fraction is the letter's choice, as far as that is split, over a power of ten. */
static bool is_number_in_digits(const Algebra *algebra, const Letter *letter, Polynomial fraction,
                                Value modulus) {
    const Polynomial number = polynomial_scale(algebra->arena, fraction, modulus);
    return prose_zeros(modulus) != SIZE_MAX &&
           (polynomial_equal(number, algebra_letter(algebra, letter)) ||
            polynomial_equal(number, algebra->origins.items[letter->origin].parts));
}

/* Splits a letter of the fractional part, if that promises to make it round exactly. */
static bool try_split(Algebra *algebra, Polynomial fraction) {
    Arena *arena = algebra->arena;
    const Monomial *widest = algebra->splits_left > 0 ? widest_monomial(algebra, fraction) : NULL;
    if (!widest) return false;
    const Letter *letter = letter_of(widest->factors[0].atom);
    const Value modulus = number_denominator(arena, polynomial_content(arena, fraction));
    const Value period = number_denominator(arena, widest->coefficient);
    if (modulus.kind != VALUE_SMALL || modulus.small > MOST_MODULUS) return false;
    const Value factor = number_mod(arena, number_numerator(arena, widest->coefficient), period);
    const bool alone = fraction.count == 1 && value_is(number_numerator(arena, widest->coefficient), 1);
    if (is_within(letter, MOST_IN_DIGITS) && !is_within(letter, 9) &&
        is_number_in_digits(algebra, letter, fraction, modulus) && wants_single_digits(algebra)) {
        split(algebra, letter, 1, (Polynomial){0}, value_small(10));
        return true;
    }
    if (!alone && (modulus.small > MOST_MIXED_MODULUS || modulus.small == 10)) return false;
    if (!has_values_enough(arena, letter, period.small, alone)) return false;
    if (period.small != modulus.small) {
        split(algebra, letter, 1, (Polynomial){0}, period);
        return true;
    }
    Polynomial others =
        polynomial_coefficient(arena, polynomial_scale(arena, fraction, modulus), &letter->atom, 0);
    /* A parity's letter leaves the constant out, so that it is the same for rounding up as down. */
    if (modulus.small == 2)
        others =
            polynomial_subtract(arena, others, polynomial_constant(arena, polynomial_constant_part(others)));
    split(algebra, letter, factor.small, others, modulus);
    return true;
}

Polynomial rounding_down(Algebra *algebra, Polynomial formula) {
    Arena *arena = algebra->arena;
    if (formula.too_large || algebra->stale) return polynomial_too_large();
    const Polynomial whole = whole_part(arena, formula, false);
    Polynomial rounded = rounded_by_range(arena, formula, whole);
    if (rounded.too_large) rounded = rounded_by_range(arena, formula, whole_part(arena, formula, true));
    if (!rounded.too_large) return rounded;

    const Term floor = {.kind = TERM_DIV, .count = 2};
    const Polynomial parts[] = {polynomial_subtract(arena, formula, whole),
                                polynomial_constant(arena, value_small(1))};
    rounded = fit_to_ranges(algebra, &floor, parts);
    if (rounded.too_large && !try_split(algebra, parts[0])) rounded = fit_to_census(algebra, &floor, parts);
    return polynomial_add(arena, whole, rounded);
}
