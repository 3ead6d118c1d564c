/* Random conditions on terms. One that is built around a known solution must never be called impossible, on
 * any domain; on a small one, each set of methods must agree with trying every value. */
#include "algebra/conic.h"
#include "property/trials.h"
#include "solver/procedures.h"
#include "support/support.h"
#include "symbolic/traverse.h"

enum { MOST_WORK = 12000000, VARIABLES = 3, PLANTED_TRIALS = 250, SMALL_TRIALS = 250, CONIC_TRIALS = 3000 };

typedef struct Maker {
    TermGraph *graph;
    Random *random;
    Terms pool;
    Value point[VARIABLES];
} Maker;

typedef struct Counts {
    uint64_t by_finding[3];
} Counts;

static int64_t between(const Maker *maker, int64_t low, int64_t high) {
    return low + (int64_t)random_below(maker->random, (uint64_t)(high - low + 1));
}

static const Term *constant(const Maker *maker) {
    static const int64_t usual[] = {2, 2, 3, 3, 4, 9, 10, 10, -1, -2, 1, 0, 8, 100};
    const int64_t kind = between(maker, 0, 9);
    if (kind < 6) return term_small(maker->graph, usual[random_below(maker->random, COUNT_OF(usual))]);
    const Value above = value_small(between(maker, -12, 12));
    const Value below = value_small(kind < 9 ? 1 : between(maker, 2, 4));
    return term_constant(maker->graph, number_divide(maker->graph->arena, above, below));
}

static const Term *any(const Maker *maker) {
    const uint64_t a = random_below(maker->random, maker->pool.count);
    const uint64_t b = random_below(maker->random, maker->pool.count);
    return maker->pool.items[a > b ? a : b];
}

static const Term *operand(const Maker *maker) {
    return between(maker, 0, 2) ? constant(maker) : any(maker);
}

static const Term *test(const Maker *maker, int depth) {
    const int64_t kind = between(maker, 0, depth > 0 ? 6 : 3);
    const Term *a = kind > 3 ? test(maker, depth - 1) : any(maker);
    if (kind == 4) return term_not(maker->graph, a);
    const Term *b = kind > 3 ? test(maker, depth - 1) : operand(maker);
    static const TermKind kinds[] = {TERM_LESS, TERM_LESS, TERM_EQUAL, TERM_EQUAL,
                                     TERM_NOT,  TERM_AND,  TERM_OR};
    return kind == 1 ? term_less(maker->graph, b, a) : term_binary(maker->graph, kinds[kind], a, b);
}

static const Term *function_of(const Maker *maker, const Term *a) {
    TermGraph *graph = maker->graph;
    static const Value table[] = {
        {VALUE_SMALL, {7}}, {VALUE_SMALL, {-2}}, {VALUE_SMALL, {4}}, {VALUE_SMALL, {13}}};
    const Term *whole = term_floor(graph, a);
    switch (between(maker, 0, 12)) {
    case 0: return term_unary(graph, TERM_ABS, a);
    case 1: return term_unary(graph, TERM_DIGIT_SUM, a);
    case 2: return term_call(graph, BUILTIN_REVERSE, whole, NULL);
    case 3: return term_call(graph, BUILTIN_LENGTH, whole, NULL);
    case 4: return term_call(graph, BUILTIN_PRIME, whole, NULL);
    case 5: return term_call(graph, BUILTIN_GCD, whole, term_floor(graph, operand(maker)));
    case 6: return term_call(graph, BUILTIN_LCM, whole, term_floor(graph, operand(maker)));
    case 7: return term_binary(graph, TERM_ROOT, a, term_small(graph, between(maker, 2, 3)));
    case 8: return term_table(graph, a, value_list(graph->arena, table, COUNT_OF(table)));
    case 9: return term_binary(graph, TERM_POWER, a, term_small(graph, between(maker, -2, 3)));
    case 10: {
        const Term *exponent = term_floor(graph, maker->pool.items[between(maker, 0, VARIABLES - 1)]);
        return term_binary(graph, TERM_POWER, operand(maker), exponent);
    }
    case 11: return term_call(graph, BUILTIN_ISQRT, whole, NULL);
    default: return test(maker, 1);
    }
}

static void grow(Maker *maker) {
    static const TermKind kinds[] = {TERM_ADD,      TERM_ADD,    TERM_SUBTRACT, TERM_SUBTRACT, TERM_MULTIPLY,
                                     TERM_MULTIPLY, TERM_DIVIDE, TERM_DIV,      TERM_DIV,      TERM_MOD,
                                     TERM_MOD,      TERM_MIN,    TERM_MAX};
    const Term *a = any(maker), *b = operand(maker), *next = NULL;
    const int64_t kind = between(maker, 0, 19);
    if (kind < 14)
        next = term_binary(maker->graph, kinds[random_below(maker->random, COUNT_OF(kinds))], a, b);
    else if (kind < 16)
        next = term_if(maker->graph, test(maker, 1), a, b);
    else
        next = function_of(maker, a);
    const Value value = term_evaluate(maker->graph->arena, next, maker->point);
    if (value_is_number(value) && number_bits(value) < 64 && !term_is_constant(next))
        ARRAY_PUSH(maker->graph->arena, &maker->pool, next);
}

