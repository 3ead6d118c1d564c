#include "support/support.h"

#include "algebra/algebra.h"
#include "base/random.h"
#include "explain/column/fraction.h"
#include "symbolic/traverse.h"

enum { VARIABLES = 5 };

typedef struct Bench {
    Arena *arena;
    TermGraph graph;
    const Term *terms[VARIABLES];
    Polynomial x, y;
} Bench;

static Bench *bench_of(void **state) {
    Bench *bench = ARENA_NEW(*state, Bench);
    bench->arena = bench->graph.arena = *state;
    for (size_t i = 0; i < VARIABLES; i++)
        bench->terms[i] = term_variable(&bench->graph, i, (Interval){0}, false);
    bench->x = polynomial_atom(bench->arena, bench->terms[0]);
    bench->y = polynomial_atom(bench->arena, bench->terms[1]);
    return bench;
}

static Polynomial number(const Bench *bench, int64_t value) {
    return polynomial_constant(bench->arena, value_small(value));
}

static const Term *random_term(Bench *bench, Random *random, size_t depth) {
    static const TermKind KINDS[] = {TERM_ADD,   TERM_SUBTRACT, TERM_MULTIPLY, TERM_DIVIDE,
                                     TERM_POWER, TERM_ADD,      TERM_MOD};
    if (depth == 0)
        return random_below(random, 3) ? bench->terms[random_below(random, 3)]
                                       : term_small(&bench->graph, (int64_t)random_below(random, 7) - 3);
    const TermKind kind = KINDS[random_below(random, COUNT_OF(KINDS))];
    const Term *left = random_term(bench, random, depth - 1);
    const Term *right = kind == TERM_POWER ? term_small(&bench->graph, (int64_t)random_below(random, 5) - 1)
                                           : random_term(bench, random, random_below(random, depth));
    return term_binary(&bench->graph, kind, left, right);
}

/* Over one denominator after each step, as in the algebra column. */
static Polynomial cancelled_formula(Facts *facts, const Term *term) {
    if (term->kind < TERM_ADD || term->kind > TERM_DIVIDE) return facts_expand(facts, term);
    const Polynomial parts[] = {cancelled_formula(facts, term->parts[0]),
                                cancelled_formula(facts, term->parts[1])};
    if (parts[0].too_large || parts[1].too_large) return polynomial_too_large();
    return formula_of_fraction(facts, formula_as_fraction(facts, algebra_apply(facts, term, parts)));
}

static Quotient quotient_of_term(Bench *bench, const Term *term) {
    Expander expander = {.arena = bench->arena};
    Facts facts = facts_of(&bench->graph, &expander, term_small(&bench->graph, 1));
    return formula_as_fraction(&facts, cancelled_formula(&facts, term));
}

static Value value_at(Bench *bench, Polynomial a, const Value *point) {
    return term_evaluate(bench->arena, polynomial_term(&bench->graph, a), point);
}

static bool divides_by_zero(Bench *bench, const Term *term, const Value *point) {
    const Terms all = terms_below(bench->arena, &term, 1);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == TERM_DIVIDE &&
            value_is(term_evaluate(bench->arena, all.items[i]->parts[1], point), 0))
            return true;
    return false;
}

static void expansions_have_the_value_of_their_terms(void **state) {
    Bench *bench = bench_of(state);
    Random random = {7};
    size_t quotients = 0;
    for (size_t round = 0; round < 600; round++) {
        const Term *term = random_term(bench, &random, 4);
        const Polynomial whole = polynomial_of_term(bench->arena, term);
        const Quotient quotient = quotient_of_term(bench, term);
        if (whole.too_large || quotient.numerator.too_large) continue;
        Value point[VARIABLES];
        for (size_t i = 0; i < VARIABLES; i++)
            point[i] = number_divide(bench->arena, value_small((int64_t)random_below(&random, 13) - 6),
                                     value_small(2));
        const Value wanted = term_evaluate(bench->arena, term, point);
        assert_true(value_equal(value_at(bench, whole, point), wanted));
        if (divides_by_zero(bench, term, point)) continue;
        quotients += !polynomial_is_constant(quotient.denominator);
        assert_true(value_equal(number_divide(bench->arena, value_at(bench, quotient.numerator, point),
                                              value_at(bench, quotient.denominator, point)),
                                wanted));
    }
    assert_true(quotients > 50);
}

static void equal_polynomials_are_stored_alike(void **state) {
    const Bench *bench = bench_of(state);
    Arena *arena = bench->arena;
    const Polynomial product = polynomial_multiply(arena, polynomial_add(arena, bench->y, bench->x),
                                                   polynomial_subtract(arena, bench->x, bench->y));
    const Polynomial squares = polynomial_subtract(arena, polynomial_power(arena, bench->x, 2),
                                                   polynomial_power(arena, bench->y, 2));
    assert_true(polynomial_equal(product, squares));
    assert_false(polynomial_equal(product, polynomial_scale(arena, squares, value_small(-1))));
    assert_true(polynomial_is_zero(polynomial_subtract(arena, product, squares)));
    assert_int_equal(product.count, 2);
    assert_int_equal(polynomial_atoms(arena, product).count, 2);
    assert_true(
        polynomial_equal(polynomial_coefficient(arena, product, bench->terms[1], 2), number(bench, -1)));
    assert_true(polynomial_is_zero(polynomial_substitute(arena, product, bench->terms[0], bench->y)));
}

