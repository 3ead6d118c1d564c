/* The comparisons and branches of algebra.h. */
#include "algebra/algebra.h"

static Polynomial truth_value(Facts *facts, bool truth) {
    return polynomial_constant(facts->graph->arena, value_small(truth));
}

Polynomial algebra_not(Facts *facts, Polynomial condition) {
    return polynomial_subtract(facts->graph->arena, truth_value(facts, true), condition);
}

Polynomial algebra_of_condition(Facts *facts, const Term *condition) {
    return condition->kind == TERM_NOT ? algebra_not(facts, facts_expand(facts, condition->parts[0]))
                                       : facts_expand(facts, condition);
}

Polynomial algebra_cleared(Facts *facts, Polynomial a, const Term *reciprocal) {
    Arena *arena = facts->graph->arena;
    const Polynomial divisor = facts_expand(facts, reciprocal->parts[1]);
    const uint32_t degree = polynomial_degree_in(a, reciprocal);
    Polynomial cleared = {0};
    for (uint32_t exponent = 0; exponent <= degree && !cleared.too_large; exponent++)
        cleared = polynomial_add(arena, polynomial_multiply(arena, cleared, divisor),
                                 polynomial_coefficient(arena, a, reciprocal, exponent));
    return cleared;
}

/* The same constraint, said of `product`, which is its polynomial multiplied or divided by a power of
 * `factor`. Unchanged if that power may be 0, or if its sign matters and is not known. */
static Constraint rescaled(const Facts *facts, Constraint constraint, Polynomial product, Polynomial factor,
                           uint32_t exponent) {
    const Signs signs = facts_signs(facts, factor);
    const bool symmetric = signs_mirrored(constraint.signs) == constraint.signs || exponent % 2 == 0;
    if ((signs & ZERO) || (signs == NOT_ZERO && !symmetric) || !polynomial_is_tame(product))
        return constraint;
    return (Constraint){product, signs == NEGATIVE && !symmetric ? signs_mirrored(constraint.signs)
                                                                 : constraint.signs};
}

/* Multiplies through by divisors, and divides out atoms that every monomial has. */
static Constraint without_factors(Facts *facts, Constraint constraint) {
    Arena *arena = facts->graph->arena;
    const Terms atoms = polynomial_atoms(arena, constraint.polynomial);
    for (size_t i = atoms.count; i-- > 0;) {
        const Term *atom = atoms.items[i];
        const Polynomial a = constraint.polynomial;
        if (atom_is_reciprocal(atom)) {
            constraint = rescaled(facts, constraint, algebra_cleared(facts, a, atom),
                                  facts_expand(facts, atom->parts[1]), polynomial_degree_in(a, atom));
        } else if (polynomial_degree(a) > 1 && polynomial_coefficient(arena, a, atom, 0).count == 0) {
            const Polynomial factor = polynomial_atom(arena, atom);
            Polynomial rest;
            constraint = rescaled(facts, constraint, polynomial_divide(arena, a, factor, &rest), factor, 1);
        }
    }
    return constraint;
}

/* A test of an atom with just two values is linear in it: where a is 3 or 4, `a = 4` is a - 3. */
static Polynomial test_two_values(Facts *facts, Comparison test, const Term *atom) {
    Arena *arena = facts->graph->arena;
    const Polynomial is_high = polynomial_less(arena, test.form, atom->range.low);
    const bool low_passes = sign_of(number_subtract(arena, atom->range.low, test.threshold)) & test.signs;
    const bool high_passes = sign_of(number_subtract(arena, atom->range.high, test.threshold)) & test.signs;
    if (low_passes == high_passes) return truth_value(facts, low_passes);
    return high_passes ? is_high : algebra_not(facts, is_high);
}

