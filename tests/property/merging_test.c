/* Random scripts that choose again and again. Whatever befalls anybody must befall someone whom the merging
 * walk visits. */
#include "property/generator.h"
#include "property/trials.h"
#include "run/merging_walk.h"
#include "run/packed_map.h"
#include "support/support.h"

enum { TRIALS = 300 };

static const MergingBounds UNBOUNDED = {UINT64_MAX, UINT64_MAX};

/* The different things that befell those who were visited. */
typedef struct Fates {
    Arena *arena;
    const Program *program;
    PackedMap seen;
    size_t visits;
} Fates;

static bool note_fate(void *context, const Spectator *spectator) {
    Fates *fates = context;
    const Program *program = fates->program;
    if (spectator->outcome == OUTCOME_EXCLUDED) return true;
    fates->visits++;
    Values fate = {0};
    ARRAY_PUSH(fates->arena, &fate, value_small(spectator->fault));
    for (size_t i = 0; spectator->targets && i < program->known.count; i++)
        ARRAY_PUSH(fates->arena, &fate, spectator->names[program->known.items[i]]);
    for (size_t i = 0; spectator->targets && i < program->targets.count; i++)
        ARRAY_PUSH(fates->arena, &fate, spectator->targets[i]);
    return packed_map_insert(&fates->seen, fates->arena, &fate, &(Values){0}, UNLIMITED_FUEL) !=
           INSERTION_NO_ROOM;
}

static const char *check_script(Arena *arena, const char *script, uint64_t *shortened) {
    Fates fates = {.arena = arena, .program = support_compile(arena, script)};
    const char *failure = NULL;
    if (walk_merging(fates.program, UNBOUNDED, UNLIMITED_FUEL, note_fate, &fates) == WALK_COMPLETE) {
        const Fates merged = fates;
        fates.visits = 0;
        assert_int_equal(walk_everyone(fates.program, UNLIMITED_FUEL, note_fate, &fates), WALK_COMPLETE);
        if (fates.seen.count != merged.seen.count)
            failure = format_string(arena, "a fate is missed:\n%s", script);
        *shortened += merged.visits < fates.visits;
    }
    packed_map_free(&fates.seen);
    return failure;
}

static const char *no_fate_is_missed(Arena *arena, Random *random, void *context) {
    return check_script(arena, generate_script(arena, random, DOMAINS_FORGETFUL), context);
}

static void random_scripts(void **state) {
    (void)state;
    uint64_t shortened = 0;
    assert_int_equal(run_trials(TRIALS, no_fate_is_missed, &shortened), 0);
    assert_true(shortened >= trial_count(TRIALS) / 3);
}

/* In each, one thing alone tells two states apart. */
static void hiding_places(void **state) {
    static const char *const SCRIPTS[] = {
        "to keep (n) { choose s[] in 0..1; take n }; think x in 0..3; keep x mod 2; reveal it",
        "think x in 0..3; let a = x mod 2; take 0; let b = 0; repeat 2 { let b = a * it; take 1; choose s[] "
        "in 0..1 }\n"
        "reveal b",
        "think x in 0..3; let a = x mod 2; to shade { let a = a + 1; take a }; choose y in 0..1; shade; "
        "reveal it",
        "think x in 0..3; take 0; repeat x mod 2 + 1 { choose s[] in 0..1; add 1 }; choose y in 0..1; reveal "
        "it",
    };
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        uint64_t shortened = 0;
        const char *failure = check_script(*state, SCRIPTS[i], &shortened);
        if (failure || !shortened) fail_msg("%s", failure ? failure : SCRIPTS[i]);
    }
}

static bool goes_on_within_limits(void *context, const Spectator *spectator) {
    (void)context;
    return !spectator_met_limit(spectator);
}

static WalkEnd end_of(Arena *arena, const char *script, uint64_t most_runs) {
    return walk_merging(support_compile(arena, script), (MergingBounds){UINT64_MAX, most_runs},
                        UNLIMITED_FUEL, goes_on_within_limits, NULL);
}

static void one_who_chooses_for_ever_is_not_merged_away(void **state) {
    assert_int_equal(
        end_of(*state, "take 1; while it = 1 { choose s[] in [1, 0]; take last(s) }; reveal it", UINT64_MAX),
        WALK_STOPPED);
}

static void gives_up_where_nothing_is_gained(void **state) {
    static const char FORGETS[] = "think x in 1..100; take x mod 2; choose y in 1..3; reveal it + y";
    assert_int_equal(end_of(*state, FORGETS, 200), WALK_COMPLETE);
    assert_int_equal(end_of(*state, FORGETS, 101), WALK_GAVE_UP);
    assert_int_equal(end_of(*state, FORGETS, 99), WALK_GAVE_UP);
    assert_int_equal(end_of(*state, "think x in 1..9; choose y in 1..3; reveal x + y", 200), WALK_GAVE_UP);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_scripts), ARENA_TEST(hiding_places),
                                       ARENA_TEST(one_who_chooses_for_ever_is_not_merged_away),
                                       ARENA_TEST(gives_up_where_nothing_is_gained)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
