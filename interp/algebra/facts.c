#include "algebra/facts.h"

enum { MOST_BYTES = 48 * 1024 * 1024 };

Polynomial facts_tame(Facts *facts, Polynomial a) {
    if (polynomial_is_tame(a) && facts->graph->arena->bytes <= facts->most_bytes) return a;
    facts->unwieldy = true;
    return (Polynomial){0};
}

Polynomial facts_expand(Facts *facts, const Term *term) {
    return facts_tame(facts, expander_expand(facts->expander, term));
}

const Term *facts_term(Facts *facts, Polynomial a) {
    return polynomial_term(facts->graph, facts_tame(facts, a));
}

Facts facts_none(const Facts *facts) {
    return (Facts){.graph = facts->graph, .expander = facts->expander, .most_bytes = facts->most_bytes};
}

static Bound *find_bound(const Facts *facts, Polynomial form) {
    if (facts->bounds.count == 0) return NULL;
    for (HashProbe probe = hash_probe(polynomial_hash(form)); hash_next(&facts->index, &probe);)
        if (polynomial_equal(facts->bounds.items[probe.entry].form, form))
            return &facts->bounds.items[probe.entry];
    return NULL;
}

Interval facts_atom_range(const Facts *facts, const Term *atom) {
    const Factor factor = {atom, 1};
    const Monomial monomial = {value_small(1), &factor, 1};
    const Bound *bound = find_bound(facts, (Polynomial){.monomials = &monomial, .count = 1});
    return bound ? interval_meet(atom->range, bound->range) : atom->range;
}

static Interval power_range(Arena *arena, Interval base, uint32_t exponent) {
    if (exponent == 1) return base;
    const Interval half = interval_abs(arena, power_range(arena, base, exponent / 2));
    const Interval square = interval_multiply(arena, half, half);
    return exponent % 2 ? interval_multiply(arena, square, base) : square;
}

Interval facts_monomial_range(const Facts *facts, const Monomial *monomial, const Term *except) {
    Arena *arena = facts->graph->arena;
    Interval range = interval_of(1, 1);
    for (size_t i = 0; i < monomial->count; i++) {
        const Factor factor = monomial->factors[i];
        if (factor.atom == except) continue;
        const Interval power = power_range(arena, facts_atom_range(facts, factor.atom), factor.exponent);
        range = monomial->count == 1 ? power : interval_multiply(arena, range, power);
    }
    return range;
}

static Interval summed_range(const Facts *facts, Polynomial a) {
    Arena *arena = facts->graph->arena;
    Interval range = interval_of(0, 0);
    for (size_t i = 0; i < a.count; i++) {
        const Interval size = facts_monomial_range(facts, &a.monomials[i], NULL);
        range = interval_add(arena, range,
                             interval_multiply(arena, size, interval_point(a.monomials[i].coefficient)));
    }
    return range;
}

Interval facts_range(const Facts *facts, Polynomial a) {
    Arena *arena = facts->graph->arena;
    if (!polynomial_is_tame(a)) return (Interval){0};
    const Interval summed = summed_range(facts, a);
    if (polynomial_is_constant(a) || facts->bounds.count == 0) return summed;
    const Comparison shape = comparison_of(arena, (Constraint){a, ANY_SIGN});
    const Bound *bound = find_bound(facts, shape.form);
    if (!bound) return summed;
    const Interval moved =
        interval_add(arena, bound->range, interval_point(number_negate(arena, shape.threshold)));
    return interval_meet(summed, interval_multiply(arena, moved, interval_point(shape.scale)));
}

static bool is_end(Value end, Value number) {
    return !value_is_none(end) && value_equal(end, number);
}

static bool bound_excludes(const Bound *bound, Value number) {
    for (size_t i = 0; i < bound->excluded.count; i++)
        if (value_equal(bound->excluded.items[i], number)) return true;
    return (bound->open_low && is_end(bound->range.low, number)) ||
           (bound->open_high && is_end(bound->range.high, number));
}

