#include "rules/factoring.h"

#include "symbolic/polynomial_expr.h"

enum { MOST_MONOMIALS_FACTORED = 12, LARGEST_ROOT_TRIED = 4, DEEPEST_FACTORING = 3, HIGHEST_POWER = 4 };
enum { WORK_PER_ADDEND = 500 };

static LinearForm cheapest_sum(Factoring *factoring, Polynomial polynomial, size_t depth);

const Term *factoring_atom(Factoring *factoring, Expr *meaning) {
    ARRAY_PUSH(factoring->arena, &factoring->meanings, meaning);
    return term_variable(&factoring->graph, factoring->meanings.count - 1, (Interval){0}, false);
}

static Expr *meaning_of(void *context, const Term *atom) {
    return ((const Factoring *)context)->meanings.items[atom->index];
}

static LinearForm expanded_sum(Factoring *factoring, Polynomial polynomial) {
    return monomials_linear_form(factoring->arena, polynomial.monomials, polynomial.count, meaning_of,
                                 factoring);
}

static Expr *written(Factoring *factoring, LinearForm sum) {
    search_burn(factoring->search, WORK_PER_ADDEND * (sum.addends.count + 1));
    return linear_write(factoring->arena, sum);
}

static LinearForm with_addend(Factoring *factoring, Addend first, LinearForm rest) {
    LinearForm sum = {.constant = rest.constant};
    ARRAY_PUSH(factoring->arena, &sum.addends, first);
    for (size_t i = 0; i < rest.addends.count; i++)
        ARRAY_PUSH(factoring->arena, &sum.addends, rest.addends.items[i]);
    return sum;
}

static void keep_cheaper(Factoring *factoring, LinearForm *best, LinearForm other) {
    Expr *before = written(factoring, *best);
    if (expr_cheaper(before, written(factoring, other)) != before) *best = other;
}

/* Divides out the common factor, and the sign of the first monomial. Not for zero. */
static Value make_primitive(Arena *arena, Polynomial *polynomial) {
    const Value factor = polynomial_signed_content(arena, *polynomial);
    *polynomial = polynomial_over(arena, *polynomial, factor);
    return factor;
}

/* divisor * quotient + remainder */
static void try_divisor(Factoring *factoring, Polynomial polynomial, Polynomial divisor, size_t depth,
                        LinearForm *best) {
    Arena *arena = factoring->arena;
    if (divisor.too_large || polynomial_is_constant(divisor)) return;
    make_primitive(arena, &divisor);
    Polynomial rest;
    Polynomial quotient = polynomial_divide(arena, polynomial, divisor, &rest);
    if (quotient.too_large || rest.too_large || polynomial_is_constant(quotient) ||
        rest.count + 1 >= polynomial.count)
        return;
    Value factor = make_primitive(arena, &quotient);
    /* a * (9 - a), not -a * (a - 9) */
    if (number_sign(factor) < 0 && !polynomial_has_only_sign(quotient, 1)) {
        factor = number_negate(arena, factor);
        quotient = polynomial_negate(arena, quotient);
    }
    Expr *left = written(factoring, cheapest_sum(factoring, divisor, depth + 1));
    Expr *right = written(factoring, cheapest_sum(factoring, quotient, depth + 1));
    if (!left || !right) return;
    const Addend product = {factor, product_expr(arena, left, right)};
    keep_cheaper(factoring, best, with_addend(factoring, product, cheapest_sum(factoring, rest, depth + 1)));
}

/* factor * base^degree + remainder, where the base agrees with the polynomial's leading monomials. */
static void try_power(Factoring *factoring, Polynomial polynomial, uint32_t degree, LinearForm *best) {
    Arena *arena = factoring->arena;
    const Value lead = polynomial.monomials[0].coefficient;
    const Polynomial monic = polynomial_over(arena, polynomial, lead);
    Polynomial base;
    if (!polynomial_root(arena, (Polynomial){monic.monomials, 1, false}, degree, &base)) return;
    const Polynomial slope =
        polynomial_scale(arena, polynomial_power(arena, base, degree - 1), value_small(degree));
    for (size_t i = 0; i < 3; i++) {
        const Polynomial gap = polynomial_subtract(arena, monic, polynomial_power(arena, base, degree));
        Polynomial unused;
        if (gap.count == 0) break;
        base = polynomial_add(
            arena, base, polynomial_divide(arena, (Polynomial){gap.monomials, 1, false}, slope, &unused));
    }
    if (base.too_large || base.count < 2) return;
    const Value factor =
        number_multiply(arena, lead, number_power(arena, make_primitive(arena, &base), value_small(degree)));
    const Polynomial rest = polynomial_subtract(
        arena, polynomial, polynomial_scale(arena, polynomial_power(arena, base, degree), factor));
    Expr *inner = written(factoring, expanded_sum(factoring, base));
    if (rest.too_large || !inner) return;
    const Addend power = {factor, expr_with(arena, inner, OPERATOR_POWER, degree)};
    keep_cheaper(factoring, best, with_addend(factoring, power, expanded_sum(factoring, rest)));
}

static void try_root(Factoring *factoring, Polynomial polynomial, const Term *atom, Polynomial root,
                     size_t depth, LinearForm *best) {
    Arena *arena = factoring->arena;
    if (polynomial_is_zero(polynomial_substitute(arena, polynomial, atom, root)))
        try_divisor(factoring, polynomial, polynomial_subtract(arena, polynomial_atom(arena, atom), root),
                    depth, best);
}

