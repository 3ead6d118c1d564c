/* The nonlinear half of relax.h. */
#include "solver/relaxation/relax.h"

enum {
    MOST_SUBSTITUTIONS = 24,
    MOST_SUBSTITUTED_MONOMIALS = 64,
    MOST_PRODUCTS = 120,
    MOST_FACTORS = 40,
    MOST_PRODUCT_DEGREE = 4,
    FEW_VALUES = 32, /* a factor with no more is better tried value by value */
};

static bool is_multiplied(const Constraints *constraints, const Term *atom) {
    for (size_t i = 0; i < constraints->count; i++) {
        const Polynomial a = constraints->items[i].polynomial;
        for (size_t j = 0; j < a.count && monomial_degree(&a.monomials[j]) > 1; j++)
            if (monomial_degree_in(&a.monomials[j], atom) > 0) return true;
    }
    return false;
}

/* An atom that this linear equation can remove from a product, if none of the others has more values. */
static const Monomial *pivot_of(const Facts *facts, const Constraints *constraints, Polynomial equation) {
    const Monomial *pivot = NULL;
    uint64_t widest = 0;
    for (size_t i = 0; i < polynomial_variable_count(equation); i++) {
        const Term *atom = equation.monomials[i].factors[0].atom;
        const uint64_t count = interval_count(facts->graph->arena, facts_atom_range(facts, atom));
        if (count > widest) {
            widest = count;
            pivot = NULL;
        }
        if (!pivot && count == widest && is_multiplied(constraints, atom)) pivot = &equation.monomials[i];
    }
    return pivot;
}

static void eliminate(Arena *arena, Constraints *constraints, size_t equation, const Monomial *pivot) {
    const Term *atom = pivot->factors[0].atom;
    const Polynomial others = polynomial_coefficient(arena, constraints->items[equation].polynomial, atom, 0);
    const Polynomial value = polynomial_over(arena, others, number_negate(arena, pivot->coefficient));
    for (size_t i = 0; i < constraints->count; i++) {
        Polynomial *a = &constraints->items[i].polynomial;
        if (i == equation || polynomial_degree_in(*a, atom) == 0) continue;
        const Polynomial next = polynomial_substitute(arena, *a, atom, value);
        if (polynomial_is_tame(next) && next.count <= MOST_SUBSTITUTED_MONOMIALS) *a = next;
    }
}

static uint32_t highest_degree(const Constraints *constraints) {
    uint32_t highest = 0;
    for (size_t i = 0; i < constraints->count; i++) {
        const uint32_t degree = polynomial_degree(constraints->items[i].polynomial);
        if (degree > highest) highest = degree;
    }
    return highest;
}

void relaxation_substitute(Facts *facts, Relaxation *relaxation) {
    Constraints *constraints = &relaxation->constraints;
    if (highest_degree(constraints) < 2) return;
    /* One substitution can put into a product what an earlier equation could have removed. */
    bool *used = ARENA_ARRAY(facts->graph->arena, bool, constraints->count);
    for (size_t i = 0, done = 0; i < constraints->count && done < MOST_SUBSTITUTIONS;) {
        const Constraint equation = constraints->items[i];
        const bool linear = !used[i] && equation.signs == ZERO && polynomial_degree(equation.polynomial) == 1;
        const Monomial *pivot = linear ? pivot_of(facts, constraints, equation.polynomial) : NULL;
        if (pivot) eliminate(facts->graph->arena, constraints, i, pivot);
        used[i] |= pivot != NULL;
        done += pivot != NULL;
        i = pivot ? 0 : i + 1;
    }
}

typedef struct Multiplier {
    Arena *arena;
    Terms atoms;         /* those of the products that cannot be tried value by value */
    Constraints factors; /* each is ZERO, POSITIVE or NOT_NEGATIVE, or an atom of ANY_SIGN */
    Constraints all;
    size_t given; /* how many of `all` are not products */
    uint32_t degree;
} Multiplier;

static bool is_among(const Terms *atoms, const Term *atom) {
    for (size_t i = 0; i < atoms->count; i++)
        if (atoms->items[i] == atom) return true;
    return false;
}

static size_t factors_among(const Terms *atoms, const Monomial *monomial) {
    size_t count = 0;
    for (size_t i = 0; i < monomial->count; i++) count += is_among(atoms, monomial->factors[i].atom);
    return count;
}

static void note_product(const Facts *facts, Multiplier *multiplier, const Monomial *monomial) {
    uint32_t wide = 0;
    for (size_t i = 0; i < monomial->count; i++) {
        const Factor factor = monomial->factors[i];
        if (!term_is_whole(factor.atom) ||
            interval_count(multiplier->arena, facts_atom_range(facts, factor.atom)) > FEW_VALUES)
            wide += factor.exponent;
    }
    if (wide < 2 || monomial_degree(monomial) > MOST_PRODUCT_DEGREE) return;
    if (monomial_degree(monomial) > multiplier->degree) multiplier->degree = monomial_degree(monomial);
    for (size_t i = 0; i < monomial->count; i++)
        if (!is_among(&multiplier->atoms, monomial->factors[i].atom))
            ARRAY_PUSH(multiplier->arena, &multiplier->atoms, monomial->factors[i].atom);
}

static bool is_listed(const Constraints *constraints, Constraint wanted) {
    for (size_t i = 0; i < constraints->count; i++)
        if (constraints->items[i].signs == wanted.signs &&
            polynomial_equal(constraints->items[i].polynomial, wanted.polynomial))
            return true;
    return false;
}

