#include "explain/recipe/rule_bounds.h"

#include "explain/column/formulas.h"
#include "explain/column/outcomes.h"

enum { MOST_CASES = 64, MOST_SPLITS = 6 };

/* Counts each letter from its lowest value, which shows that ax - 2x is positive where a is from 3. */
static bool rises_from(Arena *arena, Polynomial formula, int64_t least) {
    const Terms atoms = polynomial_atoms(arena, formula);
    for (size_t i = 0; i < atoms.count; i++) {
        const Term *atom = atoms.items[i];
        if (value_is_none(atom->range.low)) return false;
        const Polynomial counted =
            polynomial_add(arena, polynomial_atom(arena, atom), polynomial_constant(arena, atom->range.low));
        formula = polynomial_substitute(arena, formula, atom, counted);
    }
    for (size_t i = 0; i < formula.count; i++)
        if (formula.monomials[i].count > 0 && number_sign(formula.monomials[i].coefficient) < 0) return false;
    return !formula.too_large && number_compare(polynomial_constant_part(formula), value_small(least)) >= 0;
}

/* Algebra can show what a term's own range cannot: that 100(m + d/100) is whole, or that parts cancel. */
static bool term_is_whole_from(const Subject *subject, const Case *in, const Term *term, int64_t least) {
    if (term_is_whole(term) && interval_at_least(term->range, least)) return true;
    Arena scratch = {0};
    Alphabet *alphabet = alphabet_of(&scratch, subject, in, MOST_SPLITS);
    const CaseFormulas formulas = formulas_of(alphabet, &(Terms){&term, 1, 1});
    const Polynomial formula = formulas_get(&formulas, term);
    TermGraph *graph = subject->model->graph;
    const bool holds =
        (term_is_whole(term) || polynomial_is_whole(formula)) &&
        (interval_at_least(facts_range(&alphabet->facts, formula), least) ||
         rises_from(&scratch, formula, least) ||
         outcomes_exclude(in, term_less(graph, term, term_small(graph, least)), subject->fuel));
    arena_free(&scratch);
    return holds;
}

bool rule_is_whole_from(const Subject *subject, const Expr *expr, int64_t least) {
    Model *model = subject->model;
    if (!model || model->cases.count > MOST_CASES) return false;
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        if (!case_may_finish(in)) continue;
        const Term *stuck;
        const Form form = model_expression(model, in, expr, &stuck, subject->fuel);
        if (form.kind != FORM_NUMBER || !term_is_whole_from(subject, in, form.term, least)) return false;
    }
    return true;
}
