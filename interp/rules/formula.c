#include "rules/formula.h"

#include "symbolic/polynomial_expr.h"

enum { MOST_MONOMIALS_FACTORED = 12, LARGEST_ROOT_TRIED = 4, DEEPEST_FACTORING = 3, HIGHEST_POWER = 4 };

static LinearForm best_pieces(Formulas *formulas, Polynomial polynomial, size_t depth);

const Term *formula_atom(Formulas *formulas, Expr *meaning) {
    ARRAY_PUSH(formulas->arena, &formulas->meanings, meaning);
    return term_variable(&formulas->graph, formulas->meanings.count - 1, (Interval){0}, false);
}

static Expr *meaning_of(void *context, const Term *atom) {
    return ((const Formulas *)context)->meanings.items[atom->index];
}

static LinearForm flat_pieces(Formulas *formulas, Polynomial polynomial) {
    return monomials_linear_form(formulas->arena, polynomial.monomials, polynomial.count, meaning_of,
                                 formulas);
}

static Expr *written(Formulas *formulas, LinearForm pieces) {
    search_burn(formulas->search, 500 * (pieces.addends.count + 1));
    return linear_write(formulas->arena, pieces);
}

static LinearForm with_addend(Formulas *formulas, Addend first, LinearForm rest) {
    LinearForm pieces = {.constant = rest.constant};
    ARRAY_PUSH(formulas->arena, &pieces.addends, first);
    for (size_t i = 0; i < rest.addends.count; i++)
        ARRAY_PUSH(formulas->arena, &pieces.addends, rest.addends.items[i]);
    return pieces;
}

static void keep_cheaper(Formulas *formulas, LinearForm *best, LinearForm other) {
    Expr *before = written(formulas, *best);
    if (expr_cheaper(before, written(formulas, other)) != before) *best = other;
}

/* Divides out the common factor, and the sign of the first monomial. Not for zero. */
static Value make_primitive(Arena *arena, Polynomial *polynomial) {
    const Value factor = polynomial_signed_content(arena, *polynomial);
    *polynomial = polynomial_scale(arena, *polynomial, number_divide(arena, value_small(1), factor));
    return factor;
}

/* divisor * quotient + remainder */
static void try_divisor(Formulas *formulas, Polynomial polynomial, Polynomial divisor, size_t depth,
                        LinearForm *best) {
    Arena *arena = formulas->arena;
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
        quotient = polynomial_scale(arena, quotient, value_small(-1));
    }
    Expr *left = written(formulas, best_pieces(formulas, divisor, depth + 1));
    Expr *right = written(formulas, best_pieces(formulas, quotient, depth + 1));
    if (!left || !right) return;
    const Addend product = {factor, product_expr(arena, left, right)};
    keep_cheaper(formulas, best, with_addend(formulas, product, best_pieces(formulas, rest, depth + 1)));
}

/* factor * base^degree + remainder, where the base agrees with the polynomial's leading monomials. */
static void try_power(Formulas *formulas, Polynomial polynomial, uint32_t degree, LinearForm *best) {
    Arena *arena = formulas->arena;
    const Value lead = polynomial.monomials[0].coefficient;
    const Polynomial monic = polynomial_scale(arena, polynomial, number_divide(arena, value_small(1), lead));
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
    Expr *inner = written(formulas, flat_pieces(formulas, base));
    if (rest.too_large || !inner) return;
    const Addend power = {factor, expr_with(arena, inner, OPERATOR_POWER, degree)};
    keep_cheaper(formulas, best, with_addend(formulas, power, flat_pieces(formulas, rest)));
}

static void try_root(Formulas *formulas, Polynomial polynomial, const Term *atom, Polynomial root,
                     size_t depth, LinearForm *best) {
    Arena *arena = formulas->arena;
    if (polynomial_is_zero(polynomial_substitute(arena, polynomial, atom, root)))
        try_divisor(formulas, polynomial, polynomial_subtract(arena, polynomial_atom(arena, atom), root),
                    depth, best);
}