static void offer_factor(Multiplier *multiplier, Constraint factor) {
    Arena *arena = multiplier->arena;
    const Polynomial a = factor.polynomial;
    if (polynomial_is_constant(a) || polynomial_degree(a) >= multiplier->degree) return;
    for (size_t i = 0; i < a.count; i++)
        if (factors_among(&multiplier->atoms, &a.monomials[i]) < a.monomials[i].count) return;
    if (factor.signs == NEGATIVE || factor.signs == NOT_POSITIVE)
        factor = (Constraint){polynomial_negate(arena, a), signs_mirrored(factor.signs)};
    if (factor.signs == POSITIVE && polynomial_is_whole(a))
        factor = (Constraint){polynomial_less(arena, factor.polynomial, value_small(1)), NOT_NEGATIVE};
    if (multiplier->factors.count < MOST_FACTORS && !is_listed(&multiplier->factors, factor))
        ARRAY_PUSH(arena, &multiplier->factors, factor);
}

static void multiply(Multiplier *multiplier, Constraint a, Constraint b, bool square) {
    if (polynomial_degree(a.polynomial) + polynomial_degree(b.polynomial) > multiplier->degree) return;
    Signs signs = a.signs == POSITIVE && b.signs == POSITIVE ? POSITIVE : NOT_NEGATIVE;
    if (a.signs == ZERO || b.signs == ZERO) {
        if (a.signs != ANY_SIGN && b.signs != ANY_SIGN) return;
        signs = ZERO;
    } else if ((a.signs == ANY_SIGN || b.signs == ANY_SIGN) && !square) {
        return;
    }
    const Constraint product = {polynomial_multiply(multiplier->arena, a.polynomial, b.polynomial), signs};
    if (!polynomial_is_tame(product.polynomial) || is_listed(&multiplier->all, product)) return;
    ARRAY_PUSH(multiplier->arena, &multiplier->all, product);
    offer_factor(multiplier, product);
}

static bool is_linear_and_said(Constraint constraint) {
    return constraint.signs != ANY_SIGN && polynomial_degree(constraint.polynomial) == 1;
}

/* `second` plus the multiple of `first` that removes this monomial of `first`, if their signs allow it. */
static void offer_chain(Multiplier *multiplier, Constraint first, Constraint second, const Monomial *link) {
    Arena *arena = multiplier->arena;
    const Polynomial own = polynomial_coefficient(arena, second.polynomial, link->factors[0].atom, 1);
    const Value share =
        number_divide(arena, polynomial_constant_part(own), number_negate(arena, link->coefficient));
    if (!value_is_number(share) || value_is(share, 0)) return;
    const Signs scaled = number_sign(share) < 0 ? signs_mirrored(first.signs) : first.signs;
    const Signs either = scaled | second.signs;
    const Polynomial sum =
        polynomial_add(arena, second.polynomial, polynomial_scale(arena, first.polynomial, share));
    if ((either & NOT_ZERO) == NOT_ZERO || !polynomial_is_tame(sum)) return;
    offer_factor(multiplier, (Constraint){sum, scaled & second.signs & ZERO ? either : either & NOT_ZERO});
}

/* What the constraints say of the atoms of products alone, by way of one other atom: from x <= y and y < a
 * it is x < a that can be multiplied. */
static void offer_chains(Multiplier *multiplier, const Constraints *given) {
    for (size_t i = 0; i < given->count; i++) {
        const Constraint first = given->items[i];
        if (!is_linear_and_said(first)) continue;
        const Monomial *link = NULL;
        for (size_t j = 0; j < polynomial_variable_count(first.polynomial); j++)
            if (!factors_among(&multiplier->atoms, &first.polynomial.monomials[j]))
                link = &first.polynomial.monomials[j];
        for (size_t j = 0; link && j < given->count; j++)
            if (j != i && is_linear_and_said(given->items[j]))
                offer_chain(multiplier, first, given->items[j], link);
    }
}

Constraints relaxation_multiplied(Facts *facts, const Relaxation *relaxation) {
    Arena *arena = facts->graph->arena;
    const Constraints *given = &relaxation->constraints;
    Multiplier multiplier = {.arena = arena, .given = given->count};
    for (size_t i = 0; i < given->count; i++)
        for (size_t j = 0; j < given->items[i].polynomial.count; j++)
            note_product(facts, &multiplier, &given->items[i].polynomial.monomials[j]);
    if (multiplier.atoms.count == 0) return (Constraints){0};
    for (size_t i = 0; i < given->count; i++) {
        ARRAY_PUSH(arena, &multiplier.all, given->items[i]);
        if (given->items[i].signs != ANY_SIGN) offer_factor(&multiplier, given->items[i]);
    }
    for (size_t i = 0; i < multiplier.atoms.count; i++)
        offer_factor(&multiplier, (Constraint){polynomial_atom(arena, multiplier.atoms.items[i]), ANY_SIGN});
    if (given->count <= MOST_PRODUCTS) offer_chains(&multiplier, given);
    for (size_t i = 0; i < multiplier.factors.count; i++)
        for (size_t j = 0; j <= i && multiplier.all.count < multiplier.given + MOST_PRODUCTS; j++)
            multiply(&multiplier, multiplier.factors.items[i], multiplier.factors.items[j], i == j);
    return multiplier.all;
}