Signs facts_signs(const Facts *facts, Polynomial a) {
    if (!polynomial_is_tame(a)) return ANY_SIGN;
    if (polynomial_is_constant(a)) return sign_of(polynomial_constant_part(a));
    const Comparison shape = comparison_of(facts->graph->arena, (Constraint){a, ANY_SIGN});
    const Bound *bound = find_bound(facts, shape.form);
    Interval range = summed_range(facts, shape.form);
    if (bound) range = interval_meet(range, bound->range);
    const Interval threshold = interval_point(shape.threshold);
    const bool may_equal = interval_contains(range, shape.threshold) &&
                           (number_is_whole(shape.threshold) || !polynomial_is_whole(shape.form)) &&
                           !(bound && bound_excludes(bound, shape.threshold));
    const Signs signs = (interval_not_above(threshold, range) ? 0U : NEGATIVE) | (may_equal ? ZERO : 0U) |
                        (interval_not_above(range, threshold) ? 0U : POSITIVE);
    return number_sign(shape.scale) < 0 ? signs_mirrored(signs) : signs;
}

bool facts_imply(const Facts *facts, Polynomial a, Signs signs) {
    return signs_within(facts_signs(facts, a), signs);
}

Polynomial facts_operand(Facts *facts, const Term *part) {
    const Polynomial whole = facts_expand(facts, part);
    if ((part->kind != TERM_MIN && part->kind != TERM_MAX) || !term_is_constant(part->parts[1])) return whole;
    const Term *inner = part->parts[0];
    const bool wraps = part->kind == TERM_MIN && inner->kind == TERM_MAX;
    const Polynomial bare = wraps ? facts_operand(facts, inner) : facts_expand(facts, inner);
    const Polynomial gap = polynomial_less(facts->graph->arena, bare, part->parts[1]->value);
    return facts_imply(facts, gap, part->kind == TERM_MIN ? NOT_POSITIVE : NOT_NEGATIVE) ? bare : whole;
}

/* `side` is -1 for the low end and 1 for the high one. */
static void tighten(Value *end, bool *open, Value threshold, bool strict, int side) {
    const int order = value_is_none(*end) ? 1 : number_compare(*end, threshold) * side;
    if (order >= 0) *open = strict || (order == 0 && *open);
    if (order > 0) *end = threshold;
}

/* Moves an end of a whole form inwards, to the first whole number that is allowed. */
static void close_end(Arena *arena, Bound *bound, Value *end, bool *open, int side) {
    if (value_is_none(*end)) return;
    if (!number_is_whole(*end))
        *end = side < 0 ? number_ceil(arena, *end) : number_floor(arena, *end);
    else if (*open)
        *end = number_subtract(arena, *end, value_small(side));
    *open = false;
    while (bound_excludes(bound, *end)) *end = number_subtract(arena, *end, value_small(side));
}

static void add_constraint(Facts *facts, Constraint constraint) {
    Arena *arena = facts->graph->arena;
    if (polynomial_is_constant(constraint.polynomial)) {
        if (!(sign_of(polynomial_constant_part(constraint.polynomial)) & constraint.signs))
            facts->contradictory = true;
        return;
    }
    const Comparison said = comparison_of(arena, constraint);
    Bound *bound = find_bound(facts, said.form);
    if (!bound) {
        const Facts none = facts_none(facts);
        hash_insert(arena, &facts->index, polynomial_hash(said.form), facts->bounds.count);
        ARRAY_PUSH(arena, &facts->bounds,
                   (Bound){.form = said.form, .range = summed_range(&none, said.form)});
        bound = &facts->bounds.items[facts->bounds.count - 1];
    }
    const bool strict = !(said.signs & ZERO);
    if (!(said.signs & NEGATIVE)) tighten(&bound->range.low, &bound->open_low, said.threshold, strict, -1);
    if (!(said.signs & POSITIVE)) tighten(&bound->range.high, &bound->open_high, said.threshold, strict, 1);
    if (said.signs == NOT_ZERO) ARRAY_PUSH(arena, &bound->excluded, said.threshold);
}

