#include "solver/relaxation/cut.h"

#include "algebra/algebra.h"

enum { MOST_NEGATED = 8, FIRST_REACH = 8, MOST_SMALL_FACTOR = 100, MOST_HINT_BITS = 256, MORE_DIGITS = 3 };

typedef struct Cutter {
    Facts *facts;
    TermGraph *graph;
    Arena *arena;
    Branches branches;
} Cutter;

static void add(Cutter *cutter, Branch branch) {
    if (!term_is(branch.assumption, 0)) ARRAY_PUSH(cutter->arena, &cutter->branches, branch);
}

static void assume(Cutter *cutter, const Term *assumption) {
    add(cutter, (Branch){.assumption = assumption});
}

static const Term *compared(Cutter *cutter, Polynomial a, Signs signs, Value number) {
    return algebra_condition(cutter->facts, (Constraint){polynomial_less(cutter->arena, a, number), signs});
}

static void cut_either(Cutter *cutter, const Term *disjunction) {
    const Terms negations = conjuncts_of(cutter->graph, disjunction, false);
    const Term *none_before = term_small(cutter->graph, 1);
    for (size_t i = 0; i < negations.count; i++) {
        assume(cutter, term_and(cutter->graph, none_before, term_not(cutter->graph, negations.items[i])));
        if (i < MOST_NEGATED) none_before = term_and(cutter->graph, none_before, negations.items[i]);
    }
}

static void cut_sign(Cutter *cutter, Polynomial a) {
    static const Signs order[] = {ZERO, POSITIVE, NEGATIVE};
    const Signs possible = algebra_signs(cutter->facts, a);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (possible & order[i]) assume(cutter, compared(cutter, a, order[i], value_small(0)));
}

/* From just beyond `start`, on this side of it, to `end`: in two stretches, so that the depth stays small. */
static void cut_side(Cutter *cutter, Polynomial a, Value start, Value end, Signs side) {
    Arena *arena = cutter->arena;
    if (!value_is_none(end) && value_equal(start, end)) return;
    const Term *beyond = compared(cutter, a, side, start);
    if (!polynomial_is_whole(a)) {
        add(cutter, (Branch){.assumption = beyond, .endless = true});
        return;
    }
    Value reach =
        value_is_none(end)
            ? number_add(arena, number_abs(arena, start), value_small(FIRST_REACH))
            : number_div(arena, number_abs(arena, number_subtract(arena, end, start)), value_small(2));
    if (side == NEGATIVE) reach = number_negate(arena, reach);
    const Term *far = compared(cutter, a, side, number_add(arena, start, reach));
    assume(cutter, term_and(cutter->graph, beyond, term_not(cutter->graph, far)));
    add(cutter, (Branch){.assumption = far, .endless = value_is_none(end)});
}

static void cut_values(Cutter *cutter, Polynomial a, Value hint) {
    Arena *arena = cutter->arena;
    const bool whole = polynomial_is_whole(a);
    Interval range = facts_range(cutter->facts, a);
    if (whole) range = interval_snap(arena, range, value_small(1));
    if (!value_is_number(hint) || number_bits(hint) > MOST_HINT_BITS) hint = value_small(0);
    if (whole) hint = number_floor(arena, hint);
    if (interval_below(range, interval_point(hint))) hint = range.high;
    if (interval_below(interval_point(hint), range)) hint = range.low;
    assume(cutter, compared(cutter, a, ZERO, hint));
    const bool downwards_first = number_sign(hint) > 0;
    if (downwards_first) cut_side(cutter, a, hint, range.low, NEGATIVE);
    cut_side(cutter, a, hint, range.high, POSITIVE);
    if (!downwards_first) cut_side(cutter, a, hint, range.low, NEGATIVE);
}

static Value ten_to(Arena *arena, size_t exponent) {
    return number_power(arena, value_small(10), value_small((int64_t)exponent));
}

