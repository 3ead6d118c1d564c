/* algebra_unshuffled of algebra.h. */
#include "algebra/algebra.h"

#include "symbolic/traverse.h"

enum { MOST_PLACES = 50000, MOST_STEPS = 40000000 };

/* The branches of a polynomial whose conditions all read one variable: the place of a choice in its list. */
typedef struct Selection {
    Facts *facts;
    const Term *place;
    Terms terms; /* that the conditions are made of */
} Selection;

static const Term *branching_atom(const Monomial *monomial) {
    const Term *atom = monomial_as_atom(monomial);
    return atom && atom->kind == TERM_IF ? atom : NULL;
}

/* The conditions down the chain of each `if`. False unless they read one whole variable between them. */
static bool find_selection(Selection *selection, Polynomial a) {
    Arena *arena = selection->facts->graph->arena;
    Terms conditions = {0};
    size_t chains = 0;
    for (size_t i = 0; i < a.count; i++) {
        const Term *link = branching_atom(&a.monomials[i]);
        chains += link != NULL;
        for (; link && link->kind == TERM_IF; link = link->parts[2])
            ARRAY_PUSH(arena, &conditions, link->parts[0]);
    }
    if (chains < 2) return false;
    selection->terms = terms_below(arena, conditions.items, conditions.count);
    for (size_t i = 0; i < selection->terms.count; i++) {
        if (selection->terms.items[i]->kind != TERM_VARIABLE) continue;
        if (selection->place) return false;
        selection->place = selection->terms.items[i];
    }
    if (!selection->place || !term_is_whole(selection->place)) return false;
    const uint64_t places = interval_count(arena, selection->place->range);
    return places <= MOST_PLACES && places * conditions.count <= MOST_STEPS;
}

/* The polynomial at one place, less multiples of the modulus. It lives in `scratch`, and may be too large. */
static Polynomial selected(const Selection *selection, Arena *scratch, Polynomial a, Value place,
                           Value modulus) {
    Value *variables = ARENA_ARRAY(scratch, Value, selection->place->index + 1);
    variables[selection->place->index] = place;
    const Value *values = terms_evaluate(scratch, &selection->terms, variables);
    Polynomial sum = {0};
    for (size_t i = 0; i < a.count; i++) {
        const Term *link = branching_atom(&a.monomials[i]);
        Polynomial part = {.monomials = &a.monomials[i], .count = 1};
        for (; link && link->kind == TERM_IF; link = link->parts[2]) {
            const Value truth = values[terms_place(&selection->terms, link->parts[0])];
            if (!value_is_number(truth)) return polynomial_too_large();
            if (!value_is(truth, 0)) break;
        }
        if (link)
            part = polynomial_scale(
                scratch, facts_expand(selection->facts, link->kind == TERM_IF ? link->parts[1] : link),
                a.monomials[i].coefficient);
        sum = polynomial_add(scratch, sum, part);
    }
    if (!polynomial_is_tame(sum) || !polynomial_is_whole(sum)) return polynomial_too_large();
    (void)polynomial_carry(scratch, sum, modulus, &sum);
    return sum;
}

Polynomial algebra_unshuffled(Facts *facts, Polynomial a, Value modulus) {
    Selection selection = {.facts = facts};
    if (!find_selection(&selection, a)) return a;
    Arena *arena = facts->graph->arena, scratch = {0};
    const Interval places = selection.place->range;
    const Polynomial first = selected(&selection, arena, a, places.low, modulus);
    bool same = !first.too_large;
    for (uint64_t i = 1; same && i < interval_count(arena, places); i++) {
        const ArenaMark mark = arena_mark(&scratch);
        const Value place = number_add(&scratch, places.low, value_small((int64_t)i));
        same = polynomial_equal(first, selected(&selection, &scratch, a, place, modulus));
        arena_release(&scratch, mark);
    }
    arena_free(&scratch);
    return same ? first : a;
}
