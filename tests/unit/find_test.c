/* The search for a rule, against a judge who says what each test tells it to. */
#include "rules/find.h"
#include "support/support.h"
#include "syntax/expr.h"

enum { MOST_ASKED = 8 };

/* A script with one choice, x, and a judge who knows the spectators from 1 to `everyone`. */
typedef struct Court {
    Arena *arena;
    Evidence evidence;
    int64_t everyone, next;
    Ruling verdict; /* for a rule that nobody breaks */
    const char *asked[MOST_ASKED];
    size_t asked_count, gatherings;
    const Fuel *fuel;
    Work work_of_a_ruling;
} Court;

static const Spectator *spectator_of(const Court *court, int64_t x) {
    const Program *program = court->evidence.program;
    Value *choices = ARENA_ARRAY(court->arena, Value, program->names.count);
    choices[program->choices.items[0]] = value_small(x);
    const Spectator spectator = spectator_with_choices(court->arena, program, choices, UNLIMITED_FUEL);
    assert_int_equal(spectator.outcome, OUTCOME_FINISHED);
    return spectator_copy(court->arena, program, &spectator);
}

static void admit(Court *court, size_t wanted) {
    while (court->evidence.spectators.count < wanted && court->next <= court->everyone)
        ARRAY_PUSH(court->arena, &court->evidence.spectators, spectator_of(court, court->next++));
}

static bool gather(void *context, size_t wanted) {
    Court *court = context;
    const size_t before = court->evidence.spectators.count;
    court->gatherings++;
    admit(court, wanted);
    court->evidence.complete = court->next > court->everyone;
    return court->evidence.spectators.count > before;
}

static Ruling judge(void *context, size_t target, const Expr *rule) {
    Court *court = context;
    assert_in_range(court->asked_count, 0, MOST_ASKED - 1);
    fuel_burn(court->fuel, court->work_of_a_ruling);
    court->asked[court->asked_count++] = expr_string(court->arena, rule);
    for (int64_t x = 1; x <= court->everyone; x++) {
        const Spectator *spectator = spectator_of(court, x);
        const Value value =
            evaluate(court->arena, court->evidence.program, rule, spectator->names, UNLIMITED_FUEL);
        if (value_equal(value, spectator->targets[target])) continue;
        assert_true(x >= court->next); /* the rule fits all the evidence */
        ARRAY_PUSH(court->arena, &court->evidence.spectators, spectator);
        return RULING_BROKEN;
    }
    return court->verdict;
}

static Court court_for(void **state, const char *script, int64_t everyone) {
    Court court = {.arena = *state, .everyone = everyone, .next = 1, .verdict = RULING_HOLDS};
    court.evidence.program = support_compile(court.arena, script);
    admit(&court, 30);
    return court;
}

static const char *found(Court *court, Effort effort, const Fuel *fuel) {
    court->fuel = fuel;
    const Expr *rule =
        find_rule(court->arena, &court->evidence, 0, effort, &(Judge){judge, gather, court}, fuel);
    return rule ? expr_string(court->arena, rule) : "none";
}

static void a_linear_trick_needs_no_more_evidence(void **state) {
    Court court = court_for(state, "think x; triple; add 1; triple; add x; ask r; reveal x", 200);
    assert_string_equal(found(&court, EFFORT_QUICK, UNLIMITED_FUEL), "(r - 3)/10");
    assert_int_equal(court.gatherings, 0);
    assert_int_equal(court.asked_count, 1);
}

static void a_quick_search_leaves_what_a_full_one_may_better(void **state) {
    Court court = court_for(
        state, "think x; ask a = x mod 2; ask n = 9x div 4 div 9; ask b = x div 2 mod 2 != a; reveal x", 200);
    assert_string_equal(found(&court, EFFORT_QUICK, UNLIMITED_FUEL), "none");
    assert_int_equal(court.asked_count, 0);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "4n + (2b - a) mod 4");
}

static void a_spectator_who_breaks_a_rule_gets_a_case(void **state) {
    Court court = court_for(state, "think x; ask r = if x = 900 then 0 else x; reveal x", 1000);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "if r = 0 then 900 else r");
    assert_string_equal(court.asked[0], "r");
}