static Polynomial test_standard(Facts *facts, Comparison test) {
    TermGraph *graph = facts->graph;
    const bool negated = test.signs == NOT_ZERO || test.signs == NOT_NEGATIVE || test.signs == NOT_POSITIVE;
    const Signs sign = negated ? ANY_SIGN & ~test.signs : test.signs;
    const Term *form = facts_term(facts, test.form), *threshold = term_constant(graph, test.threshold);
    const Term *condition = NULL;
    if (sign == ZERO) {
        condition = term_equal(graph, form, threshold);
    } else if (!polynomial_is_whole(test.form)) {
        condition = sign == NEGATIVE ? term_less(graph, form, threshold) : term_less(graph, threshold, form);
    } else if (sign == NEGATIVE) {
        condition = term_less(graph, form, term_constant(graph, number_ceil(graph->arena, test.threshold)));
    } else {
        condition =
            term_not(graph, term_less(graph, form, term_shift(graph, term_floor(graph, threshold), 1)));
    }
    return algebra_of_condition(facts, negated ? term_not(graph, condition) : condition);
}

static Polynomial test_given(Facts *facts, const Facts *known, Constraint constraint) {
    Arena *arena = facts->graph->arena;
    const Signs possible = facts_signs(known, constraint.polynomial);
    if (signs_within(possible, constraint.signs)) return truth_value(facts, true);
    if (!(possible & constraint.signs)) return truth_value(facts, false);
    const Comparison test = comparison_of(arena, constraint);
    const Term *atom = polynomial_as_atom(test.form);
    if (atom && term_is_whole(atom) && interval_count(arena, atom->range) == 2)
        return test_two_values(facts, test, atom);
    return test_standard(facts, test);
}

/* `a mod m = b mod m` is `(a - b) mod m = 0`, which is better where most of a and b cancels. */
static Constraint with_one_remainder(Facts *facts, Constraint constraint) {
    Arena *arena = facts->graph->arena;
    const Monomial *pair = constraint.polynomial.monomials;
    if (constraint.polynomial.count != 2 || (constraint.signs != ZERO && constraint.signs != NOT_ZERO))
        return constraint;
    const Term *left = monomial_as_remainder(&pair[0]), *right = monomial_as_remainder(&pair[1]);
    if (!left || !right || left->parts[1] != right->parts[1] ||
        !value_is(number_add(arena, pair[0].coefficient, pair[1].coefficient), 0))
        return constraint;
    const Polynomial a = facts_expand(facts, left->parts[0]), b = facts_expand(facts, right->parts[0]);
    const Polynomial gap = facts_tame(facts, polynomial_subtract(arena, a, b));
    if (gap.count >= a.count || gap.count >= b.count) return constraint;
    return (Constraint){facts_tame(facts, algebra_mod(facts, gap, facts_expand(facts, left->parts[1]))),
                        constraint.signs};
}

static Constraint reshaped(Facts *facts, Constraint constraint) {
    constraint.polynomial = algebra_collapsed(facts, constraint.polynomial);
    return without_factors(facts, with_one_remainder(facts, constraint));
}

Polynomial algebra_test(Facts *facts, Constraint constraint) {
    return test_given(facts, facts, reshaped(facts, constraint));
}

Signs algebra_signs(Facts *facts, Polynomial a) {
    const Signs plain = facts_signs(facts, a);
    if (plain == NEGATIVE || plain == ZERO || plain == POSITIVE || !polynomial_is_tame(a)) return plain;
    const Constraint positive = without_factors(facts, (Constraint){algebra_collapsed(facts, a), POSITIVE});
    if (polynomial_equal(positive.polynomial, a)) return plain;
    const Signs signs = facts_signs(facts, positive.polynomial);
    return plain & (positive.signs == POSITIVE ? signs : signs_mirrored(signs));
}

const Term *algebra_truth(Facts *facts, Polynomial a) {
    TermGraph *graph = facts->graph;
    const Term *negation = polynomial_as_atom(algebra_not(facts, a));
    const Term *term = negation ? negation : facts_term(facts, a);
    if (!term_is_condition(term)) term = term_less(graph, term_small(graph, 0), term);
    return negation ? term_not(graph, term) : term;
}

