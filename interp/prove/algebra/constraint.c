#include "prove/algebra/constraint.h"

enum { MOST_TAME_BITS = 100000 };

Signs sign_of(Value number) {
    const int sign = number_sign(number);
    return sign < 0 ? NEGATIVE : sign > 0 ? POSITIVE : ZERO;
}

Value polynomial_signed_content(Arena *arena, Polynomial a) {
    const Value content = polynomial_content(arena, a);
    return number_sign(a.monomials[0].coefficient) < 0 ? number_negate(arena, content) : content;
}

Comparison comparison_of(Arena *arena, Constraint constraint) {
    const Polynomial whole = constraint.polynomial;
    const Polynomial varying = {.monomials = whole.monomials, .count = polynomial_variable_count(whole)};
    const Value scale = polynomial_signed_content(arena, varying);
    const Value offset = number_divide(arena, polynomial_constant_part(whole), scale);
    return (Comparison){polynomial_over(arena, varying, scale), number_negate(arena, offset), scale,
                        number_sign(scale) < 0 ? signs_mirrored(constraint.signs) : constraint.signs};
}

bool polynomial_is_tame(Polynomial a) {
    size_t bits = 0;
    for (size_t i = 0; i < a.count; i++) bits += number_bits(a.monomials[i].coefficient);
    return !a.too_large && bits <= MOST_TAME_BITS;
}

static bool monomial_has_whole_atoms(const Monomial *monomial) {
    for (size_t i = 0; i < monomial->count; i++)
        if (!term_is_whole(monomial->factors[i].atom)) return false;
    return true;
}

static bool monomial_is_whole(const Monomial *monomial) {
    return number_is_whole(monomial->coefficient) && monomial_has_whole_atoms(monomial);
}

Value polynomial_denominator(Arena *arena, Polynomial a) {
    Value denominator = value_small(1);
    for (size_t i = 0; i < a.count; i++) {
        if (!monomial_has_whole_atoms(&a.monomials[i])) return value_none();
        denominator = number_lcm(arena, denominator, number_denominator(arena, a.monomials[i].coefficient));
    }
    return a.too_large || !value_is_number(denominator) ? value_none() : denominator;
}

bool polynomial_is_whole(Polynomial a) {
    for (size_t i = 0; i < a.count; i++)
        if (!monomial_is_whole(&a.monomials[i])) return false;
    return !a.too_large;
}

Polynomial polynomial_whole_part(Arena *arena, Polynomial a) {
    ARRAY(Monomial) whole = {0};
    for (size_t i = 0; i < a.count; i++)
        if (monomial_is_whole(&a.monomials[i])) ARRAY_PUSH(arena, &whole, a.monomials[i]);
    return (Polynomial){.monomials = whole.items, .count = whole.count};
}

const Term *monomial_as_atom(const Monomial *monomial) {
    return monomial_degree(monomial) == 1 ? monomial->factors[0].atom : NULL;
}

const Term *polynomial_as_atom(Polynomial a) {
    return a.count == 1 && value_is(a.monomials[0].coefficient, 1) ? monomial_as_atom(a.monomials) : NULL;
}

Polynomial polynomial_shift(Arena *arena, Polynomial a, Value amount) {
    return value_is(amount, 0) ? a : polynomial_add(arena, a, polynomial_constant(arena, amount));
}

Polynomial polynomial_less(Arena *arena, Polynomial a, Value amount) {
    return polynomial_shift(arena, a, number_negate(arena, amount));
}

Polynomial polynomial_negate(Arena *arena, Polynomial a) {
    return polynomial_scale(arena, a, value_small(-1));
}

Polynomial polynomial_over(Arena *arena, Polynomial a, Value divisor) {
    return polynomial_scale(arena, a, number_divide(arena, value_small(1), divisor));
}

Polynomial polynomial_unit(Arena *arena, Polynomial a, size_t index) {
    Monomial *unit = arena_copy(arena, &a.monomials[index], 1, sizeof *unit);
    unit->coefficient = value_small(1);
    return (Polynomial){.monomials = unit, .count = 1};
}

size_t polynomial_variable_count(Polynomial a) {
    return a.count - (a.count > 0 && a.monomials[a.count - 1].count == 0);
}

uint64_t polynomial_hash(Polynomial a) {
    uint64_t hash = 0;
    for (size_t i = 0; i < a.count; i++) {
        const Monomial *monomial = &a.monomials[i];
        hash = hash_mix(hash, value_hash(monomial->coefficient));
        for (size_t j = 0; j < monomial->count; j++)
            hash = hash_mix(hash_mix(hash, monomial->factors[j].atom->id), monomial->factors[j].exponent);
    }
    return hash;
}