static void an_unproved_rule_is_followed_by_a_few_of_other_forms(void **state) {
    Court court = court_for(state, "think x; ask r = 10x + 3; reveal x", 200);
    court.verdict = RULING_UNKNOWN;
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "none");
    assert_in_range(court.asked_count, 2, 3);
    assert_string_equal(court.asked[0], "(r - 3)/10");
    assert_string_equal(court.asked[1], "r div 10");
}

static void the_search_ends_when_the_judge_needs_no_rule(void **state) {
    Court court = court_for(state, "think x; ask r = 10x + 3; reveal x", 200);
    court.verdict = RULING_STOP;
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "none");
    assert_int_equal(court.asked_count, 1);
}

static void nothing_is_asked_once_the_time_is_up(void **state) {
    Court court = court_for(state, "think x; ask r = 10x + 3; reveal x", 200);
    assert_string_equal(found(&court, EFFORT_FULL, support_cancelled_fuel(*state)), "none");
    assert_int_equal(court.asked_count, 0);
}

static void the_search_burns_its_fuel_and_stops_when_that_is_out(void **state) {
    static const char SCRIPT[] = "think x; ask r = x^3 * 7919 mod 1009 + 1009x; reveal x^2 mod 97";
    Meter meter = meter_start((Supervisor){0});
    const Fuel all = fuel_unlimited(&meter);
    const Work most = WORK_OF_MILLISECONDS(2);
    const Fuel part = fuel_part(&all, most);
    Court court = court_for(state, SCRIPT, 200);
    assert_string_equal(found(&court, EFFORT_FULL, &part), "none");
    assert_in_range(meter.burnt, most, 2 * most);
}

static void the_judges_work_is_not_taken_from_the_search(void **state) {
    Court court = court_for(state, "think x; ask r = if x = 900 then 0 else x; reveal x", 1000);
    court.work_of_a_ruling = WORK_OF_MILLISECONDS(60000);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "if r = 0 then 900 else r");
    assert_string_equal(court.asked[0], "r");
}

static void a_known_target_is_tried_once_a_guess_is_left_unproved(void **state) {
    Court court = court_for(state, "think x; ask x; reveal (x + 1)^2 - x^2", 200);
    court.verdict = RULING_UNKNOWN;
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "none");
    assert_string_equal(court.asked[0], "2x + 1");
    assert_string_equal(court.asked[1], "(x + 1)^2 - x^2");
}

static void the_authors_rule_is_not_read(void **state) {
    Court court = court_for(state, "think x; ask r = 7x; reveal x as (r + 5 - 5)/7", 200);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "r/7");
}

static void weights_past_a_machine_word_are_exact(void **state) {
    Court court = court_for(state, "think x; ask r = (3^50 * x + 1)/7; reveal x", 100);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "(7r - 1)/717897987691852588770249");
}

static void a_table_has_only_the_answers_that_it_needs(void **state) {
    Court court = court_for(state, "think x; ask a = x mod 2; ask r = [8, 1, 40, 17, 3, 29][x]; reveal x", 6);
    assert_string_equal(found(&court, EFFORT_FULL, UNLIMITED_FUEL), "position(r, [8, 1, 40, 17, 3, 29])");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_linear_trick_needs_no_more_evidence),
        ARENA_TEST(a_quick_search_leaves_what_a_full_one_may_better),
        ARENA_TEST(a_spectator_who_breaks_a_rule_gets_a_case),
        ARENA_TEST(an_unproved_rule_is_followed_by_a_few_of_other_forms),
        ARENA_TEST(the_search_ends_when_the_judge_needs_no_rule),
        ARENA_TEST(nothing_is_asked_once_the_time_is_up),
        ARENA_TEST(the_search_burns_its_fuel_and_stops_when_that_is_out),
        ARENA_TEST(the_judges_work_is_not_taken_from_the_search),
        ARENA_TEST(a_known_target_is_tried_once_a_guess_is_left_unproved),
        ARENA_TEST(the_authors_rule_is_not_read),
        ARENA_TEST(weights_past_a_machine_word_are_exact),
        ARENA_TEST(a_table_has_only_the_answers_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
