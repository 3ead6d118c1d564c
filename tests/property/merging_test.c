/* Random scripts that choose again and again. Whatever befalls anybody must befall someone whom the merging
 * walk visits. */
#include "property/template.h"
#include "property/trials.h"
#include "run/merging_walk.h"
#include "run/packed_map.h"
#include "support/support.h"

enum { TRIALS = 300, MOST_STATEMENTS = 4 };

static const MergingBounds UNBOUNDED = {UINT64_MAX, UINT64_MAX};

static const char OPENING[] = "let a = 0; let b = 1; think x in 0..2; choose s[] in 0..1\n"
                              "define peek(n) = n + b\n"
                              "define total(n) = n + sum(s)\n"
                              "to stir (n) { choose s[] in 0..2; let it = (it + n * last(s)) mod 3 }\n"
                              "to shade { let a = a + 1; choose s[] in 0..1; take (a + last(s)) mod 2 }\n";

/* Each reads or hides a value in its own way. */
static const char *const STATEMENTS[] = {
    "choose s[] in 0..2; take (it + last(s)) mod 3",
    "think s[] in 0..1",
    "choose s[] in 0..2 where last(s) != @v mod 3",
    "choose s[] in 0..@v mod 3 where last(s) > 0",
    "choose s[] in [@v mod 2, 2]; let b = last(s)",
    "choose s[] in 0..1; let a = (@v + last(s)) mod 2",
    "let a = @v mod 2",
    "let b = last(s)",
    "take peek(@v) mod 3",
    "take total(it) mod 2",
    "take length(s) mod 2",
    "take s[1]",
    "stir @v mod 3",
    "shade",
    "ask told[] = @v mod 2",
    "require @v != 2",
    "ensure @v + @v < 4",
    "if @v = 1 { let a = 2 }",
    "if @v = 1 { let b = 2 } else { let b = 0 }",
    "if @v = 1 { choose s[] in 0..1 }",
    "repeat @v mod 3 { take (it + a) mod 3; choose s[] in 0..1; let a = last(s) }",
    "repeat @v mod 2 { let b = 0 }",
    "for i in [@v, @v] { choose s[] in 0..1; take (it + i * last(s)) mod 3 }",
    "for b in 1..@v mod 3 { stir 1 }",
    "while a < 2 { choose s[] in 1..2; take (it + b) mod 3; let a = a + last(s) }",
};
static const char *const ENDINGS[] = {"ask r = @v; reveal @v", "reveal it",
                                      "given g in 0..1; choose y in 0..1; reveal @v + y as g",
                                      "choose y in 0..1; ask r = y; reveal last(s)"};

static const char *forgetful_script(Arena *arena, Random *random) {
    static const char *const names[] = {"it", "it", "a", "b", "x"};
    Vocabulary vocabulary = {.arena = arena, .random = random};
    for (size_t i = 0; i < COUNT_OF(names); i++) ARRAY_PUSH(arena, &vocabulary.numbers, names[i]);
    Buffer out = {.arena = arena};
    buffer_add(&out, OPENING);
    for (uint64_t left = 2 + random_below(random, MOST_STATEMENTS); left > 0; left--)
        buffer_format(&out, "%s\n", template_expand(&vocabulary, PICK(random, STATEMENTS), 0));
    buffer_add(&out, template_expand(&vocabulary, PICK(random, ENDINGS), 0));
    return buffer_string(&out);
}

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
    return check_script(arena, forgetful_script(arena, random), context);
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
