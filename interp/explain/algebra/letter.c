#include "explain/algebra/letter.h"

enum { MOST_BOUNDED_DEGREE = 8 };

static Value power(Arena *arena, Value base, uint32_t exponent) {
    return exponent == 1 ? base : number_power(arena, base, value_small(exponent));
}

/* Atoms take their values from `values` if `atoms` is given, and otherwise from the chosen numbers. */
typedef struct Reading {
    Arena *arena;
    const Terms *atoms;
    const Value *values;
    Values worked_out; /* by id: each letter of a chain reads all the earlier ones */
} Reading;

static Value read_quotient(Reading *reading, Quotient formula);

static Value work_out(Reading *reading, const Letter *letter) {
    if (letter->role == LETTER_CHOICE) return reading->values[letter->origin];
    Value arguments[2] = {0};
    for (size_t i = 0; i < letter->argument_count; i++)
        arguments[i] = read_quotient(reading, letter->arguments[i]);
    if (letter->builtin)
        return builtin_call(reading->arena, letter->builtin->id, arguments, letter->argument_count);
    return operator_apply(reading->arena, letter->operation, arguments[0], arguments[1]);
}

static Value read_atom(Reading *reading, const Term *atom) {
    if (reading->atoms) {
        size_t place = 0;
        while (reading->atoms->items[place] != atom) place++;
        return reading->values[place];
    }
    Values *worked_out = &reading->worked_out;
    if (atom->id < worked_out->count && !value_is_none(worked_out->items[atom->id]))
        return worked_out->items[atom->id];
    const Value value = work_out(reading, letter_of(atom));
    while (worked_out->count <= atom->id) ARRAY_PUSH(reading->arena, worked_out, value_none());
    worked_out->items[atom->id] = value;
    return value;
}

static Value read_polynomial(Reading *reading, Polynomial formula) {
    Arena *arena = reading->arena;
    Value sum = value_small(0);
    for (size_t i = 0; i < formula.count; i++) {
        const Monomial *monomial = &formula.monomials[i];
        Value product = monomial->coefficient;
        for (size_t j = 0; j < monomial->count; j++) {
            const Value base = read_atom(reading, monomial->factors[j].atom);
            product = number_multiply(arena, product, power(arena, base, monomial->factors[j].exponent));
        }
        sum = number_add(arena, sum, product);
    }
    return sum;
}

static Value read_quotient(Reading *reading, Quotient formula) {
    const Value numerator = read_polynomial(reading, formula.numerator);
    return number_divide(reading->arena, numerator, read_polynomial(reading, formula.denominator));
}

Value letters_evaluate_at(Arena *arena, Polynomial formula, const Terms *atoms, const Value *values) {
    return read_polynomial(&(Reading){.arena = arena, .atoms = atoms, .values = values}, formula);
}

Value letters_evaluate(Arena *arena, Quotient formula, const Value *chosen) {
    return read_quotient(&(Reading){.arena = arena, .values = chosen}, formula);
}

Value letter_value(Arena *arena, const Letter *letter, const Value *chosen) {
    return work_out(&(Reading){.arena = arena, .values = chosen}, letter);
}

Interval letters_range(Arena *arena, Polynomial formula) {
    if (formula.too_large || polynomial_degree(formula) > MOST_BOUNDED_DEGREE) return (Interval){0};
    Interval sum = interval_of(0, 0);
    for (size_t i = 0; i < formula.count; i++) {
        const Monomial *monomial = &formula.monomials[i];
        Interval product = interval_point(monomial->coefficient);
        for (size_t j = 0; j < monomial->count; j++)
            for (uint32_t k = 0; k < monomial->factors[j].exponent; k++)
                product = interval_multiply(arena, product, monomial->factors[j].atom->range);
        sum = interval_add(arena, sum, product);
    }
    return sum;
}

static bool letter_includes(const Letter *letter, LetterRole role) {
    if (letter->role == role) return true;
    if (letter->role != LETTER_WRITTEN_OUT) return false;
    for (size_t i = 0; i < letter->argument_count; i++)
        if (letters_include(letter->arguments[i], role)) return true;
    return false;
}

static bool polynomial_includes(Polynomial formula, LetterRole role) {
    for (size_t i = 0; i < formula.count; i++)
        for (size_t j = 0; j < formula.monomials[i].count; j++)
            if (letter_includes(letter_of(formula.monomials[i].factors[j].atom), role)) return true;
    return false;
}

bool letters_include(Quotient formula, LetterRole role) {
    return polynomial_includes(formula.numerator, role) || polynomial_includes(formula.denominator, role);
}

bool letter_is_yes_or_no(const Term *atom) {
    return term_is_whole(atom) && interval_at_least(atom->range, 0) && interval_at_most(atom->range, 1);
}

bool monomial_has_whole_letters(const Monomial *monomial) {
    for (size_t i = 0; i < monomial->count; i++)
        if (!term_is_whole(monomial->factors[i].atom)) return false;
    return true;
}

const Letter *letters_lone(Quotient formula) {
    if (!quotient_is_polynomial(formula) || formula.numerator.count != 1) return NULL;
    const Monomial *only = formula.numerator.monomials;
    const bool lone = monomial_degree(only) == 1 && value_is(only->coefficient, 1);
    return lone ? letter_of(only->factors[0].atom) : NULL;
}
