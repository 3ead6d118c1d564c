#include "algebra/subproblem.h"

#include "symbolic/traverse.h"

enum { MOST_PASSES = 8, MOST_BYTES = 32 * 1024 * 1024 };

Box box_of(Arena *arena, const Term *condition, size_t variable_count) {
    const Box box = {ARENA_ARRAY(arena, const Term *, variable_count), variable_count};
    const Terms variables = term_variables(arena, condition);
    for (size_t i = 0; i < variables.count; i++)
        box.variables[variables.items[i]->index] = variables.items[i];
    return box;
}

void box_fill(Box box, Value *values) {
    const Value zero = value_small(0);
    for (size_t i = 0; i < box.count; i++) {
        if (!box.variables[i]) continue;
        const Interval range = box.variables[i]->range;
        if (value_is_number(values[i]) && interval_contains(range, values[i])) continue;
        values[i] = interval_at_least(range, 0) ? range.low : interval_at_most(range, 0) ? range.high : zero;
    }
}

/* The replacement of an atom is a newer term than the atom, so it is copied first. */
static const Term *copy(Subproblem *subproblem, const Term *root, const Term *atom, const Term *replacement) {
    TermGraph *graph = &subproblem->graph;
    const Terms terms = terms_below(graph->arena, &root, 1);
    const Term **copies = ARENA_ARRAY(graph->arena, const Term *, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i], *parts[3] = {0};
        for (size_t part = 0; part < term->count; part++)
            parts[part] = copies[terms_place(&terms, term->parts[part])];
        copies[i] = term == atom                  ? replacement
                    : term->kind == TERM_VARIABLE ? subproblem->box.variables[term->index]
                    : term_is_constant(term)      ? term_copy(graph, term)
                                                  : term_rebuild(graph, term, parts);
    }
    return copies[terms.count - 1];
}

/* False once there is no more to do. */
static bool read_facts(Subproblem *subproblem) {
    Facts *facts = &subproblem->facts;
    const bool cast_nines = facts->cast_nines;
    *facts = facts_of(&subproblem->graph, &subproblem->expander, subproblem->condition);
    facts->cast_nines = cast_nines;
    return !facts->unwieldy && !facts->contradictory && !term_is_constant(subproblem->condition);
}

static void settle(Subproblem *subproblem, const Fuel *fuel) {
    Facts *facts = &subproblem->facts;
    const Arena *arena = subproblem->graph.arena;
    const size_t start = arena->bytes;
    for (int pass = 0; read_facts(subproblem) && pass < MOST_PASSES; pass++) {
        if (pass > 0 && arena->bytes - start > MOST_BYTES) return;
        if (narrow(facts, subproblem->box) && !facts->contradictory) {
            subproblem->condition = copy(subproblem, subproblem->condition, NULL, NULL);
            if (!read_facts(subproblem)) return;
        }
        if (facts->contradictory) return;
        const Term *simpler = simplify(facts, fuel);
        if (facts->unwieldy || simpler == subproblem->condition) return;
        subproblem->condition = simpler;
    }
}

Subproblem *subproblem_of(Arena *arena, Box box, const Term *condition, Branch branch, const Fuel *fuel) {
    Subproblem *subproblem = ARENA_NEW(arena, Subproblem);
    TermGraph *graph = &subproblem->graph;
    graph->arena = subproblem->expander.arena = arena;
    subproblem->box = (Box){ARENA_ARRAY(arena, const Term *, box.count), box.count};
    for (size_t i = 0; i < box.count; i++)
        if (box.variables[i]) subproblem->box.variables[i] = term_copy(graph, box.variables[i]);
    const Term *replacement = branch.atom ? copy(subproblem, branch.replacement, NULL, NULL) : NULL;
    subproblem->condition = copy(subproblem, condition, branch.atom, replacement);
    if (branch.assumption)
        subproblem->condition =
            term_and(graph, subproblem->condition, copy(subproblem, branch.assumption, NULL, NULL));
    settle(subproblem, fuel);
    if (subproblem->facts.unwieldy) return NULL;
    if (subproblem->facts.contradictory) subproblem->condition = term_small(graph, 0);
    return subproblem;
}
