/* What is decided with some fuel depends neither on the machine's load nor on the number of threads. */
#include "derive/derive.h"
#include "support/support.h"
#include "syntax/expr.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

/* As if other programs kept taking the processor. */
static bool stall(void *context) {
    if (atomic_fetch_add((atomic_uint *)context, 1) % 1024 == 0)
        (void)nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    return false;
}

static const char *findings(Arena *arena, const char *script, unsigned jobs, Supervisor supervisor) {
    Meter meter = meter_start(supervisor);
    const Fuel unlimited = fuel_unlimited(&meter), fuel = fuel_part(&unlimited, WORK_OF_MILLISECONDS(150));
    const DeriveOptions options = {.need = NEED_BEST_RULE, .jobs = jobs};
    Verdict verdict = derive(arena, support_compile(arena, script), options, &fuel);
    Buffer out = {.arena = arena};
    buffer_format(&out, "%s %s, methods %u, %" PRIu64 " tested, %" PRIu64 " burnt",
                  verdict_kind_name(verdict.kind), reason_name(verdict.reason), verdict.methods,
                  verdict.tested, meter.burnt);
    for (size_t i = 0; i < COUNT_OF(verdict.witnesses) && verdict.witnesses[i]; i++)
        buffer_format(&out, "; %s", spectator_choices_string(arena, verdict.program, verdict.witnesses[i]));
    if (verdict.rules) buffer_format(&out, "; %s", expr_string(arena, verdict.rules[0]));
    return buffer_string(&out);
}

static void load_and_threads_change_nothing(void **state) {
    static const struct {
        const char *script, *opening;
    } rows[] = {
        {"think x; while it > 1 { if it is odd { triple; add 1 } else { halve } }; reveal it as 1",
         "undecided"},
        {"think x in 1..10^9; while it > 1 { if it is odd { triple; add 1 } else { halve } }; reveal it as 1",
         "undecided"},
        {"think x, y, z in 1..10^6; require gcd(x^2, y * z + 1) > 1; reveal (x * y + z^3) mod 1000003 != "
         "77777 or gcd(x, z) < 5000 as yes",
         "undecided"},
        {"think x in 1..6000; let n = 0; while it > 1 { halve; round down; let n = n + 1 }; reveal 2^n <= x "
         "as yes",
         "works"},
        {"think x, y in 1..600; reveal gcd(x, y) * lcm(x, y) != 599 * 593 as yes", "fails ambiguous"},
        {"think x; repeat 3 { triple; ask o[] = it is odd; halve; round up }; ask n = it div 27; reveal x",
         "works"},
        {"think x in 1..9000; while it > 1 { halve; round down }; take 9^(if x > 7000 then 10^9 else 1); "
         "reveal it as 9",
         "error"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        atomic_uint calls = 0;
        const char *quiet = findings(*state, rows[i].script, 2, (Supervisor){0});
        if (strncmp(quiet, rows[i].opening, strlen(rows[i].opening)) != 0)
            fail_msg("%s: %s", rows[i].script, quiet);
        assert_string_equal(
            findings(*state, rows[i].script, 2, (Supervisor){.is_cancelled = stall, .context = &calls}),
            quiet);
        assert_string_equal(findings(*state, rows[i].script, 1, (Supervisor){0}), quiet);
    }
}

static void a_part_burns_from_the_whole(void **state) {
    (void)state;
    const Fuel whole = fuel_part(UNLIMITED_FUEL, 1000), part = fuel_part(&whole, 300);
    fuel_burn(&part, 299);
    assert_false(fuel_is_out(&part));
    fuel_burn(&part, 1);
    assert_true(fuel_is_out(&part));
    assert_int_equal(fuel_left(&whole), 700);
    const Fuel half = fuel_share(&whole, 0.5), too_much = fuel_part(&whole, ENDLESS_WORK);
    assert_int_equal(fuel_left(&half), 350);
    assert_int_equal(fuel_left(&too_much), 700);
}

static void a_run_keeps_within_the_stack_that_it_is_given(void **state) {
    const Program *program = support_compile(
        *state, "define f(n) = if n = 0 then 0 else 1 + (1 + f(n - 1)); think x in 1..1; reveal f(900x)");
    Meter meter = meter_start((Supervisor){.stack_bytes = (size_t)256 * 1024});
    const Fuel cramped = fuel_unlimited(&meter);
    const Picks picks = {&(Pick){.slot = program->choices.items[0], .value = value_small(1)}, 1, 1};
    assert_int_equal(spectator_replay(*state, program, &picks, &cramped).fault, FAULT_STACK);
    assert_true(value_is(spectator_replay(*state, program, &picks, UNLIMITED_FUEL).targets[0], 1800));
}

/* Looking for an option takes a little more stack than making the choice. */
static void no_option_is_imagined_where_the_stack_ends(void **state) {
    const Program *program = support_compile(
        *state, "think x in 1..2; choose y in 1..2 where (x + 0) * 1 = 1; ask r = x; reveal x as r");
    for (size_t room = 0; room < (size_t)32 * 1024; room += 16) {
        Meter meter = meter_start((Supervisor){0});
        meter.stack_end = (uintptr_t)__builtin_frame_address(0) - room;
        const Fuel cramped = fuel_unlimited(&meter);
        Arena arena = {0};
        const VerdictKind kind =
            derive(&arena, program, (DeriveOptions){.need = NEED_VERDICT}, &cramped).kind;
        arena_free(&arena);
        assert_int_not_equal(kind, VERDICT_WORKS);
    }
}

/* A second walk skips those whom the first one met, and so must meet them in the same way. */
static void nobody_is_skipped_where_the_stack_ends(void **state) {
    const Program *program = support_compile(
        *state, "think x in 1..4; repeat 1 { add (x + 0) * 1; choose y[] in 1..4 }; reveal x");
    for (size_t room = 0; room < (size_t)8 * 1024; room += 16) {
        Meter meter = meter_start((Supervisor){0});
        meter.stack_end = (uintptr_t)__builtin_frame_address(0) - room;
        const Fuel cramped = fuel_unlimited(&meter);
        Sample sample = sample_of(*state, program);
        sample_walk(&sample, 8, SIZE_MAX, UNLIMITED_FUEL);
        sample_walk(&sample, UINT64_MAX, SIZE_MAX, &cramped);
        if (sample.is_complete) assert_int_equal(sample.population, 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(load_and_threads_change_nothing),
        cmocka_unit_test(a_part_burns_from_the_whole),
        ARENA_TEST(a_run_keeps_within_the_stack_that_it_is_given),
        ARENA_TEST(no_option_is_imagined_where_the_stack_ends),
        ARENA_TEST(nobody_is_skipped_where_the_stack_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
