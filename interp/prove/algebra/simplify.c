#include "prove/algebra/simplify.h"

#include "prove/algebra/algebra.h"
#include "symbolic/traverse.h"

#include <stdlib.h>

typedef struct Rewriting {
    Polynomial plain;     /* from its parts */
    Polynomial informed;  /* the same, with what the facts say of the term itself */
    const Bound *defined; /* for a variable: the equation that gives it in terms of earlier ones */
} Rewriting;

typedef struct Pass {
    Facts *facts;
    Terms terms;
    Rewriting *rewritings;
} Pass;

static Rewriting *rewriting_of(const Pass *pass, const Term *term) {
    return &pass->rewritings[terms_place(&pass->terms, term)];
}

/* With every atom rewritten; `subject`, which may be NULL, without the facts about itself. */
static Polynomial rewritten(const Pass *pass, Polynomial a, const Term *subject) {
    Arena *arena = pass->facts->graph->arena;
    ARRAY(Monomial) sum = {0};
    for (size_t i = 0; i < a.count && !pass->facts->unwieldy; i++) {
        Polynomial product = polynomial_constant(arena, a.monomials[i].coefficient);
        for (size_t j = 0; j < a.monomials[i].count; j++) {
            const Factor factor = a.monomials[i].factors[j];
            const Rewriting *atom = rewriting_of(pass, factor.atom);
            const Polynomial base = factor.atom == subject ? atom->plain : atom->informed;
            product = polynomial_multiply(arena, product, polynomial_power(arena, base, factor.exponent));
        }
        product = facts_tame(pass->facts, product);
        for (size_t j = 0; j < product.count; j++) ARRAY_PUSH(arena, &sum, product.monomials[j]);
    }
    return facts_tame(pass->facts, polynomial_collect(arena, sum.items, sum.count));
}

/* The last variable of an equation between variables, if the others give it without leaving its kind. */
static const Term *defined_variable(Arena *arena, const Bound *bound) {
    if (!interval_is_point(bound->range)) return NULL;
    const Terms atoms = polynomial_atoms(arena, bound->form);
    for (size_t i = 0; i < atoms.count; i++)
        if (atoms.items[i]->kind != TERM_VARIABLE) return NULL;
    const Term *last = atoms.items[atoms.count - 1];
    const Polynomial slope = polynomial_coefficient(arena, bound->form, last, 1);
    if (polynomial_degree_in(bound->form, last) != 1 || !polynomial_is_constant(slope)) return NULL;
    const bool stays_whole =
        polynomial_is_whole(bound->form) && value_is(number_abs(arena, polynomial_constant_part(slope)), 1);
    return stays_whole || !term_is_whole(last) ? last : NULL;
}

static Polynomial definition(const Pass *pass, const Term *variable, const Bound *equation) {
    Arena *arena = pass->facts->graph->arena;
    const Value slope = polynomial_constant_part(polynomial_coefficient(arena, equation->form, variable, 1));
    const Polynomial others =
        rewritten(pass, polynomial_coefficient(arena, equation->form, variable, 0), NULL);
    return polynomial_over(arena, polynomial_less(arena, others, equation->range.low),
                           number_negate(arena, slope));
}

static Polynomial logic(Facts *facts, TermKind kind, Polynomial a, Polynomial b) {
    const Term *first = algebra_truth(facts, a), *second = algebra_truth(facts, b);
    return algebra_of_condition(facts, term_binary(facts->graph, kind, first, second));
}

static Polynomial call(Facts *facts, const Term *term, Polynomial a, Polynomial b) {
    if (term->builtin == BUILTIN_GCD) return algebra_gcd(facts, a, b);
    Polynomial root;
    if (term->builtin == BUILTIN_ISQRT && polynomial_root(facts->graph->arena, a, 2, &root) &&
        polynomial_is_whole(root))
        return algebra_abs(facts, root);
    return facts_expand(facts, term_call(facts->graph, term->builtin, facts_term(facts, a),
                                         term->count == 2 ? facts_term(facts, b) : NULL));
}

