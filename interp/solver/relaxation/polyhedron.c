#include "solver/relaxation/polyhedron.h"

enum { MOST_COLUMNS = 400, MOST_ROWS = 2000 };

Unknown *polyhedron_column(const Polyhedron *polyhedron, Polynomial monomial) {
    for (HashProbe probe = hash_probe(polynomial_hash(monomial)); hash_next(&polyhedron->index, &probe);)
        if (polynomial_equal(polyhedron->columns.items[probe.entry].monomial, monomial))
            return &polyhedron->columns.items[probe.entry];
    return NULL;
}

static void add_column(Polyhedron *polyhedron, Polynomial monomial) {
    if (polyhedron_column(polyhedron, monomial)) return;
    hash_insert(polyhedron->arena, &polyhedron->index, polynomial_hash(monomial), polyhedron->columns.count);
    ARRAY_PUSH(polyhedron->arena, &polyhedron->columns,
               (Unknown){.monomial = monomial, .whole = polynomial_is_whole(monomial)});
}

/* Whether `row` has the coefficients of one of the rows, which is then the stronger of the two. */
static bool merge(const Polyhedron *polyhedron, Inequalities *rows, Inequality row) {
    for (size_t i = 0; i < rows->count; i++) {
        Inequality *old = &rows->items[i];
        if ((old->signs == ZERO) != (row.signs == ZERO)) continue;
        size_t same = 1;
        while (same <= polyhedron->columns.count && value_equal(old->entries[same], row.entries[same]))
            same++;
        if (same <= polyhedron->columns.count) continue;
        const int order = number_compare(row.entries[0], old->entries[0]);
        if (row.signs == ZERO && order != 0) continue;
        if (order < 0 || (order == 0 && row.signs == POSITIVE)) *old = row;
        return true;
    }
    return false;
}

void polyhedron_add(Polyhedron *polyhedron, Inequalities *rows, Inequality row) {
    Arena *arena = polyhedron->arena;
    Value *entries = row.entries, factor = value_small(0);
    bool whole = true;
    for (size_t i = 0; i < polyhedron->columns.count; i++) {
        if (value_is(entries[i + 1], 0)) continue;
        if (!value_is(factor, 1)) factor = number_gcd(arena, factor, entries[i + 1]);
        whole = whole && polyhedron->columns.items[i].whole;
    }
    if (value_is(factor, 0)) {
        if (!(sign_of(entries[0]) & row.signs)) polyhedron->empty = true;
        return;
    }
    if (whole && row.signs == POSITIVE) {
        entries[0] = number_subtract(arena, entries[0], value_small(1));
        row.signs = NOT_NEGATIVE;
    }
    if (!whole) factor = number_gcd(arena, factor, entries[0]);
    if (row.signs == ZERO && !value_is(number_mod(arena, entries[0], factor), 0)) polyhedron->empty = true;
    for (size_t i = 0; i <= polyhedron->columns.count && !value_is(factor, 1); i++)
        entries[i] = number_div(arena, entries[i], factor);
    if (!merge(polyhedron, rows, row)) ARRAY_PUSH(arena, rows, row);
}

static void add_constraint(Polyhedron *polyhedron, Constraint constraint) {
    Arena *arena = polyhedron->arena;
    if (constraint.signs == ANY_SIGN) return;
    const bool mirrored = constraint.signs & NEGATIVE;
    const Value content = polynomial_content(arena, constraint.polynomial);
    const Polynomial a =
        polynomial_over(arena, constraint.polynomial, mirrored ? number_negate(arena, content) : content);
    if (!polynomial_is_tame(a)) return;
    Value *entries = arena_reserve(arena, polyhedron->columns.count + 1, sizeof *entries);
    for (size_t i = 0; i <= polyhedron->columns.count; i++) entries[i] = value_small(0);
    entries[0] = polynomial_constant_part(a);
    for (size_t i = 0; i < polynomial_variable_count(a); i++) {
        const Unknown *column = polyhedron_column(polyhedron, polynomial_unit(arena, a, i));
        entries[column - polyhedron->columns.items + 1] = a.monomials[i].coefficient;
    }
    polyhedron_add(polyhedron, &polyhedron->rows,
                   (Inequality){entries, mirrored ? signs_mirrored(constraint.signs) : constraint.signs});
}

bool polyhedron_of(const Facts *facts, const Constraints *constraints, Polyhedron *polyhedron) {
    Arena *arena = facts->graph->arena;
    *polyhedron = (Polyhedron){.arena = arena};
    for (size_t i = 0; i < constraints->count; i++) {
        const Polynomial a = constraints->items[i].polynomial;
        for (size_t j = 0; j < polynomial_variable_count(a); j++)
            add_column(polyhedron, polynomial_unit(arena, a, j));
    }
    if (polyhedron->columns.count > MOST_COLUMNS || constraints->count > MOST_ROWS) return false;
    for (size_t i = 0; i < constraints->count; i++) add_constraint(polyhedron, constraints->items[i]);
    Constraints ends = {0};
    for (size_t i = 0; i < polyhedron->columns.count; i++) {
        const Polynomial monomial = polyhedron->columns.items[i].monomial;
        if (polynomial_degree(monomial) < 2) continue;
        const Bound own = {.range = facts_monomial_range(facts, monomial.monomials, NULL)};
        bound_constraints(arena, &own, monomial, &ends);
    }
    for (size_t i = 0; i < ends.count; i++) add_constraint(polyhedron, ends.items[i]);
    return true;
}
