/* The `div` and `mod` of algebra.h. Multiples of the divisor are carried out, so that the roundings of one
 * number share their quotients. */
#include "algebra/algebra.h"

static Polynomial whole_div(Facts *facts, Polynomial a, Value divisor);
static Polynomial whole_mod(Facts *facts, Polynomial a, Value divisor);

bool atom_is_rounding(const Term *atom) {
    return (atom->kind == TERM_DIV || atom->kind == TERM_MOD) && term_is_whole(atom->parts[0]) &&
           term_is_constant(atom->parts[1]) && term_is_whole(atom->parts[1]) &&
           interval_at_least(atom->parts[1]->range, 2);
}

const Term *monomial_as_remainder(const Monomial *monomial) {
    const Term *atom = monomial_as_atom(monomial);
    return atom && atom->kind == TERM_MOD && atom_is_rounding(atom) ? atom : NULL;
}

Polynomial polynomial_carry(Arena *arena, Polynomial a, Value divisor, Polynomial *rest) {
    Monomial *carried = arena_copy(arena, a.monomials, a.count, sizeof *carried);
    for (size_t i = 0; i < a.count; i++) {
        const Value share = number_divide(arena, carried[i].coefficient, divisor);
        /* By 2, where -1 and 1 are equally small, 1 is the standard. */
        const bool down = number_sign(share) > 0 || carried[i].count == 0 || value_is(divisor, 2);
        carried[i].coefficient = down ? number_floor(arena, share) : number_ceil(arena, share);
    }
    const Polynomial result = polynomial_collect(arena, carried, a.count);
    *rest = polynomial_subtract(arena, a, polynomial_scale(arena, result, divisor));
    return result;
}

/* No value unless the facts leave a/divisor just one floor. */
static Value known_floor(const Facts *facts, Polynomial a, Value divisor) {
    Arena *arena = facts->graph->arena;
    const Interval floors = interval_div(arena, facts_range(facts, a), interval_point(divisor));
    return interval_is_point(floors) ? floors.low : value_none();
}

/* What the divisor shares with every coefficient but the constant. */
static Value common_factor(Arena *arena, Polynomial a, Value divisor) {
    for (size_t i = 0; i < polynomial_variable_count(a); i++)
        divisor = number_gcd(arena, divisor, a.monomials[i].coefficient);
    return divisor;
}

/* With each `c * (f mod m)` written as `cf - cm * (f div m)`, where the divisor divides cm. */
static Polynomial remainders_opened(Facts *facts, Polynomial a, Value divisor) {
    Arena *arena = facts->graph->arena;
    Polynomial opened = a;
    for (size_t i = 0; i < a.count && !facts->unwieldy; i++) {
        const Term *atom = monomial_as_remainder(&a.monomials[i]);
        if (!atom) continue;
        const Value coefficient = a.monomials[i].coefficient, modulus = atom->parts[1]->value;
        if (!value_is(number_mod(arena, number_multiply(arena, coefficient, modulus), divisor), 0)) continue;
        const Term *quotient = term_binary(facts->graph, TERM_DIV, atom->parts[0], atom->parts[1]);
        Polynomial change = polynomial_scale(arena, facts_expand(facts, quotient), modulus);
        change = polynomial_subtract(arena, facts_expand(facts, atom->parts[0]), change);
        change = polynomial_subtract(arena, change, polynomial_atom(arena, atom));
        opened = polynomial_add(arena, opened, polynomial_scale(arena, change, coefficient));
    }
    return polynomial_is_tame(opened) && polynomial_is_whole(opened) ? opened : a;
}

static Polynomial rounding_atom(Facts *facts, TermKind kind, Polynomial a, Polynomial b) {
    return facts_expand(facts, term_binary(facts->graph, kind, facts_term(facts, a), facts_term(facts, b)));
}

