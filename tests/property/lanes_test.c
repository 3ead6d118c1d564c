/* Random terms on values at the edges of each width of lane. Every lane of every batch, with and without the
 * processor's vector instructions, must hold what exact arithmetic gives. */
#include "crowd/grid.h"
#include "property/trials.h"
#include "support/support.h"
#include "symbolic/traverse.h"

enum { TRIALS = 1500, VARIABLES = 2 };

typedef struct Maker {
    TermGraph graph;
    Random *random;
    int64_t most_bits; /* of the edges that numbers are near */
    Terms pool;
} Maker;

typedef struct Seen {
    uint64_t narrow, wide, with_doubts, exact_only;
} Seen;

static int64_t between(Maker *maker, int64_t low, int64_t high) {
    return low + (int64_t)random_below(maker->random, (uint64_t)(high - low + 1));
}

/* Near a power of two, or near what a small factor or a square takes to one. */
static Value near_an_edge(Maker *maker) {
    Arena *arena = maker->graph.arena;
    const int64_t bits =
        between(maker, 0, 1) ? maker->most_bits - between(maker, 0, 2) : between(maker, 1, maker->most_bits);
    Value edge = number_power(arena, value_small(2), value_small(bits));
    if (between(maker, 0, 5) == 0) edge = builtin_call(arena, BUILTIN_ISQRT, &edge, 1);
    if (between(maker, 0, 2) == 0) edge = number_div(arena, edge, value_small(between(maker, 2, 10)));
    if (between(maker, 0, 2) == 0) edge = number_negate(arena, edge);
    return number_add(arena, edge, value_small(between(maker, -9, 3)));
}

static const Term *constant(Maker *maker) {
    const int64_t kind = between(maker, 0, 9);
    const Value above =
        kind < 2 ? near_an_edge(maker) : value_small(between(maker, -4, kind < 8 ? 12 : 1000));
    return term_constant(&maker->graph, number_divide(maker->graph.arena, above,
                                                      value_small(kind == 7 ? between(maker, 2, 6) : 1)));
}

static const Term *any(Maker *maker) {
    return maker->pool.items[random_below(maker->random, maker->pool.count)];
}

static const Term *operand(Maker *maker) {
    return between(maker, 0, 1) ? constant(maker) : any(maker);
}

static const Term *condition(Maker *maker) {
    const Term *a = any(maker);
    return term_binary(&maker->graph, between(maker, 0, 1) ? TERM_LESS : TERM_EQUAL, a, operand(maker));
}

static const Term *function_of(Maker *maker, const Term *a, const Term *b) {
    static const Value TABLE[] = {{VALUE_SMALL, {7}}, {VALUE_SMALL, {-2}}, {VALUE_SMALL, {INT32_MAX}}};
    static const BuiltinId CALLS[] = {BUILTIN_ISQRT, BUILTIN_REVERSE, BUILTIN_GCD, BUILTIN_LCM};
    TermGraph *graph = &maker->graph;
    const Term *test = condition(maker);
    const size_t call = random_below(maker->random, COUNT_OF(CALLS));
    switch (between(maker, 0, 9)) {
    case 0: return term_unary(graph, TERM_ABS, a);
    case 1: return term_unary(graph, TERM_DIGIT_SUM, a);
    case 2: return term_table(graph, a, value_list(graph->arena, TABLE, COUNT_OF(TABLE)));
    case 3: return term_binary(graph, TERM_POWER, a, term_small(graph, between(maker, -1, 3)));
    case 4: return term_binary(graph, TERM_ROOT, a, term_small(graph, 2));
    case 5:
        return term_call(graph, CALLS[call], term_floor(graph, a), call < 2 ? NULL : term_floor(graph, b));
    case 6: return term_and(graph, term_not(graph, test), condition(maker));
    case 7: return term_or(graph, test, condition(maker));
    default: return term_if(graph, test, a, b);
    }
}

static void grow(Maker *maker) {
    static const TermKind KINDS[] = {TERM_ADD, TERM_SUBTRACT, TERM_MULTIPLY, TERM_DIVIDE, TERM_DIV,
                                     TERM_DIV, TERM_MOD,      TERM_MOD,      TERM_MIN,    TERM_MAX};
    const Term *a = any(maker);
    const Term *b = operand(maker);
    const size_t kind = random_below(maker->random, COUNT_OF(KINDS) + 4);
    const Term *next =
        kind < COUNT_OF(KINDS) ? term_binary(&maker->graph, KINDS[kind], a, b) : function_of(maker, a, b);
    ARRAY_PUSH(maker->graph.arena, &maker->pool, next);
}

typedef struct Check {
    Arena *arena;
    uint64_t points;
    bool met_doubt;
    const char *complaint;
} Check;

static void check_lane(Check *check, Batch *batch, size_t lane, size_t *holding) {
    const Plan *plan = batch->plan;
    Value variables[VARIABLES] = {{0}};
    batch_variables(check->arena, batch, lane, variables);
    const Value *exact = terms_evaluate(check->arena, &plan->terms, variables);
    for (size_t root = 0; root < plan->roots.count; root++) {
        const Value wanted = exact[terms_place(&plan->terms, plan->roots.items[root])];
        const Value found = batch_value(batch, root, lane);
        *holding += root == 0 && value_is(wanted, 1);
        if (!value_equal(found, wanted))
            check->complaint =
                format_string(check->arena, "a term of kind %d is %s in lanes of %u bits, not %s",
                              (int)plan->roots.items[root]->kind, value_string(check->arena, found),
                              plan->lane_bits, value_string(check->arena, wanted));
    }
}

