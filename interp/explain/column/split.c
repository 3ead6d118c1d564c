#include "explain/column/split.h"

#include "explain/prose.h"
#include "value/small.h"

/* A remainder by more than this, or by ten, is worth a letter only when it is that of a letter alone. */
enum { MOST_MIXED_MODULUS = 12, MOST_MODULUS = 1000000000, MOST_IN_DIGITS = 999999999 };

static uint64_t value_count(Arena *arena, const Letter *letter) {
    return interval_count(arena, letter->variable->range);
}

static bool is_within(const Letter *letter, int64_t highest) {
    return interval_at_least(letter->variable->range, 0) &&
           interval_at_most(letter->variable->range, highest);
}

/* The letter with the most values, a secret before an open choice, and never a remainder. NULL unless the
 * formula is linear in whole numbers that were chosen from ranges, and their parts. */
static const Letter *letter_to_split(const Alphabet *alphabet, Polynomial formula) {
    const Letter *best = NULL;
    for (size_t i = 0; i < polynomial_variable_count(formula); i++) {
        const Term *atom = monomial_as_atom(&formula.monomials[i]);
        const Letter *letter = atom && term_is_whole(atom) ? alphabet_letter(alphabet, atom) : NULL;
        if (!letter || alphabet->choices.items[letter->choice].term->kind != TERM_VARIABLE) return NULL;
        if (letter->role == LETTER_REMAINDER) continue;
        if (!best || (best->is_open == letter->is_open
                          ? value_count(alphabet->arena, letter) > value_count(alphabet->arena, best)
                          : best->is_open))
            best = letter;
    }
    return best;
}

/* 1800, of a year from 1800 to 1899, which leaves its tens a digit. */
static Value fixed_hundreds(Arena *arena, const Letter *letter) {
    const Interval hundreds = interval_div(arena, letter->variable->range, interval_of(100, 100));
    return interval_is_point(hundreds) ? number_multiply(arena, hundreds.low, value_small(100))
                                       : value_small(0);
}

/* With r for (factor * letter + others) mod modulus, the letter is modulus * n + (r - others)/factor, where
 * that division is done modulo the modulus. */
static bool split(Alphabet *alphabet, const Letter *letter, int64_t factor, Polynomial others,
                  Value modulus) {
    Arena *arena = alphabet->arena;
    TermGraph *graph = &alphabet->graph;
    const Polynomial whole = letter_formula(alphabet, letter);
    const Term *divided = polynomial_term(
        graph, polynomial_add(arena, polynomial_scale(arena, whole, value_small(factor)), others));
    Letter part = {.role = LETTER_REMAINDER, .choice = letter->choice, .is_open = letter->is_open};
    const Letter *remainder =
        alphabet_add(alphabet, part, term_binary(graph, TERM_MOD, divided, term_constant(graph, modulus)),
                     interval_of(0, modulus.small - 1));
    Polynomial offset = polynomial_subtract(arena, letter_formula(alphabet, remainder), others);
    offset = polynomial_modulo(
        arena, polynomial_scale(arena, offset, value_small(small_inverse(factor, modulus.small))), modulus);
    if (modulus.small == 10) offset = polynomial_shift(arena, offset, fixed_hundreds(arena, letter));
    part.role = LETTER_QUOTIENT;
    part.divisor = modulus.small;
    const Polynomial exact = polynomial_over(arena, polynomial_subtract(arena, whole, offset), modulus);
    const Letter *quotient =
        alphabet_add(alphabet, part, polynomial_term(graph, exact), facts_range(&alphabet->facts, exact));
    if (!quotient) return false;
    alphabet->splits_left--;
    alphabet_replace(
        alphabet, letter,
        polynomial_add(arena, polynomial_scale(arena, letter_formula(alphabet, quotient), modulus), offset));
    return true;
}

/* A choice with few values is clearer left whole, and so is a leading digit; but once a choice is split, a
 * further remainder is clearer than a rounding. */
static bool has_values_enough(Arena *arena, const Letter *letter, int64_t period, bool alone) {
    if (letter->role == LETTER_QUOTIENT && letter->divisor != 10) return true;
    if (letter->role == LETTER_QUOTIENT && is_within(letter, 9)) return false;
    return value_count(arena, letter) >= (uint64_t)(alone ? period + 1 : 2 * period - 1);
}

/* A number with so many values is never split into all its digits, so only a few parts can be introduced. */
static bool is_fully_split(const Alphabet *alphabet, const Letter *letter) {
    return value_count(alphabet->arena, letter) == UINT64_MAX &&
           alphabet_parts_of(alphabet, &alphabet->choices.items[letter->choice]).count > MOST_REMAINDERS;
}

/* Whether `number` is the letter, or all of its choice, and is divided by a power of ten. */
static bool loses_digits(const Alphabet *alphabet, const Letter *letter, Polynomial number, Value modulus) {
    return prose_zeros(modulus) != SIZE_MAX && is_within(letter, MOST_IN_DIGITS) && !is_within(letter, 9) &&
           (polynomial_as_atom(number) == letter->variable ||
            polynomial_equal(number, alphabet->choices.items[letter->choice].parts));
}

bool split_to_round(Alphabet *alphabet, Polynomial number, bool in_digits) {
    Arena *arena = alphabet->arena;
    if (alphabet->splits_left == 0) return false;
    const Polynomial fraction = polynomial_subtract(arena, number, polynomial_whole_part(arena, number));
    const Letter *letter = letter_to_split(alphabet, fraction);
    const Value modulus = letter ? polynomial_denominator(arena, fraction) : value_none();
    if (modulus.kind != VALUE_SMALL || modulus.small > MOST_MODULUS || is_fully_split(alphabet, letter))
        return false;
    const Polynomial dividend = polynomial_scale(arena, fraction, modulus);
    if (in_digits && loses_digits(alphabet, letter, dividend, modulus))
        return split(alphabet, letter, 1, (Polynomial){0}, value_small(10));

    const Value weight = polynomial_weight(arena, fraction, letter->variable);
    const Value above = number_numerator(arena, weight), period = number_denominator(arena, weight);
    const bool alone = fraction.count == 1 && value_is(above, 1);
    if (!alone && (modulus.small > MOST_MIXED_MODULUS || modulus.small == 10)) return false;
    if (!has_values_enough(arena, letter, period.small, alone)) return false;
    if (period.small != modulus.small) return split(alphabet, letter, 1, (Polynomial){0}, period);
    Polynomial others = polynomial_coefficient(arena, dividend, letter->variable, 0);
    /* A parity's letter leaves the constant out, so that it is the same for rounding up as down. */
    if (modulus.small == 2) others = polynomial_less(arena, others, polynomial_constant_part(others));
    return split(alphabet, letter, number_mod(arena, above, period).small, others, modulus);
}