/* a div divisor, where polynomial_carry has nothing left to take out of `a`. */
static Polynomial reduced_div(Facts *facts, Polynomial a, Value divisor) {
    Arena *arena = facts->graph->arena;
    const Value constant = polynomial_constant_part(a), floor = known_floor(facts, a, divisor);
    if (!value_is_none(floor)) return polynomial_constant(arena, floor);
    const Polynomial varying = polynomial_less(arena, a, constant);
    const Value factor = common_factor(arena, a, divisor);
    if (!value_is(factor, 1))
        return whole_div(facts,
                         polynomial_shift(arena, polynomial_over(arena, varying, factor),
                                          number_div(arena, constant, factor)),
                         number_divide(arena, divisor, factor));
    if (value_is(divisor, 2) && value_is(constant, 1))
        return polynomial_add(arena, whole_div(facts, varying, divisor), whole_mod(facts, varying, divisor));
    if (number_sign(a.monomials[0].coefficient) < 0) {
        const Polynomial mirrored = polynomial_shift(arena, polynomial_negate(arena, a),
                                                     number_subtract(arena, divisor, value_small(1)));
        return polynomial_negate(arena, whole_div(facts, mirrored, divisor));
    }
    Polynomial rest;
    const Polynomial exact = polynomial_carry(arena, remainders_opened(facts, a, divisor), divisor, &rest);
    if (polynomial_is_constant(rest)) return exact;
    const Term *inner = polynomial_as_atom(a);
    if (inner && inner->kind == TERM_DIV && atom_is_rounding(inner))
        return algebra_div(
            facts, facts_expand(facts, inner->parts[0]),
            polynomial_constant(arena, number_multiply(arena, inner->parts[1]->value, divisor)));
    return rounding_atom(facts, TERM_DIV, a, polynomial_constant(arena, divisor));
}

/* In these two, `a` is whole, and so is the divisor, which is positive. */
static Polynomial whole_div(Facts *facts, Polynomial a, Value divisor) {
    Arena *arena = facts->graph->arena;
    if (value_is(divisor, 1)) return a;
    const Value floor = known_floor(facts, a, divisor);
    if (!value_is_none(floor)) return polynomial_constant(arena, floor);
    Polynomial rest;
    const Polynomial carried = polynomial_carry(arena, a, divisor, &rest);
    rest = facts_tame(facts, rest);
    if (polynomial_is_constant(rest)) return carried;
    return polynomial_add(arena, carried, reduced_div(facts, rest, divisor));
}

static Polynomial whole_mod(Facts *facts, Polynomial a, Value divisor) {
    Arena *arena = facts->graph->arena;
    for (int pass = 0; pass < 3; pass++) {
        const Value floor = known_floor(facts, a, divisor);
        if (!value_is_none(floor)) return polynomial_less(arena, a, number_multiply(arena, floor, divisor));
        if (pass == 1) a = algebra_congruent(facts, a, divisor);
        if (pass < 2) (void)polynomial_carry(arena, a, divisor, &a);
        a = facts_tame(facts, a);
        if (polynomial_is_constant(a)) return a;
    }
    const Value constant = polynomial_constant_part(a), factor = common_factor(arena, a, divisor);
    const Polynomial varying = polynomial_less(arena, a, constant);
    if (!value_is(factor, 1)) {
        const Value kept = number_mod(arena, constant, factor);
        const Polynomial inner =
            whole_mod(facts, polynomial_over(arena, polynomial_less(arena, a, kept), factor),
                      number_divide(arena, divisor, factor));
        return polynomial_shift(arena, polynomial_scale(arena, inner, factor), kept);
    }
    if (value_is(divisor, 2) && value_is(constant, 1))
        return polynomial_shift(arena, polynomial_negate(arena, whole_mod(facts, varying, divisor)),
                                constant);
    return rounding_atom(facts, TERM_MOD, a, polynomial_constant(arena, divisor));
}

Polynomial algebra_opened(Facts *facts, Polynomial a, bool by_constants) {
    Arena *arena = facts->graph->arena;
    const Terms atoms = polynomial_atoms(arena, a);
    for (size_t i = atoms.count; i-- > 0 && !facts->unwieldy;) {
        const Term *atom = atoms.items[i];
        if (atom->kind != TERM_MOD || term_is_constant(atom->parts[1]) != by_constants) continue;
        const Polynomial dividend = facts_expand(facts, atom->parts[0]),
                         divisor = facts_expand(facts, atom->parts[1]);
        const Polynomial quotient = by_constants ? algebra_div(facts, dividend, divisor)
                                                 : rounding_atom(facts, TERM_DIV, dividend, divisor);
        a = polynomial_substitute(
            arena, a, atom,
            polynomial_subtract(arena, dividend, polynomial_multiply(arena, divisor, quotient)));
    }
    return a;
}

/* A quotient of polynomials, as `whole + rest/divisor` with `whole` a whole number. */
static Polynomial divide_wholly(Facts *facts, Polynomial a, Polynomial divisor, Polynomial *rest) {
    Arena *arena = facts->graph->arena;
    Polynomial whole = polynomial_divide(arena, a, divisor, rest);
    whole = polynomial_is_tame(whole) ? polynomial_whole_part(arena, whole) : (Polynomial){0};
    *rest = facts_tame(facts, polynomial_subtract(arena, a, polynomial_multiply(arena, whole, divisor)));
    return whole;
}

