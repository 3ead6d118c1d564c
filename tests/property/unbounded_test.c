/* Random tricks on the digits of a bounded number. What is proved with the bounds dropped must hold for every
 * spectator within them. */
#include "decide/strategy.h"
#include "property/generator.h"
#include "property/ground_truth.h"
#include "property/trials.h"
#include "support/support.h"

#include <string.h>

enum { TRIALS = 120 };

/* The script with an upper end on its first choice, which is `think x` or `think x in LOW..`. */
static const char *bounded(Arena *arena, const char *script, Random *random) {
    const int opening = (int)strcspn(script, ";");
    const char *low = script[opening - 1] == 'x' ? " in 1.." : "";
    const unsigned high = (strstr(script, "in 1000..") ? 1100 : 200) + (unsigned)random_below(random, 40);
    return format_string(arena, "%.*s%s%u%s", opening, script, low, high, script + opening);
}

static const char *holds_within_the_bounds(Arena *arena, Random *random, void *context) {
    const char *text = bounded(arena, generate_script(arena, random, DOMAINS_DIGITS), random);
    const Program *program = support_compile(arena, text);
    const GroundTruth truth = ground_truth_of(arena, program, random);
    if (!truth.finished.count) return NULL;
    /* It is not shown the faults, so that it tries every script. */
    Analysis *analysis = analysis_of(arena, program, 1);
    ARRAY_PUSH(arena, &analysis->sample.smallest, truth.finished.items[0]);
    analysis->crowd_size = SIZE_LARGE;
    const Question questions[] = {
        {.kind = QUESTION_ALL_FINISH},
        {QUESTION_RULE_HOLDS, 0, program->rules.count ? program->rules.items[0] : NULL}};
    const Spectator *witnesses[] = {truth.stuck, truth.misled};
    for (size_t i = 0; i < 1 + (size_t)(program->rules.count == 1); i++) {
        const Fuel fuel = fuel_part(UNLIMITED_FUEL, WORK_OF_MILLISECONDS(20));
        if (by_dropping_bounds(analysis, questions[i], &fuel).answer != ANSWER_HOLDS) continue;
        ++*(uint64_t *)context;
        if (witnesses[i])
            return format_string(arena, "it overlooks %s\n%s",
                                 spectator_choices_string(arena, program, witnesses[i]), text);
    }
    return NULL;
}

static void dropping_bounds_proves_nothing_false(void **state) {
    (void)state;
    uint64_t proofs = 0;
    assert_int_equal(run_trials(TRIALS, holds_within_the_bounds, &proofs), 0);
    print_message("%lu proofs\n", (unsigned long)proofs);
    assert_true(proofs >= trial_count(TRIALS) / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(dropping_bounds_proves_nothing_false)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