static bool check_batch(void *context, unsigned worker, uint64_t number, Batch *batch) {
    (void)worker;
    (void)number;
    Check *check = context;
    size_t holding = 0;
    for (size_t lane = 0; lane < batch->count; lane++) check_lane(check, batch, lane, &holding);
    if (!check->complaint && batch_total(batch, 0) != holding) check->complaint = "a total is wrong";
    check->points += batch->count;
    check->met_doubt |= batch->redone_count > 0;
    return !check->complaint;
}

static const char *lanes_are_exact(Arena *arena, Random *random, void *context) {
    static const int64_t MOST_BITS[] = {8, 16, 31, 31, 33, 63, 63, 64};
    Maker maker = {.graph.arena = arena,
                   .random = random,
                   .most_bits = MOST_BITS[random_below(random, COUNT_OF(MOST_BITS))]};
    Axes axes = {0};
    for (size_t i = 0; i < VARIABLES; i++) {
        const Value low = between(&maker, 0, 3) ? near_an_edge(&maker) : value_small(-3);
        const Interval range = {low, number_add(arena, low, value_small(between(&maker, 1, 8)))};
        ARRAY_PUSH(arena, &maker.pool, term_variable(&maker.graph, i, range, true));
        assert_true(axes_add(arena, &axes, maker.pool.items[i]));
    }
    for (int64_t left = between(&maker, 1, 9); left > 0; left--) grow(&maker);
    Terms roots = {0};
    ARRAY_PUSH(arena, &roots, condition(&maker));
    /* Only some terms are results, so that the others' registers are used again. */
    for (size_t i = VARIABLES; i < maker.pool.count; i++)
        if (i + 1 == maker.pool.count || between(&maker, 0, 2) == 0)
            ARRAY_PUSH(arena, &roots, maker.pool.items[i]);
    const Plan *plan = plan_compile(arena, &roots, &axes);
    Check check = {.arena = arena};
    for (int path = 0; path < 2 && !check.complaint; path++)
        (void)grid_run(&(GridRun){.plan = plan,
                                  .visit = check_batch,
                                  .context = &check,
                                  .fuel = UNLIMITED_FUEL,
                                  .jobs = 1,
                                  .portable = path});
    Seen *seen = context;
    (*(plan->exact_only        ? &seen->exact_only
       : check.met_doubt       ? &seen->with_doubts
       : plan->lane_bits == 32 ? &seen->narrow
                               : &seen->wide))++;
    return check.complaint || check.points == 2 * axes_points(&axes) ? check.complaint : "points were missed";
}

static void random_terms(void **state) {
    (void)state;
    Seen seen = {0};
    assert_int_equal(run_trials(TRIALS, lanes_are_exact, &seen), 0);
    print_message("%lu in 32 bits, %lu in 64, %lu with lanes redone, %lu wholly exact\n",
                  (unsigned long)seen.narrow, (unsigned long)seen.wide, (unsigned long)seen.with_doubts,
                  (unsigned long)seen.exact_only);
    const uint64_t least = trial_count(TRIALS) / 50;
    assert_true(seen.narrow >= least && seen.wide >= least && seen.with_doubts >= least &&
                seen.exact_only >= least);
}

/* Multiplying and shifting goes wrong first at the top of a range, just below a multiple of the divisor. */
static const char *wide_ranges_divide(Arena *arena, Random *random, void *context) {
    (void)context;
    TermGraph graph = {.arena = arena};
    const int64_t high = (int64_t)(random_next(random) >> (4 + random_below(random, 48))) + LANES;
    const int64_t divisor = (int64_t)(random_next(random) >> (20 + random_below(random, 42))) % high + 2;
    const int64_t low = random_below(random, 2) ? 0 : -high;
    const Term *x = term_variable(&graph, 0, interval_of(low, high), true);
    /* From one end of a lane to the other, which is more than the multiplier serves. */
    const int64_t largest = high > INT32_MAX ? INT64_MAX : INT32_MAX;
    const Term *stretched = term_binary(&graph, TERM_MULTIPLY, x, term_small(&graph, largest / high));
    const Term *results[] = {term_less(&graph, x, term_small(&graph, high)),
                             term_binary(&graph, TERM_DIV, x, term_small(&graph, divisor)),
                             term_binary(&graph, TERM_MOD, x, term_small(&graph, divisor)),
                             term_binary(&graph, TERM_DIV, stretched, term_small(&graph, divisor))};
    Axes axes = {0};
    assert_true(axes_add(arena, &axes, x));
    const Plan *plan = plan_compile(arena, &(Terms){results, COUNT_OF(results), COUNT_OF(results)}, &axes);
    const int64_t top = high / divisor * divisor;
    const int64_t values[] = {low, low + 1, 0, high - 1, high, top, top ? top - 1 : 0, high - 2, high - 3};
    int64_t offsets[COUNT_OF(values)];
    for (size_t i = 0; i < COUNT_OF(values); i++) offsets[i] = values[i] - low;
    Check check = {.arena = arena};
    for (int path = 0; path < 2; path++) {
        Batch *batch = batch_new(plan, COUNT_OF(values), path);
        batch->kernels->write(&batch->lanes, 0, COUNT_OF(values), offsets);
        assert_true(batch_run(batch, COUNT_OF(values), UNLIMITED_FUEL));
        (void)check_batch(&check, 0, 0, batch);
        batch_free(batch);
    }
    return check.complaint;
}

static void division_by_constants(void **state) {
    (void)state;
    assert_int_equal(run_trials(TRIALS, wide_ranges_divide, NULL), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_terms),
                                       cmocka_unit_test(division_by_constants)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
