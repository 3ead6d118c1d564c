/* Ranges for the variables from the facts: `a * (b + 35) = 480` leaves a at most 13. */
#include "algebra/conic.h"
#include "algebra/simplify.h"

enum { MOST_MONOMIALS = 32 };

/* Where x lies if this power of it lies in the range. */
static Interval root_range(Arena *arena, Interval power, uint32_t degree) {
    if (degree == 1) return power;
    const Value size = interval_abs(arena, power).high;
    if (value_is_none(size)) return (Interval){0};
    const Value most = number_root_ceiling(arena, number_ceil(arena, size), degree);
    return (Interval){number_negate(arena, most), most};
}

static bool restrict_variable(Facts *facts, Box box, const Term *variable, Interval allowed) {
    const Term *before = box.variables[variable->index];
    const bool whole = term_is_whole(variable);
    const Interval range =
        interval_snap(facts->graph->arena, interval_meet(before->range, allowed), variable->denominator);
    if (interval_is_empty(range)) facts->contradictory = true;
    if (facts->contradictory || term_is_constant(before)) return false;
    box.variables[variable->index] = term_variable(facts->graph, variable->index, range, whole);
    return box.variables[variable->index] != before;
}

/* What is left for monomial `index`, with its coefficient, once the others have taken their part. */
static Interval room_for(Arena *arena, const Bound *bound, const Interval *parts, size_t index) {
    Interval room = bound->range;
    for (size_t i = 0; i < bound->form.count; i++)
        if (i != index) room = interval_add(arena, room, interval_negate(arena, parts[i]));
    return interval_divide(arena, room, interval_point(bound->form.monomials[index].coefficient));
}

static bool narrow_by(Facts *facts, Box box, const Bound *bound) {
    Arena *arena = facts->graph->arena;
    const Polynomial form = bound->form;
    if (form.count > MOST_MONOMIALS) return false;
    Interval parts[MOST_MONOMIALS];
    for (size_t i = 0; i < form.count; i++)
        parts[i] = interval_multiply(arena, facts_monomial_range(facts, &form.monomials[i], NULL),
                                     interval_point(form.monomials[i].coefficient));
    bool changed = false;
    for (size_t i = 0; i < form.count; i++) {
        const Monomial *monomial = &form.monomials[i];
        for (size_t j = 0; j < monomial->count; j++) {
            const Factor factor = monomial->factors[j];
            if (factor.atom->kind != TERM_VARIABLE) continue;
            const Interval power = interval_divide(arena, room_for(arena, bound, parts, i),
                                                   facts_monomial_range(facts, monomial, factor.atom));
            changed |= restrict_variable(facts, box, factor.atom, root_range(arena, power, factor.exponent));
        }
    }
    return changed;
}

static bool narrow_by_conic(Facts *facts, Box box, const Bound *bound) {
    Arena *arena = facts->graph->arena;
    if (!interval_is_point(bound->range) || polynomial_degree(bound->form) != 2) return false;
    const Polynomial equation = polynomial_less(arena, bound->form, bound->range.low);
    const Terms atoms = polynomial_atoms(arena, equation);
    bool changed = false;
    for (size_t i = 0; i < atoms.count; i++)
        if (atoms.items[i]->kind == TERM_VARIABLE)
            changed |=
                restrict_variable(facts, box, atoms.items[i], conic_range(arena, equation, atoms.items[i]));
    return changed;
}

bool narrow(Facts *facts, Box box) {
    bool changed = false;
    for (size_t i = 0; i < facts->bounds.count && !facts->contradictory; i++) {
        changed |= narrow_by(facts, box, &facts->bounds.items[i]);
        changed |= narrow_by_conic(facts, box, &facts->bounds.items[i]);
    }
    return changed;
}
