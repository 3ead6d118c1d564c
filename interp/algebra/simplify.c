#include "algebra/simplify.h"

#include "algebra/algebra.h"
#include "symbolic/traverse.h"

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

/* With every atom rewritten. What the facts say of `subject`, which may be NULL, is not used. */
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

/* The variable that an equation in variables can be solved for: its last, if that occurs in the first degree
 * and, where it is whole, the solution is whole too. Else NULL. */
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
    const Value slope = polynomial_weight(arena, equation->form, variable);
    const Polynomial others =
        rewritten(pass, polynomial_coefficient(arena, equation->form, variable, 0), NULL);
    return polynomial_over(arena, polynomial_less(arena, others, equation->range.low),
                           number_negate(arena, slope));
}

static void rewrite(const Pass *pass, size_t place) {
    Facts *facts = pass->facts;
    const Term *term = pass->terms.items[place];
    Rewriting *rewriting = &pass->rewritings[place];
    Polynomial parts[3] = {0};
    for (size_t i = 0; i < term->count; i++) parts[i] = rewriting_of(pass, term->parts[i])->informed;
    rewriting->plain = rewriting->informed = facts_tame(facts, algebra_apply(facts, term, parts));
    const Interval range = facts_atom_range(facts, term);
    if (rewriting->defined)
        rewriting->informed = facts_tame(facts, definition(pass, term, rewriting->defined));
    else if (interval_is_point(range))
        rewriting->informed = facts_tame(facts, polynomial_constant(facts->graph->arena, range.low));
}

/* In one order, so that a pass that changes nothing gives the very same term. */
static const Term *conjunction(TermGraph *graph, Terms conjuncts) {
    terms_sort(&conjuncts);
    const Term *all = term_small(graph, 1);
    for (size_t i = 0; i < conjuncts.count; i++) all = term_and(graph, all, conjuncts.items[i]);
    return all;
}

/* The condition again, from the rewritten bounds. A fact is not used to rewrite itself, or x = 3 would become
 * 3 = 3 and be lost. */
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