static void settle(Facts *facts, Bound *bound) {
    if (polynomial_is_whole(bound->form)) {
        const Interval range = bound->range;
        if (interval_is_empty(range) || (interval_is_point(range) && bound_excludes(bound, range.low)))
            facts->contradictory = true;
        /* Each end is closed as if the other were, so that it steps over the excluded numbers alone. */
        bool open_low = bound->open_low, open_high = bound->open_high;
        bound->open_low = bound->open_high = false;
        close_end(facts->graph->arena, bound, &bound->range.low, &open_low, -1);
        close_end(facts->graph->arena, bound, &bound->range.high, &open_high, 1);
    }
    if (interval_is_empty(bound->range) ||
        (interval_is_point(bound->range) && bound_excludes(bound, bound->range.low)))
        facts->contradictory = true;
}

Terms conjuncts_of(TermGraph *graph, const Term *condition, bool truth) {
    Arena *arena = graph->arena;
    Terms pending = {0}, conjuncts = {0};
    HashIndex index = {0};
    ARRAY_PUSH(arena, &pending, truth ? condition : term_not(graph, condition));
    while (pending.count > 0) {
        const Term *next = pending.items[--pending.count];
        bool known = false;
        for (HashProbe probe = hash_probe(hash_mix(0, next->id)); !known && hash_next(&index, &probe);)
            known = probe.entry == next->id;
        if (known) continue;
        hash_insert(arena, &index, hash_mix(0, next->id), next->id);
        if (next->kind == TERM_AND) {
            for (size_t i = 2; i-- > 0;) ARRAY_PUSH(arena, &pending, next->parts[i]);
        } else if (next->kind == TERM_NOT && next->parts[0]->kind == TERM_OR) {
            for (size_t i = 2; i-- > 0;)
                ARRAY_PUSH(arena, &pending, term_not(graph, next->parts[0]->parts[i]));
        } else {
            ARRAY_PUSH(arena, &conjuncts, next);
        }
    }
    return conjuncts;
}

static Constraint constraint_of(Facts *facts, const Term *conjunct) {
    Arena *arena = facts->graph->arena;
    const bool truth = conjunct->kind != TERM_NOT;
    const Term *core = truth ? conjunct : conjunct->parts[0];
    if (core->kind != TERM_LESS && core->kind != TERM_EQUAL)
        return (Constraint){polynomial_less(arena, facts_expand(facts, core), value_small(truth)), ZERO};
    const Polynomial gap =
        polynomial_subtract(arena, facts_expand(facts, core->parts[0]), facts_expand(facts, core->parts[1]));
    const Signs signs = core->kind == TERM_LESS ? NEGATIVE : ZERO;
    return (Constraint){facts_tame(facts, gap), truth ? signs : ANY_SIGN & ~signs};
}

Facts facts_of(TermGraph *graph, Expander *expander, const Term *condition) {
    Facts facts = {.graph = graph, .expander = expander, .most_bytes = graph->arena->bytes + MOST_BYTES};
    const Terms conjuncts = conjuncts_of(graph, condition, true);
    for (size_t i = 0; i < conjuncts.count && !facts.unwieldy; i++)
        add_constraint(&facts, constraint_of(&facts, conjuncts.items[i]));
    for (size_t i = 0; i < facts.bounds.count; i++) settle(&facts, &facts.bounds.items[i]);
    return facts;
}

void bound_constraints(Arena *arena, const Bound *bound, Polynomial form, Constraints *constraints) {
    const Interval range = bound->range;
    if (interval_is_point(range)) {
        ARRAY_PUSH(arena, constraints, (Constraint){polynomial_less(arena, form, range.low), ZERO});
        return;
    }
    if (!value_is_none(range.low))
        ARRAY_PUSH(
            arena, constraints,
            (Constraint){polynomial_less(arena, form, range.low), bound->open_low ? POSITIVE : NOT_NEGATIVE});
    if (!value_is_none(range.high))
        ARRAY_PUSH(arena, constraints,
                   (Constraint){polynomial_less(arena, form, range.high),
                                bound->open_high ? NEGATIVE : NOT_POSITIVE});
    for (size_t i = 0; i < bound->excluded.count; i++)
        if (interval_contains(range, bound->excluded.items[i]))
            ARRAY_PUSH(arena, constraints,
                       (Constraint){polynomial_less(arena, form, bound->excluded.items[i]), NOT_ZERO});
}