/* The factors a, a + 1 and a - b, where a is the first of these atoms and b is a later one. */
static void try_factors_with(Formulas *formulas, Polynomial polynomial, const Term *const *atoms,
                             size_t count, size_t depth, LinearForm *best) {
    Arena *arena = formulas->arena;
    const Term *atom = atoms[0];
    const uint32_t degree = polynomial_degree_in(polynomial, atom);
    try_divisor(formulas, polynomial, polynomial_atom(arena, atom), depth, best);
    const Polynomial leading = polynomial_coefficient(arena, polynomial, atom, degree);
    if (leading.count > 1) try_divisor(formulas, polynomial, leading, depth, best);
    if (degree < 2) return;
    for (int64_t root = -LARGEST_ROOT_TRIED; root <= LARGEST_ROOT_TRIED; root++)
        if (root != 0)
            try_root(formulas, polynomial, atom, polynomial_constant(arena, value_small(root)), depth, best);
    /* a^2 - b^2 is plain enough. */
    for (size_t k = 1; k < count && polynomial.count > 2; k++)
        for (int64_t sign = 1; sign >= -1; sign -= 2)
            try_root(formulas, polynomial, atom,
                     polynomial_scale(arena, polynomial_atom(arena, atoms[k]), value_small(sign)), depth,
                     best);
}

static LinearForm best_pieces(Formulas *formulas, Polynomial polynomial, size_t depth) {
    LinearForm best = flat_pieces(formulas, polynomial);
    if (polynomial.count < 2 || polynomial.count > MOST_MONOMIALS_FACTORED ||
        polynomial_degree(polynomial) < 2 || depth == DEEPEST_FACTORING ||
        fuel_is_out(&formulas->search->fuel))
        return best;
    const Terms atoms = polynomial_atoms(formulas->arena, polynomial);
    for (size_t i = 0; i < atoms.count; i++)
        try_factors_with(formulas, polynomial, atoms.items + i, atoms.count - i, depth, &best);
    for (uint32_t degree = 2; degree <= HIGHEST_POWER; degree++)
        try_power(formulas, polynomial, degree, &best);
    return best;
}

Expr *formula_of_polynomial(Formulas *formulas, Polynomial polynomial) {
    return polynomial.too_large ? NULL : written(formulas, best_pieces(formulas, polynomial, 0));
}

static Expr *fraction(Formulas *formulas, Polynomial above, Polynomial below, Value factor) {
    Expr *top = formula_of_polynomial(formulas, polynomial_scale(formulas->arena, above, factor));
    Expr *bottom = formula_of_polynomial(formulas, polynomial_scale(formulas->arena, below, factor));
    return top && bottom ? expr_operator(formulas->arena, OPERATOR_DIVIDE, top, bottom) : NULL;
}

/* As a polynomial and a proper fraction: r/a - b. */
static Expr *as_mixed(Formulas *formulas, Polynomial above, Polynomial below) {
    Arena *arena = formulas->arena;
    Polynomial rest;
    const Polynomial whole = polynomial_divide(arena, above, below, &rest);
    if (whole.too_large || rest.too_large) return NULL;
    if (polynomial_is_zero(rest)) return formula_of_polynomial(formulas, whole);
    const Value factor = make_primitive(arena, &rest);
    Expr *proper = fraction(formulas, rest, below, value_small(1));
    LinearForm pieces = best_pieces(formulas, whole, 1);
    ARRAY_PUSH(arena, &pieces.addends, (Addend){factor, proper});
    return proper ? written(formulas, pieces) : NULL;
}

/* Dividing by one factor of the denominator after the other: (r/a - b)/c. */
static Expr *in_stages(Formulas *formulas, Polynomial above, Polynomial below) {
    Arena *arena = formulas->arena;
    const Terms atoms = polynomial_atoms(arena, below);
    Expr *best = NULL;
    for (size_t i = 0; i < atoms.count && polynomial_degree(below) > 1 && polynomial_degree(below) <= 3;
         i++) {
        Polynomial rest;
        const Polynomial others =
            polynomial_divide(arena, below, polynomial_atom(arena, atoms.items[i]), &rest);
        Expr *inner = polynomial_is_zero(rest) ? formula_of_quotient(formulas, above, others) : NULL;
        if (inner)
            best = expr_cheaper(best, expr_operator(arena, OPERATOR_DIVIDE, inner,
                                                    formulas->meanings.items[atoms.items[i]->index]));
    }
    return best;
}

Expr *formula_of_quotient(Formulas *formulas, Polynomial above, Polynomial below) {
    Arena *arena = formulas->arena;
    if (above.too_large || below.too_large || polynomial_is_zero(below)) return NULL;
    above =
        polynomial_scale(arena, above, number_divide(arena, value_small(1), make_primitive(arena, &below)));
    if (polynomial_is_constant(below) || polynomial_is_zero(above))
        return formula_of_polynomial(formulas, above);
    const Value clearing = number_denominator(arena, polynomial_content(arena, above));
    Expr *best = expr_cheaper(fraction(formulas, above, below, clearing),
                              fraction(formulas, above, below, number_negate(arena, clearing)));
    best = expr_cheaper(best, as_mixed(formulas, above, below));
    return expr_cheaper(best, in_stages(formulas, above, below));
}