/* The facts may rewrite the constraint, but must not decide it, since it may be one of them. */
const Term *algebra_condition(Facts *facts, Constraint constraint) {
    const Facts none = facts_none(facts);
    return algebra_truth(facts, test_given(facts, &none, reshaped(facts, constraint)));
}

/* Two polynomials as `common + unit * a` and `common + unit * b`, where a and b are whole if they can be. */
typedef struct Alternatives {
    Polynomial common;
    Value unit;
    const Term *a, *b;
} Alternatives;

static Alternatives alternatives_of(Facts *facts, Polynomial a, Polynomial b) {
    Arena *arena = facts->graph->arena;
    ARRAY(Monomial) shared = {0};
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            if (polynomial_equal((Polynomial){.monomials = &a.monomials[i], .count = 1},
                                 (Polynomial){.monomials = &b.monomials[j], .count = 1}))
                ARRAY_PUSH(arena, &shared, a.monomials[i]);
    const Polynomial common = {.monomials = shared.items, .count = shared.count};
    a = polynomial_subtract(arena, a, common);
    b = polynomial_subtract(arena, b, common);
    const Value first = polynomial_denominator(arena, a), second = polynomial_denominator(arena, b);
    const Value scale =
        value_is_none(first) || value_is_none(second) ? value_small(1) : number_lcm(arena, first, second);
    return (Alternatives){common, number_divide(arena, value_small(1), scale),
                          facts_term(facts, polynomial_scale(arena, a, scale)),
                          facts_term(facts, polynomial_scale(arena, b, scale))};
}

static Polynomial rejoined(Facts *facts, Alternatives pair, const Term *chosen) {
    Arena *arena = facts->graph->arena;
    return polynomial_add(arena, pair.common,
                          polynomial_scale(arena, facts_expand(facts, chosen), pair.unit));
}

Polynomial algebra_if_as_product(Arena *arena, Polynomial condition, Polynomial then, Polynomial otherwise) {
    return polynomial_add(arena, otherwise,
                          polynomial_multiply(arena, polynomial_subtract(arena, then, otherwise), condition));
}

Polynomial algebra_if(Facts *facts, Polynomial condition, Polynomial then, Polynomial otherwise) {
    Arena *arena = facts->graph->arena;
    if (polynomial_is_constant(condition) ||
        polynomial_is_constant(polynomial_subtract(arena, then, otherwise)))
        return algebra_if_as_product(arena, condition, then, otherwise);
    const Alternatives pair = alternatives_of(facts, then, otherwise);
    return rejoined(facts, pair, term_if(facts->graph, algebra_truth(facts, condition), pair.a, pair.b));
}

Polynomial algebra_extreme(Facts *facts, TermKind kind, Polynomial a, Polynomial b) {
    const Signs signs = algebra_signs(facts, polynomial_subtract(facts->graph->arena, a, b));
    if (signs_within(signs, NOT_POSITIVE)) return kind == TERM_MIN ? a : b;
    if (signs_within(signs, NOT_NEGATIVE)) return kind == TERM_MIN ? b : a;
    const Alternatives pair = alternatives_of(facts, a, b);
    return rejoined(facts, pair, term_binary(facts->graph, kind, pair.a, pair.b));
}

Polynomial algebra_abs(Facts *facts, Polynomial a) {
    Arena *arena = facts->graph->arena;
    const Signs signs = algebra_signs(facts, a);
    if (signs_within(signs, NOT_NEGATIVE)) return a;
    if (signs_within(signs, NOT_POSITIVE)) return polynomial_negate(arena, a);
    a = facts_tame(facts, a);
    if (a.count == 0) return a;
    const Value scale = polynomial_signed_content(arena, a);
    const Term *atom =
        term_unary(facts->graph, TERM_ABS, facts_term(facts, polynomial_over(arena, a, scale)));
    return polynomial_scale(arena, facts_expand(facts, atom), number_abs(arena, scale));
}