/* The factors a, a + 1 and a - b, where a is the first of these atoms and b is a later one. */
static void try_factors_with(Factoring *factoring, Polynomial polynomial, const Term *const *atoms,
                             size_t count, size_t depth, LinearForm *best) {
    Arena *arena = factoring->arena;
    const Term *atom = atoms[0];
    const uint32_t degree = polynomial_degree_in(polynomial, atom);
    try_divisor(factoring, polynomial, polynomial_atom(arena, atom), depth, best);
    const Polynomial leading = polynomial_coefficient(arena, polynomial, atom, degree);
    if (leading.count > 1) try_divisor(factoring, polynomial, leading, depth, best);
    if (degree < 2) return;
    for (int64_t root = -LARGEST_ROOT_TRIED; root <= LARGEST_ROOT_TRIED; root++)
        if (root != 0)
            try_root(factoring, polynomial, atom, polynomial_constant(arena, value_small(root)), depth, best);
    /* a^2 - b^2 is plain enough. */
    for (size_t k = 1; k < count && polynomial.count > 2; k++)
        for (int64_t sign = 1; sign >= -1; sign -= 2)
            try_root(factoring, polynomial, atom,
                     polynomial_scale(arena, polynomial_atom(arena, atoms[k]), value_small(sign)), depth,
                     best);
}

static LinearForm cheapest_sum(Factoring *factoring, Polynomial polynomial, size_t depth) {
    LinearForm best = expanded_sum(factoring, polynomial);
    if (polynomial.count < 2 || polynomial.count > MOST_MONOMIALS_FACTORED ||
        polynomial_degree(polynomial) < 2 || depth == DEEPEST_FACTORING ||
        fuel_is_out(&factoring->search->fuel))
        return best;
    const Terms atoms = polynomial_atoms(factoring->arena, polynomial);
    for (size_t i = 0; i < atoms.count; i++)
        try_factors_with(factoring, polynomial, atoms.items + i, atoms.count - i, depth, &best);
    for (uint32_t degree = 2; degree <= HIGHEST_POWER; degree++)
        try_power(factoring, polynomial, degree, &best);
    return best;
}

Expr *factored_polynomial(Factoring *factoring, Polynomial polynomial) {
    return polynomial.too_large ? NULL : written(factoring, cheapest_sum(factoring, polynomial, 0));
}

static Expr *fraction(Factoring *factoring, Polynomial above, Polynomial below, Value factor) {
    Expr *top = factored_polynomial(factoring, polynomial_scale(factoring->arena, above, factor));
    Expr *bottom = factored_polynomial(factoring, polynomial_scale(factoring->arena, below, factor));
    return top && bottom ? expr_operator(factoring->arena, OPERATOR_DIVIDE, top, bottom) : NULL;
}

/* As a polynomial and a proper fraction: r/a - b. */
static Expr *as_mixed(Factoring *factoring, Polynomial above, Polynomial below) {
    Arena *arena = factoring->arena;
    Polynomial rest;
    const Polynomial whole = polynomial_divide(arena, above, below, &rest);
    if (whole.too_large || rest.too_large) return NULL;
    if (polynomial_is_zero(rest)) return factored_polynomial(factoring, whole);
    const Value factor = make_primitive(arena, &rest);
    Expr *proper = fraction(factoring, rest, below, value_small(1));
    LinearForm sum = cheapest_sum(factoring, whole, 1);
    ARRAY_PUSH(arena, &sum.addends, (Addend){factor, proper});
    return proper ? written(factoring, sum) : NULL;
}

/* Dividing by one factor of the denominator after the other: (r/a - b)/c. */
static Expr *in_stages(Factoring *factoring, Polynomial above, Polynomial below) {
    Arena *arena = factoring->arena;
    const Terms atoms = polynomial_atoms(arena, below);
    Expr *best = NULL;
    for (size_t i = 0; i < atoms.count && polynomial_degree(below) > 1 && polynomial_degree(below) <= 3;
         i++) {
        Polynomial rest;
        const Polynomial others =
            polynomial_divide(arena, below, polynomial_atom(arena, atoms.items[i]), &rest);
        Expr *inner = polynomial_is_zero(rest) ? factored_quotient(factoring, above, others) : NULL;
        if (inner)
            best = expr_cheaper(best, expr_operator(arena, OPERATOR_DIVIDE, inner,
                                                    factoring->meanings.items[atoms.items[i]->index]));
    }
    return best;
}

Expr *factored_quotient(Factoring *factoring, Polynomial above, Polynomial below) {
    Arena *arena = factoring->arena;
    if (above.too_large || below.too_large || polynomial_is_zero(below)) return NULL;
    above = polynomial_over(arena, above, make_primitive(arena, &below));
    if (polynomial_is_constant(below) || polynomial_is_zero(above))
        return factored_polynomial(factoring, above);
    const Value clearing = number_denominator(arena, polynomial_content(arena, above));
    Expr *best = expr_cheaper(fraction(factoring, above, below, clearing),
                              fraction(factoring, above, below, number_negate(arena, clearing)));
    best = expr_cheaper(best, as_mixed(factoring, above, below));
    return expr_cheaper(best, in_stages(factoring, above, below));
}
