/* Long sums that fall together, though no two of their monomials are alike: part of algebra.h. */
#include "algebra/algebra.h"

enum { FEWEST_COLLAPSED = 5, MOST_COUNTED_VALUES = 64 };

static bool are_partners(const Monomial *low, const Monomial *high) {
    const Term *min = monomial_as_atom(low), *max = monomial_as_atom(high);
    return min && max && min->kind == TERM_MIN && max->kind == TERM_MAX &&
           value_equal(low->coefficient, high->coefficient) &&
           ((min->parts[0] == max->parts[0] && min->parts[1] == max->parts[1]) ||
            (min->parts[0] == max->parts[1] && min->parts[1] == max->parts[0]));
}

/* What to add to turn one pair min(p, q) + max(p, q) into p + q. Zero if there is no such pair. */
static Polynomial unsorting_step(Facts *facts, Polynomial a) {
    Arena *arena = facts->graph->arena;
    for (size_t i = 0; i < polynomial_variable_count(a); i++) {
        const Term *min = a.monomials[i].factors[0].atom;
        for (size_t j = 0; min->kind == TERM_MIN && j < a.count; j++) {
            if (!are_partners(&a.monomials[i], &a.monomials[j])) continue;
            const Polynomial parts =
                polynomial_add(arena, facts_expand(facts, min->parts[0]), facts_expand(facts, min->parts[1]));
            const Polynomial both =
                polynomial_add(arena, polynomial_unit(arena, a, i), polynomial_unit(arena, a, j));
            return polynomial_scale(arena, polynomial_subtract(arena, parts, both),
                                    a.monomials[i].coefficient);
        }
    }
    return (Polynomial){0};
}

Polynomial algebra_unsorted(Facts *facts, Polynomial a) {
    for (Polynomial step = unsorting_step(facts, a); step.count > 0 && !facts->unwieldy;
         step = unsorting_step(facts, a))
        a = polynomial_add(facts->graph->arena, a, step);
    return facts_tame(facts, a);
}

/* NULL unless the monomial asks whether a whole term equals a constant; else that term. */
static const Term *counted_term(const Monomial *monomial) {
    const Term *test = monomial_as_atom(monomial);
    if (!test || test->kind != TERM_EQUAL || !term_is_constant(test->parts[1])) return NULL;
    return term_is_whole(test->parts[0]) && term_is_whole(test->parts[1]) ? test->parts[0] : NULL;
}

/* A sum of tests of one term, such as (t = 1) + 2(t = 2) + 3(t = 3), is a table of it: here t itself. */
static Polynomial uncounted(Facts *facts, Polynomial a, const Term *term) {
    Arena *arena = facts->graph->arena;
    const Polynomial counted = facts_expand(facts, term);
    const Interval range =
        interval_meet(term->range, interval_snap(arena, facts_range(facts, counted), value_small(1)));
    const uint64_t values = interval_count(arena, range);
    if (values < 2 || values > MOST_COUNTED_VALUES) return a;
    const size_t count = (size_t)values;
    Value *weights = ARENA_ARRAY(arena, Value, count);
    for (size_t i = 0; i < count; i++) weights[i] = value_small(0);
    ARRAY(Monomial) others = {0};
    for (size_t i = 0; i < a.count; i++) {
        if (counted_term(&a.monomials[i]) != term) {
            ARRAY_PUSH(arena, &others, a.monomials[i]);
            continue;
        }
        const Value tested = a.monomials[i].factors[0].atom->parts[1]->value;
        if (interval_contains(range, tested))
            weights[number_subtract(arena, tested, range.low).small] = a.monomials[i].coefficient;
    }
    if (a.count - others.count < 2) return a;
    return polynomial_add(
        arena, (Polynomial){.monomials = others.items, .count = others.count},
        algebra_table(facts, polynomial_less(arena, counted, range.low), value_list(arena, weights, count)));
}

Polynomial algebra_collapsed(Facts *facts, Polynomial a) {
    a = algebra_unsorted(facts, a);
    if (a.count < FEWEST_COLLAPSED || polynomial_degree(a) > 1) return a;
    const Polynomial tests = a;
    for (size_t i = 0; i < tests.count && !facts->unwieldy; i++) {
        const Term *term = counted_term(&tests.monomials[i]);
        if (term) a = facts_tame(facts, uncounted(facts, a, term));
    }
    /* A number that is put together again from its digits. */
    const Polynomial opened = algebra_opened(facts, a, true);
    return polynomial_is_tame(opened) && 2 * opened.count < a.count ? opened : a;
}