static void division_and_roots_undo_products(void **state) {
    const Bench *bench = bench_of(state);
    Arena *arena = bench->arena;
    const Polynomial base = polynomial_add(
        arena, polynomial_subtract(arena, polynomial_scale(arena, bench->x, value_small(2)), bench->y),
        number(bench, 3));
    const Polynomial cube = polynomial_power(arena, base, 3);
    Polynomial found;
    const Polynomial quotient = polynomial_divide(arena, polynomial_add(arena, cube, bench->y), base, &found);
    assert_true(polynomial_equal(quotient, polynomial_power(arena, base, 2)));
    assert_true(polynomial_equal(found, bench->y));
    assert_true(polynomial_root(arena, cube, 3, &found) && polynomial_equal(found, base));
    assert_true(polynomial_root(arena, quotient, 2, &found) && polynomial_equal(found, base));
    assert_true(polynomial_root(arena, polynomial_scale(arena, cube, value_small(-1)), 3, &found));
    assert_true(polynomial_is_zero(polynomial_add(arena, found, base)));
    assert_false(polynomial_root(arena, polynomial_add(arena, quotient, number(bench, 1)), 2, &found));
    assert_false(polynomial_root(arena, polynomial_scale(arena, quotient, value_small(-1)), 2, &found));
    assert_false(polynomial_root(arena, cube, 2, &found));
}

static void content_leaves_whole_coefficients(void **state) {
    const Bench *bench = bench_of(state);
    Arena *arena = bench->arena;
    const Value two_thirds = number_divide(arena, value_small(2), value_small(3));
    const Polynomial a =
        polynomial_subtract(arena, number(bench, 4), polynomial_scale(arena, bench->x, two_thirds));
    assert_true(value_equal(polynomial_content(arena, a), two_thirds));
    assert_true(value_is(polynomial_content(arena, number(bench, 0)), 1));
}

static void only_a_quotient_cancels_a_divisor(void **state) {
    Bench *bench = bench_of(state);
    TermGraph *graph = &bench->graph;
    const Term *x = bench->terms[0];
    const Term *above = term_shift(graph, term_binary(graph, TERM_MULTIPLY, x, x), -1);
    const Term *ratio = term_binary(graph, TERM_DIVIDE, above, term_shift(graph, x, -1));
    assert_true(
        polynomial_equal(polynomial_of_term(bench->arena, ratio), polynomial_atom(bench->arena, ratio)));
    const Quotient quotient = quotient_of_term(bench, ratio);
    assert_true(
        polynomial_equal(quotient.numerator, polynomial_add(bench->arena, bench->x, number(bench, 1))));
    assert_true(polynomial_equal(quotient.denominator, number(bench, 1)));
}

static void a_huge_power_is_too_large_after_little_work(void **state) {
    Bench *bench = bench_of(state);
    const Term *sum = term_small(&bench->graph, 1);
    for (size_t i = 0; i < VARIABLES; i++) sum = term_binary(&bench->graph, TERM_ADD, sum, bench->terms[i]);
    const Polynomial huge = polynomial_of_term(
        bench->arena, term_binary(&bench->graph, TERM_POWER, sum, term_small(&bench->graph, 400)));
    assert_true(huge.too_large);
    assert_true(bench->arena->bytes < 1000000);
    assert_false(polynomial_equal(huge, huge) || polynomial_is_zero(huge) || polynomial_is_constant(huge));
    assert_true(polynomial_subtract(bench->arena, huge, huge).too_large);
    assert_true(polynomial_multiply(bench->arena, huge, number(bench, 0)).too_large);

    Polynomial squared = bench->x;
    for (size_t i = 0; i < 200; i++) squared = polynomial_multiply(bench->arena, squared, squared);
    assert_true(squared.too_large);
}

static size_t bytes_for_every_step(Bench *bench, int64_t steps) {
    Arena scratch = {0};
    Expander expander = {.arena = &scratch};
    const Term *it = bench->terms[0];
    bool right = true;
    for (int64_t step = 1; step <= steps; step++) {
        it = term_shift(&bench->graph, term_binary(&bench->graph, TERM_ADD, it, bench->terms[1]), 2);
        const Polynomial now = expander_expand(&expander, it);
        right = right && now.count == 3 && value_is(polynomial_constant_part(now), 2 * step);
    }
    const size_t bytes = scratch.bytes;
    right = right && polynomial_equal(polynomial_of_term(&scratch, it), expander_expand(&expander, it));
    arena_free(&scratch);
    assert_true(right);
    return bytes;
}

static void every_step_of_a_chain_costs_the_same(void **state) {
    Bench *bench = bench_of(state);
    assert_true(bytes_for_every_step(bench, 10000) < 20 * bytes_for_every_step(bench, 1000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(expansions_have_the_value_of_their_terms),
        ARENA_TEST(equal_polynomials_are_stored_alike),
        ARENA_TEST(division_and_roots_undo_products),
        ARENA_TEST(content_leaves_whole_coefficients),
        ARENA_TEST(only_a_quotient_cancels_a_divisor),
        ARENA_TEST(a_huge_power_is_too_large_after_little_work),
        ARENA_TEST(every_step_of_a_chain_costs_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
