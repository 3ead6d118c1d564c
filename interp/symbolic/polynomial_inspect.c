/* What can be read off a polynomial. */
#include "symbolic/polynomial.h"
#include "symbolic/traverse.h"

bool polynomial_is_zero(Polynomial a) {
    return !a.too_large && a.count == 0;
}

bool polynomial_is_constant(Polynomial a) {
    return !a.too_large && polynomial_degree(a) == 0;
}

bool polynomial_is_within(Polynomial a, size_t monomials, size_t bits) {
    if (a.too_large || a.count > monomials) return false;
    for (size_t i = 0; i < a.count; i++)
        if (number_bits(a.monomials[i].coefficient) > bits) return false;
    return true;
}

bool polynomial_has_only_sign(Polynomial a, int sign) {
    for (size_t i = 0; i < a.count; i++)
        if (number_sign(a.monomials[i].coefficient) != sign) return false;
    return true;
}

Value polynomial_constant_part(Polynomial a) {
    if (a.count == 0 || a.monomials[a.count - 1].count > 0) return value_small(0);
    return a.monomials[a.count - 1].coefficient;
}

uint32_t polynomial_degree(Polynomial a) {
    return a.count == 0 ? 0 : monomial_degree(&a.monomials[0]);
}

uint32_t polynomial_degree_in(Polynomial a, const Term *atom) {
    uint32_t highest = 0;
    for (size_t i = 0; i < a.count; i++) {
        uint32_t degree = monomial_degree_in(&a.monomials[i], atom);
        if (degree > highest) highest = degree;
    }
    return highest;
}

Polynomial polynomial_coefficient(Arena *arena, Polynomial a, const Term *atom, uint32_t exponent) {
    if (a.too_large) return a;
    ARRAY(Monomial) found = {0};
    for (size_t i = 0; i < a.count; i++) {
        const Monomial *monomial = &a.monomials[i];
        if (monomial_degree_in(monomial, atom) != exponent) continue;
        ARRAY(Factor) others = {0};
        for (size_t j = 0; j < monomial->count; j++)
            if (monomial->factors[j].atom != atom) ARRAY_PUSH(arena, &others, monomial->factors[j]);
        ARRAY_PUSH(arena, &found, (Monomial){monomial->coefficient, others.items, others.count});
    }
    return (Polynomial){.monomials = found.items, .count = found.count};
}

Value polynomial_weight(Arena *arena, Polynomial a, const Term *atom) {
    return polynomial_constant_part(polynomial_coefficient(arena, a, atom, 1));
}

Value polynomial_content(Arena *arena, Polynomial a) {
    if (a.count == 0) return value_small(1);
    Value above = value_small(0);
    Value below = value_small(1);
    for (size_t i = 0; i < a.count; i++) {
        above = number_gcd(arena, above, number_numerator(arena, a.monomials[i].coefficient));
        below = number_lcm(arena, below, number_denominator(arena, a.monomials[i].coefficient));
    }
    return number_divide(arena, above, below);
}

Terms polynomial_atoms(Arena *arena, Polynomial a) {
    Terms atoms = {0};
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < a.monomials[i].count; j++)
            ARRAY_PUSH(arena, &atoms, a.monomials[i].factors[j].atom);
    terms_sort(&atoms);
    return atoms;
}

Value polynomial_signed_content(Arena *arena, Polynomial a) {
    const Value content = polynomial_content(arena, a);
    return number_sign(a.monomials[0].coefficient) < 0 ? number_negate(arena, content) : content;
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
