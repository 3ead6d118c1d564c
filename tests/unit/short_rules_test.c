/* With the `as` part cut off, a trick gets a rule as short as the one that was cut: within a quarter, or 2.
 */
#include "base/random.h"
#include "derive/derive.h"
#include "support/support.h"
#include "syntax/expr.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SCRIPT = 4096, TRICKS_OF_A_KIND = 12 };

static const char *without_rules(Arena *arena, const char *script) {
    const char *reveal = strstr(script, "reveal ");
    assert_non_null(reveal);
    const char *rules = strstr(reveal, " as ");
    assert_non_null(rules);
    return arena_string(arena, script, (size_t)(rules - script));
}

static bool gets_short_rule(const char *script) {
    Arena arena = {0};
    const Exprs written = support_compile(&arena, script)->rules;
    const Program *program = support_compile(&arena, without_rules(&arena, script));
    const Verdict verdict =
        derive(&arena, program, (DeriveOptions){.need = NEED_BEST_RULE, .jobs = 1}, UNLIMITED_FUEL);
    size_t ours = 0;
    size_t theirs = 0;
    for (size_t i = 0; verdict.kind == VERDICT_WORKS && i < written.count; i++) {
        ours += expr_size(verdict.rules[i]);
        theirs += expr_size(written.items[i]);
    }
    const bool is_short = ours > 0 && ours <= theirs + (theirs < 8 ? 2 : theirs / 4);
    if (!is_short)
        print_error("%s\n%s, size %zu against %zu\n", script, verdict_kind_name(verdict.kind), ours, theirs);
    arena_free(&arena);
    return is_short;
}

static void the_scripts_get_short_rules(void **state) {
    (void)state;
    glob_t scripts;
    assert_int_equal(glob("tests/scripts/rules/*.trick", 0, NULL, &scripts), 0);
    size_t long_ones = 0;
    for (size_t i = 0; i < scripts.gl_pathc; i++) {
        char text[LONGEST_SCRIPT] = {0};
        FILE *file = fopen(scripts.gl_pathv[i], "r");
        assert_non_null(file);
        assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
        assert_int_equal(fclose(file), 0);
        long_ones += !gets_short_rule(text);
    }
    globfree(&scripts);
    assert_int_equal(long_ones, 0);
}

static int between(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint64_t)high - (uint64_t)low + 1);
}

static void figures_in_any_radix_get_short_rules(void **state) {
    Random random = {1};
    for (size_t i = 0; i < TRICKS_OF_A_KIND; i++) {
        const int m = between(&random, 3, 40);
        const int n = between(&random, 3, 40);
        const int k = between(&random, 1, 999);
        assert_true(gets_short_rule(
            format_string(*state,
                          "think a; choose b in 0..%d; choose c in 0..%d; multiply by %d; add b; multiply by "
                          "%d; add c + %d; ask r\n"
                          "reveal a, b, c as (r - %d) div %d, (r - %d) div %d mod %d, (r - %d) mod %d",
                          m - 1, n - 1, m, n, k, k, m * n, k, n, m, k, n)));
    }
}

static void remainders_by_neighbours_get_short_rules(void **state) {
    Random random = {2};
    for (size_t i = 0; i < TRICKS_OF_A_KIND; i++) {
        const int n = between(&random, 3, 200);
        assert_true(gets_short_rule(format_string(
            *state, "think x in 0..%d; ask a = x mod %d; ask b = x mod %d; reveal x as (%da + %db) mod %d",
            n * (n + 1) - 1, n, n + 1, n + 1, n * n, n * (n + 1))));
    }
}

static void fractions_rounded_down_get_short_rules(void **state) {
    Random random = {3};
    for (size_t i = 0; i < TRICKS_OF_A_KIND; i++) {
        const int d = between(&random, 2, 30);
        const int m = between(&random, d + 1, 300);
        const int k = between(&random, d, 99);
        assert_true(gets_short_rule(format_string(
            *state,
            "think x; multiply by %d; add %d; divide by %d; round down; ask r; reveal x as (%dr - %d) div %d",
            m, k, d, d, k - d + 1, m)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scripts_get_short_rules),
        ARENA_TEST(figures_in_any_radix_get_short_rules),
        ARENA_TEST(remainders_by_neighbours_get_short_rules),
        ARENA_TEST(fractions_rounded_down_get_short_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
