/* How sums are written, and what rules cost. */
#include "rules/builders.h"
#include "support/support.h"
#include "syntax/cost.h"
#include "syntax/expr.h"
#include "syntax/linear.h"

static Expr *rule(void **state, const char *text) {
    return support_expression(*state, support_compile(*state, "given a, b, c, r; reveal a"), text);
}

static void sums_are_written_in_few_operations(void **state) {
    const char *const cases[][2] = {
        {"r/10 - 3/10", "(r - 3)/10"},
        {"0 - a + b + 1 + 2", "b - a + 3"},
        {"3a - 3b + c", "3(a - b) + c"},
        {"a/2 + b/2 - c/2", "(a + b - c)/2"},
        {"5r/9 - 160/9", "5(r - 32)/9"},
        {"r + r - a + a", "2r"},
        {"(365a + 506 - 20) mod 7", "(a + 3) mod 7"},
        {"(a div 4 + 1 + 1) * b", "(a div 4 + 2) * b"},
        {"(r - 7)/2", "(r - 7)/2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(expr_string(*state, linear_tidy(*state, rule(state, cases[i][0]))), cases[i][1]);
}

static void any_expression_reads_as_a_linear_form(void **state) {
    const char *const cases[][2] = {
        {"3(a - b + 2)", "3a - 3b + 6"}, {"(2 + 3) * (a * 2 - (a - 1))", "5a + 5"},
        {"-(r - 40)/2", "20 - r/2"},     {"a * b + 2(a * b) - a mod 3", "3a * b - a mod 3"},
        {"6/a + r - r", "6/a"},          {"a - a", "0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const LinearForm form = linear_read(*state, rule(state, cases[i][0]));
        assert_string_equal(expr_string(*state, linear_write_terms(*state, form)), cases[i][1]);
    }
    assert_null(linear_write(*state, linear_read(*state, rule(state, "a/(2 - 2)"))));
}

static void easier_rules_cost_less(void **state) {
    const char *const cases[][2] = {
        {"r/10", "r div 10"},
        {"r div 100", "r div 99"},
        {"(a + b + 6) mod 7 + 1", "7 - (-a - b) mod 7"},
        {"if a = 3 then 6 else 7", "7 - (a = 3)"},
        {"r div (a - 1)", "r div (1 - a)"},
        {"(r + a) mod b", "100 mod r"},
        {"2r - 2^a", "r - 2^a mod r"},
        {"if odd(r) then r else 1", "r^(r mod 2)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(expr_cost(rule(state, cases[i][0])) < expr_cost(rule(state, cases[i][1])));
}

static void the_roundest_number_is_picked(void **state) {
    (void)state;
    assert_int_equal(roundest_between(-3, 8), 0);
    assert_int_equal(roundest_between(243, 257), 250);
    assert_int_equal(roundest_between(95, 130), 100);
    assert_int_equal(roundest_between(-17, -12), -12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sums_are_written_in_few_operations),
        ARENA_TEST(any_expression_reads_as_a_linear_form),
        ARENA_TEST(easier_rules_cost_less),
        cmocka_unit_test(the_roundest_number_is_picked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