static Polynomial apply(Facts *facts, const Term *term, const Polynomial *parts) {
    Arena *arena = facts->graph->arena;
    const Polynomial a = parts[0], b = parts[1];
    switch (term->kind) {
    case TERM_CONSTANT: return polynomial_constant(arena, term->value);
    case TERM_VARIABLE: return polynomial_atom(arena, term);
    case TERM_ADD: return polynomial_add(arena, a, b);
    case TERM_SUBTRACT: return polynomial_subtract(arena, a, b);
    case TERM_MULTIPLY: return polynomial_multiply(arena, a, b);
    case TERM_DIVIDE: return algebra_divide(facts, a, b);
    case TERM_DIV: return algebra_div(facts, a, b);
    case TERM_MOD: return algebra_mod(facts, a, b);
    case TERM_POWER: return algebra_power(facts, a, b);
    case TERM_ROOT: return algebra_root(facts, a, term->parts[1]);
    case TERM_ABS: return algebra_abs(facts, a);
    case TERM_MIN:
    case TERM_MAX: return algebra_extreme(facts, term->kind, a, b);
    case TERM_EQUAL: return algebra_test(facts, (Constraint){polynomial_subtract(arena, a, b), ZERO});
    case TERM_LESS: return algebra_test(facts, (Constraint){polynomial_subtract(arena, a, b), NEGATIVE});
    case TERM_NOT: return algebra_not(facts, a);
    case TERM_AND:
    case TERM_OR: return logic(facts, term->kind, a, b);
    case TERM_IF: return algebra_if(facts, a, b, parts[2]);
    case TERM_TABLE: return algebra_table(facts, a, term->value);
    case TERM_DIGIT_SUM: return algebra_digit_sum(facts, a);
    case TERM_CALL: return call(facts, term, a, b);
    }
    return polynomial_too_large();
}

static void rewrite(const Pass *pass, size_t place) {
    Facts *facts = pass->facts;
    const Term *term = pass->terms.items[place];
    Rewriting *rewriting = &pass->rewritings[place];
    Polynomial parts[3] = {0};
    for (size_t i = 0; i < term->count; i++) parts[i] = rewriting_of(pass, term->parts[i])->informed;
    rewriting->plain = rewriting->informed = facts_tame(facts, apply(facts, term, parts));
    const Interval range = facts_atom_range(facts, term);
    if (rewriting->defined)
        rewriting->informed = facts_tame(facts, definition(pass, term, rewriting->defined));
    else if (interval_is_point(range))
        rewriting->informed = facts_tame(facts, polynomial_constant(facts->graph->arena, range.low));
}

static int by_id(const void *a, const void *b) {
    const uint32_t first = (*(const Term *const *)a)->id, second = (*(const Term *const *)b)->id;
    return (first > second) - (first < second);
}

/* In one order, so that a pass that changes nothing gives the very same term. */
static const Term *conjunction(TermGraph *graph, Terms conjuncts) {
    if (conjuncts.count > 1) qsort((void *)conjuncts.items, conjuncts.count, sizeof(const Term *), by_id);
    const Term *all = term_small(graph, 1);
    for (size_t i = 0; i < conjuncts.count; i++)
        if (i == 0 || conjuncts.items[i] != conjuncts.items[i - 1])
            all = term_and(graph, all, conjuncts.items[i]);
    return all;
}

/* Each bound is said again of its rewritten form. No fact is used on its own subject, or it would vanish. */
static const Term *restated(const Pass *pass) {
    Facts *facts = pass->facts;
    Arena *arena = facts->graph->arena;
    Terms conjuncts = {0};
    for (size_t i = 0; i < facts->bounds.count && !facts->unwieldy; i++) {
        const Bound *bound = &facts->bounds.items[i];
        const Term *subject = defined_variable(arena, bound);
        if (!subject || rewriting_of(pass, subject)->defined != bound)
            subject = polynomial_as_atom(bound->form);
        if (subject && rewriting_of(pass, subject)->defined && rewriting_of(pass, subject)->defined != bound)
            subject = NULL;
        Constraints constraints = {0};
        bound_constraints(arena, bound, rewritten(pass, bound->form, subject), &constraints);
        for (size_t j = 0; j < constraints.count; j++)
            ARRAY_PUSH(arena, &conjuncts, algebra_condition(facts, constraints.items[j]));
    }
    return conjunction(facts->graph, conjuncts);
}

const Term *simplify(Facts *facts, const Fuel *fuel) {
    Arena *arena = facts->graph->arena;
    Terms atoms = {0};
    for (size_t i = 0; i < facts->bounds.count; i++) {
        const Terms own = polynomial_atoms(arena, facts->bounds.items[i].form);
        for (size_t j = 0; j < own.count; j++) ARRAY_PUSH(arena, &atoms, own.items[j]);
    }
    Pass pass = {facts, terms_below(arena, atoms.items, atoms.count), NULL};
    pass.rewritings = ARENA_ARRAY(arena, Rewriting, pass.terms.count);
    for (size_t i = 0; i < facts->bounds.count; i++) {
        const Term *variable = defined_variable(arena, &facts->bounds.items[i]);
        if (variable) rewriting_of(&pass, variable)->defined = &facts->bounds.items[i];
    }
    for (size_t i = 0; i < pass.terms.count && !facts->unwieldy; i++) {
        rewrite(&pass, i);
        if (i % 16 == 15 && fuel_is_out(fuel)) facts->unwieldy = true;
    }
    return facts->unwieldy ? term_small(facts->graph, 1) : restated(&pass);
}