/* The atom, for a number with exactly this many digits; a digit sum also for one with fewer. */
static const Term *written_out(Cutter *cutter, const Term *atom, const Term *number, size_t count) {
    TermGraph *graph = cutter->graph;
    if (atom->kind == TERM_CALL && atom->builtin == BUILTIN_LENGTH) return term_small(graph, (int64_t)count);
    const bool reversed = atom->kind == TERM_CALL;
    const Terms digits = term_digits(graph, number, value_small(10), count);
    const Term *sum = term_small(graph, 0);
    for (size_t i = 0; i < count; i++) {
        if (reversed) sum = term_binary(graph, TERM_MULTIPLY, sum, term_small(graph, 10));
        sum = term_binary(graph, TERM_ADD, sum, digits.items[i]);
    }
    return sum;
}

/* The subject is whole, and not negative. */
static void cut_digits(Cutter *cutter, Cut cut) {
    Arena *arena = cutter->arena;
    const Interval range = facts_range(cutter->facts, cut.subject);
    const Value ten = value_small(10);
    const size_t fewest =
        interval_at_least(range, 0) ? most_digits(arena, interval_point(range.low), ten) : 1;
    const size_t most = most_digits(arena, range, ten);
    if (fewest == 0) return;
    const size_t count = most > 0 ? most : fewest + MORE_DIGITS;
    const bool length_matters = cut.term->kind != TERM_DIGIT_SUM;
    const Term *number = facts_term(cutter->facts, cut.subject), *longer = term_small(cutter->graph, 1);
    for (size_t length = length_matters && fewest < count ? fewest : count; length <= count; length++) {
        const Term *fits = compared(cutter, cut.subject, NEGATIVE, ten_to(arena, length));
        add(cutter, (Branch){term_and(cutter->graph, longer, fits), cut.term,
                             written_out(cutter, cut.term, number, length), false});
        longer = term_not(cutter->graph, fits);
    }
    if (most == 0) add(cutter, (Branch){.assumption = longer, .endless = true});
}

int64_t smallest_factor(Arena *arena, Value number) {
    if (!number_is_whole(number)) return 0;
    if (number_compare(number, value_small(2)) < 0) return 1;
    for (int64_t factor = 2; factor <= MOST_SMALL_FACTOR && !value_is(number, factor); factor++)
        if (value_is(number_mod(arena, number, value_small(factor)), 0)) return factor;
    return 0;
}

static void cut_prime(Cutter *cutter, Cut cut) {
    TermGraph *graph = cutter->graph;
    const Term *plausible = compared(cutter, cut.subject, POSITIVE, value_small(1));
    if (!value_is(cut.value, 1)) {
        const Polynomial remainder =
            algebra_mod(cutter->facts, cut.subject, polynomial_constant(cutter->arena, cut.value));
        plausible = term_and(graph, plausible, compared(cutter, remainder, POSITIVE, value_small(0)));
        assume(cutter, compared(cutter, cut.subject, ZERO, cut.value));
    }
    add(cutter, (Branch){.assumption = term_and(graph, cut.term, plausible), .endless = cut.value.small > 7});
    assume(cutter, term_not(graph, cut.term));
}

Branches cut_branches(Facts *facts, Cut cut) {
    Cutter cutter = {.facts = facts, .graph = facts->graph, .arena = facts->graph->arena};
    switch (cut.kind) {
    case CUT_CONDITION:
        assume(&cutter, cut.term);
        assume(&cutter, term_not(cutter.graph, cut.term));
        break;
    case CUT_EITHER: cut_either(&cutter, cut.term); break;
    case CUT_SIGN: cut_sign(&cutter, cut.subject); break;
    case CUT_VALUES: cut_values(&cutter, cut.subject, cut.value); break;
    case CUT_DIGITS: cut_digits(&cutter, cut); break;
    case CUT_PRIME: cut_prime(&cutter, cut); break;
    }
    return cutter.branches;
}
