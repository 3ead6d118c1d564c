#include "base/limits.h"
#include "crowd/crowd.h"
#include "support/support.h"

/* Three quarters of the limit hold the answers, and each spectator here tells about 10,000 bytes. */
enum { SPECTATORS_THAT_FIT = LIMIT_LOOK_ALIKE_BYTES / 4 * 3 / 10000 };

static CrowdEnd search_among(Arena *arena, int spectators) {
    const char *script =
        format_string(arena, "think x in 1..%d; ask r = [x, \"%09980d\"]; reveal x", spectators, 0);
    const Crowd crowd = {.program = support_compile(arena, script), .fuel = UNLIMITED_FUEL, .jobs = 1};
    const Spectator *found[2] = {0};
    return crowd_find_look_alikes(arena, &crowd, found);
}

static void the_search_proves_nothing_past_its_memory(void **state) {
    assert_int_equal(search_among(*state, SPECTATORS_THAT_FIT - 50), CROWD_COMPLETE);
    assert_int_equal(search_among(*state, SPECTATORS_THAT_FIT + 50), CROWD_OUT_OF_ROOM);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(the_search_proves_nothing_past_its_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