static Maker maker_of(TermGraph *graph, Random *random, bool small) {
    Maker maker = {.graph = graph, .random = random};
    for (size_t i = 0; i < VARIABLES; i++) {
        const int64_t reach = small                   ? 4
                              : between(&maker, 0, 1) ? 12
                                                      : 150,
                      value = between(&maker, -reach / 2, reach);
        const bool whole = small || between(&maker, 0, 5) > 0;
        Interval range = interval_of(value - between(&maker, 0, reach), value + between(&maker, 1, reach));
        if (!small && between(&maker, 0, 2) == 0) range.low = value_none();
        if (!small && between(&maker, 0, 3) > 0) range.high = value_none();
        const Value part = number_divide(graph->arena, value_small(1), value_small(between(&maker, 1, 6)));
        maker.point[i] = whole ? value_small(value) : number_add(graph->arena, value_small(value), part);
        ARRAY_PUSH(graph->arena, &maker.pool, term_variable(graph, i, range, whole));
    }
    for (int64_t left = between(&maker, 2, 10); left > 0; left--) grow(&maker);
    return maker;
}

/* True at the point, and often not much beyond it; or, with `slip`, just false there. */
static const Term *tight_conjunct(const Maker *maker, bool slip) {
    TermGraph *graph = maker->graph;
    const int64_t kind = between(maker, 0, 5);
    if (kind == 0) {
        const Term *condition = test(maker, 2);
        return value_is(term_evaluate(graph->arena, condition, maker->point), !slip)
                   ? condition
                   : term_not(graph, condition);
    }
    const Term *a = any(maker);
    const Term *value =
        term_shift(graph, term_constant(graph, term_evaluate(graph->arena, a, maker->point)), slip);
    return kind == 1   ? term_at_most(graph, a, value)
           : kind == 2 ? term_at_most(graph, value, a)
                       : term_equal(graph, a, value);
}

static const Term *condition_of(const Maker *maker, bool slips) {
    const Term *condition = term_small(maker->graph, 1);
    for (int64_t left = between(maker, 1, 5); left > 0; left--)
        condition = term_and(maker->graph, condition, tight_conjunct(maker, slips && between(maker, 0, 1)));
    return condition;
}

static Satisfiability result_of(TermGraph *graph, const Term *condition, unsigned allowed) {
    Solver solver = {.arena = graph->arena, .jobs = 1, .allowed = allowed};
    const Fuel fuel = fuel_part(UNLIMITED_FUEL, MOST_WORK);
    const Query query = {graph, condition, VARIABLES, &fuel};
    Satisfiability result = solver_solve(&solver, query).result;
    const Fuel more = fuel_part(UNLIMITED_FUEL, MOST_WORK);
    /* These conditions are too short for the solver to try it by itself. */
    if (result == SATISFIABLE && (allowed & METHOD_CASES) &&
        solve_by_abstraction(&solver, (Query){graph, condition, VARIABLES, &more}).result == UNSATISFIABLE)
        result = UNSATISFIABLE;
    solver_close(&solver);
    return result;
}

static const char *listing(Arena *arena, const char *complaint, const Term *condition) {
    Buffer out = {.arena = arena};
    buffer_format(&out, "%s\n", complaint);
    const Terms terms = terms_below(arena, &condition, 1);
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        buffer_format(&out, "  t%u: kind %d, builtin %d,", term->id, (int)term->kind, (int)term->builtin);
        for (size_t part = 0; part < term->count; part++) buffer_format(&out, " t%u", term->parts[part]->id);
        buffer_format(&out, " in %s..%s\n",
                      value_is_none(term->range.low) ? "" : value_string(arena, term->range.low),
                      value_is_none(term->range.high) ? "" : value_string(arena, term->range.high));
    }
    return buffer_string(&out);
}

static const char *planted_solution_is_never_ruled_out(Arena *arena, Random *random, void *context) {
    TermGraph graph = {.arena = arena};
    const Maker maker = maker_of(&graph, random, false);
    const Term *condition = condition_of(&maker, false);
    /* Any other solution would hide a fault, so half the time the point is fenced in. */
    for (size_t i = 0; i < VARIABLES && between(&maker, 0, 3) > 0; i++) {
        const Term *variable = maker.pool.items[i], *value = term_constant(&graph, maker.point[i]);
        const Term *gap = term_binary(&graph, TERM_SUBTRACT, variable, value);
        condition = term_and(&graph, condition,
                             term_less(&graph, term_unary(&graph, TERM_ABS, gap), term_small(&graph, 3)));
    }
    if (!value_is(term_evaluate(arena, condition, maker.point), 1)) return NULL;
    const Satisfiability result = result_of(&graph, condition, EVERY_METHOD & ~METHOD_EVERY_SPECTATOR);
    ((Counts *)context)->by_finding[result]++;
    return result == UNSATISFIABLE ? listing(arena, "a solution was ruled out", condition) : NULL;
}

