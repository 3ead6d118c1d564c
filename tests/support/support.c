#include "support/support.h"

#include "bachet.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void bachet_out_of_memory(void) {
    (void)fputs("out of memory\n", stderr);
    abort();
}

int support_open_arena(void **state) {
    *state = memory_allocate(1, sizeof(Arena));
    return 0;
}

int support_close_arena(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

const Fuel *support_fuel(Arena *arena, double seconds) {
    Fuel *fuel = ARENA_NEW(arena, Fuel);
    *fuel = fuel_unlimited(arena_copy(arena, UNLIMITED_FUEL->meter, 1, sizeof(Meter)));
    if (seconds > 0) *fuel = fuel_for_timeout(fuel, seconds);
    return fuel;
}

static bool always(void *context) {
    (void)context;
    return true;
}

const Fuel *support_cancelled_fuel(Arena *arena) {
    const Fuel *fuel = support_fuel(arena, 0);
    fuel->meter->supervisor.is_cancelled = always;
    return fuel;
}

const Source *support_source(Arena *arena, const char *text) {
    return source_of_text(arena, "test", text);
}

static void fail_with(const Diagnostics *diagnostics) {
    Buffer out = {.arena = diagnostics->arena};
    for (size_t i = 0; i < diagnostics->list.count; i++)
        diagnostic_print(&out, &diagnostics->list.items[i], false);
    fail_msg("%s", buffer_string(&out));
}

const Program *support_compile(Arena *arena, const char *text) {
    Diagnostics diagnostics = {.arena = arena};
    const Program *program = program_compile(arena, support_source(arena, text), &diagnostics);
    if (!program) fail_with(&diagnostics);
    return program;
}

Expr *support_expression(Arena *arena, const Program *program, const char *text) {
    Diagnostics diagnostics = {.arena = arena};
    Expr *expr = program_compile_expression(arena, program, program ? REACH_KNOWN : REACH_NOTHING,
                                            support_source(arena, text), &diagnostics);
    if (!expr) fail_with(&diagnostics);
    return expr;
}
