#include "base/array.h"
#include "base/fuel.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "support/support.h"

#include <string.h>

static void a_release_keeps_what_came_before_the_mark(void **state) {
    Arena *arena = *state;
    const char *kept = arena_string(arena, "kept", 4);
    const ArenaMark mark = arena_mark(arena);
    for (size_t round = 0; round < 3; round++) {
        for (size_t size = 1; size < 4000000; size *= 3) memset(arena_reserve(arena, size, 1), 'x', size);
        arena_release(arena, mark);
        assert_int_equal(arena->bytes, mark.bytes);
    }
    assert_string_equal(kept, "kept");
    assert_int_equal(*ARENA_NEW(arena, size_t), 0);
}

static void an_index_finds_every_entry_of_one_hash(void **state) {
    HashIndex index = {0};
    for (size_t entry = 0; entry < 1000; entry++) hash_insert(*state, &index, entry % 10, entry);
    size_t sum = 0;
    for (HashProbe probe = hash_probe(3); hash_next(&index, &probe);) sum += probe.entry;
    assert_int_equal(sum, 100 * 3 + 10 * (99 * 100 / 2));
    HashProbe absent = hash_probe(10);
    assert_false(hash_next(&index, &absent));
}

static void counts_and_lists_read_as_english(void **state) {
    assert_string_equal(format_count(*state, 999), "999");
    assert_string_equal(format_count(*state, 8001000), "8,001,000");
    Buffer list = {.arena = *state};
    for (size_t i = 0; i < 3; i++) {
        buffer_add_separator(&list, i, 3);
        buffer_format(&list, "%zu", i);
    }
    assert_string_equal(buffer_string(&list), "0, 1 and 2");
}

static void a_name_has_one_spelling(void **state) {
    const char *decomposed = "GRO\xCC\x88ßE";
    assert_string_equal(unicode_lower(*state, decomposed, strlen(decomposed)), "größe");
    assert_string_equal(unicode_lower(*state, "ΣΟΦΟΣ", strlen("ΣΟΦΟΣ")), "σοφος");
    assert_int_equal(unicode_width("a数ö"), 4);
}

static void only_a_short_pile_of_marks_is_sorted(void **state) {
    Buffer pile = {.arena = *state};
    buffer_add(&pile, "x");
    buffer_repeat(&pile, "\u0301\u0316", 15);
    assert_memory_equal(unicode_composed(*state, pile.bytes), "x\u0316\u0316", 5);
    buffer_add(&pile, "\u0301");
    assert_string_equal(unicode_composed(*state, pile.bytes), pile.bytes);
}

static void control_characters_are_made_harmless(void **state) {
    const char text[] = "a\x1B[2J\t\xFF\xC2\x9B\n";
    Buffer out = {.arena = *state};
    unicode_add_printable(&out, text, sizeof text - 1);
    assert_string_equal(buffer_string(&out), "a\uFFFD[2J \uFFFD\uFFFD\n");
}

static void a_share_of_fuel_never_outlasts_it(void **state) {
    const Fuel over = fuel_for_timeout(UNLIMITED_FUEL, -1);
    const Fuel half = fuel_share(UNLIMITED_FUEL, 0.5), longer = fuel_for_timeout(&over, 1000);
    assert_false(fuel_is_out(&half));
    assert_true(fuel_is_out(&longer));
    const Fuel cancelled = fuel_share(support_cancelled_fuel(*state), 0.5);
    assert_true(fuel_is_out(&cancelled));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_release_keeps_what_came_before_the_mark),
        ARENA_TEST(an_index_finds_every_entry_of_one_hash),
        ARENA_TEST(counts_and_lists_read_as_english),
        ARENA_TEST(a_name_has_one_spelling),
        ARENA_TEST(only_a_short_pile_of_marks_is_sorted),
        ARENA_TEST(control_characters_are_made_harmless),
        ARENA_TEST(a_share_of_fuel_never_outlasts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