/* UNSETTLED if a value is past a limit. */
static Satisfiability try_every_value(Arena *arena, const Maker *maker, const Term *condition) {
    const Terms terms = terms_below(arena, &condition, 1);
    Value values[VARIABLES];
    for (uint64_t turn = 0;; turn++) {
        uint64_t rest = turn;
        for (size_t i = 0; i < VARIABLES; i++) {
            const Interval range = maker->pool.items[i]->range;
            values[i] = value_small(range.low.small + (int64_t)(rest % interval_count(arena, range)));
            rest /= interval_count(arena, range);
        }
        if (rest > 0) return UNSATISFIABLE;
        const Value truth = terms_evaluate(arena, &terms, values)[terms.count - 1];
        if (!value_is(truth, 0)) return value_is(truth, 1) ? SATISFIABLE : UNSETTLED;
    }
}

static const char *method_sets_agree_with_every_value(Arena *arena, Random *random, void *context) {
    static const unsigned method_sets[] = {METHOD_ALGEBRA, METHOD_ALGEBRA | METHOD_INTEGER_SETS,
                                           EVERY_METHOD & ~METHOD_EVERY_SPECTATOR, METHOD_EVERY_SPECTATOR};
    TermGraph graph = {.arena = arena};
    const Maker maker = maker_of(&graph, random, true);
    const Term *condition = condition_of(&maker, true);
    const Satisfiability truth = try_every_value(arena, &maker, condition);
    for (size_t i = 0; i < COUNT_OF(method_sets) && truth != UNSETTLED; i++) {
        const Satisfiability result = result_of(&graph, condition, method_sets[i]);
        ((Counts *)context)->by_finding[result]++;
        if (result != UNSETTLED && result != truth)
            return listing(arena,
                           format_string(arena, "methods %u disagree with every value", method_sets[i]),
                           condition);
    }
    return NULL;
}

static const char *conic_holds_its_point(Arena *arena, Random *random, void *context) {
    TermGraph graph = {.arena = arena};
    const Maker maker = {.graph = &graph, .random = random};
    const Term *x = term_variable(&graph, 0, (Interval){0}, true),
               *y = term_variable(&graph, 1, (Interval){0}, true);
    const Term *const monomials[] = {term_binary(&graph, TERM_MULTIPLY, x, x),
                                     term_binary(&graph, TERM_MULTIPLY, x, y),
                                     term_binary(&graph, TERM_MULTIPLY, y, y), x, y};
    const Term *sum = term_small(&graph, 0);
    for (size_t i = 0; i < COUNT_OF(monomials); i++)
        sum = term_binary(
            &graph, TERM_ADD, sum,
            term_binary(&graph, TERM_MULTIPLY, term_small(&graph, between(&maker, -3, 3)), monomials[i]));
    const Value point[] = {value_small(between(&maker, -9, 9)), value_small(between(&maker, -9, 9))};
    const Polynomial equation =
        polynomial_less(arena, polynomial_of_term(arena, sum), term_evaluate(arena, sum, point));
    if (polynomial_degree_in(equation, x) == 0) return NULL;
    const Interval range = conic_range(arena, equation, x);
    *(uint64_t *)context += interval_is_bounded(range);
    return interval_contains(range, point[0]) ? NULL
                                              : listing(arena, "a point of a conic is out of range", sum);
}

static void report(const Counts *counts) {
    print_message(
        "%lu impossible, %lu satisfied, %lu unknown\n", (unsigned long)counts->by_finding[UNSATISFIABLE],
        (unsigned long)counts->by_finding[SATISFIABLE], (unsigned long)counts->by_finding[UNSETTLED]);
}

static void planted_solutions(void **state) {
    (void)state;
    Counts counts = {0};
    assert_int_equal(run_trials(PLANTED_TRIALS, planted_solution_is_never_ruled_out, &counts), 0);
    report(&counts);
    assert_true(counts.by_finding[SATISFIABLE] >= trial_count(PLANTED_TRIALS) / 10);
}

static void small_boxes(void **state) {
    (void)state;
    Counts counts = {0};
    assert_int_equal(run_trials(SMALL_TRIALS, method_sets_agree_with_every_value, &counts), 0);
    report(&counts);
    assert_true(counts.by_finding[UNSATISFIABLE] >= trial_count(SMALL_TRIALS) / 10);
}

static void conics(void **state) {
    (void)state;
    uint64_t bounded = 0;
    assert_int_equal(run_trials(CONIC_TRIALS, conic_holds_its_point, &bounded), 0);
    assert_true(bounded >= trial_count(CONIC_TRIALS) / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(planted_solutions), cmocka_unit_test(small_boxes),
                                       cmocka_unit_test(conics)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