/* TERM_DIV or TERM_MOD by a divisor that is not a constant. */
static Polynomial round_by_polynomial(Facts *facts, TermKind kind, Polynomial a, Polynomial b) {
    Arena *arena = facts->graph->arena;
    const Signs signs = algebra_signs(facts, b);
    if (signs & ZERO) return rounding_atom(facts, kind, a, b);
    Polynomial rest;
    Polynomial whole = divide_wholly(facts, a, b, &rest);
    const Polynomial opened = algebra_opened(facts, rest, false);
    if (polynomial_is_tame(opened) && !polynomial_equal(opened, rest)) {
        Polynomial left;
        const Polynomial more = divide_wholly(facts, opened, b, &left);
        if (left.count <= rest.count && more.count > 0) {
            whole = polynomial_add(arena, whole, more);
            rest = left;
        }
    }
    if (polynomial_is_zero(rest)) return kind == TERM_DIV ? whole : rest;
    for (int guess = -1; guess <= 0 && signs == POSITIVE; guess++) {
        const Polynomial left =
            polynomial_subtract(arena, rest, polynomial_scale(arena, b, value_small(guess)));
        if (facts_imply(facts, left, NOT_NEGATIVE) &&
            facts_imply(facts, polynomial_subtract(arena, left, b), NEGATIVE))
            return kind == TERM_DIV ? polynomial_shift(arena, whole, value_small(guess)) : left;
    }
    const Polynomial atom = rounding_atom(facts, kind, rest, b);
    return kind == TERM_DIV ? polynomial_add(arena, whole, atom) : atom;
}

/* Of a polynomial with an atom that may be a fraction. */
static Polynomial floor_of_fraction(Facts *facts, Polynomial a) {
    Arena *arena = facts->graph->arena;
    const Polynomial whole = polynomial_shift(
        arena, polynomial_whole_part(arena, polynomial_less(arena, a, polynomial_constant_part(a))),
        number_floor(arena, polynomial_constant_part(a)));
    const Polynomial rest = facts_tame(facts, polynomial_subtract(arena, a, whole));
    const Value floor = known_floor(facts, rest, value_small(1));
    if (!value_is_none(floor)) return polynomial_shift(arena, whole, floor);
    const Terms atoms = polynomial_atoms(arena, rest);
    for (size_t i = atoms.count; i-- > 0;) {
        const Term *atom = atoms.items[i];
        if (!atom_is_reciprocal(atom) || polynomial_degree_in(rest, atom) != 1) continue;
        const Polynomial divisor = facts_expand(facts, atom->parts[1]);
        const Polynomial cleared = facts_tame(facts, algebra_cleared(facts, rest, atom));
        if (facts_imply(facts, divisor, NOT_ZERO))
            return polynomial_add(arena, whole, round_by_polynomial(facts, TERM_DIV, cleared, divisor));
    }
    return polynomial_add(arena, whole,
                          rounding_atom(facts, TERM_DIV, rest, polynomial_constant(arena, value_small(1))));
}

Polynomial algebra_div(Facts *facts, Polynomial a, Polynomial b) {
    Arena *arena = facts->graph->arena;
    if (polynomial_is_zero(b)) return b;
    if (!polynomial_is_constant(b)) return round_by_polynomial(facts, TERM_DIV, a, b);
    const Polynomial share = facts_tame(facts, polynomial_over(arena, a, polynomial_constant_part(b)));
    const Value denominator = polynomial_denominator(arena, share);
    if (value_is_none(denominator)) return floor_of_fraction(facts, share);
    return whole_div(facts, facts_tame(facts, polynomial_scale(arena, share, denominator)), denominator);
}

Polynomial algebra_mod(Facts *facts, Polynomial a, Polynomial b) {
    Arena *arena = facts->graph->arena;
    if (polynomial_is_zero(b)) return a;
    if (!polynomial_is_constant(b)) return round_by_polynomial(facts, TERM_MOD, a, b);
    const Value divisor = polynomial_constant_part(b);
    const Polynomial share = facts_tame(facts, polynomial_over(arena, a, divisor));
    const Value denominator = polynomial_denominator(arena, share);
    if (value_is_none(denominator))
        return polynomial_subtract(arena, a,
                                   polynomial_scale(arena, floor_of_fraction(facts, share), divisor));
    const Polynomial whole = facts_tame(facts, polynomial_scale(arena, share, denominator));
    return polynomial_scale(arena, whole_mod(facts, whole, denominator),
                            number_divide(arena, divisor, denominator));
}
