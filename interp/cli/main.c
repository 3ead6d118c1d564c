#include "cli/call/arguments.h"
#include "cli/call/command_table.h"
#include "cli/call/help.h"
#include "cli/system/process.h"
#include "cli/system/progress.h"
#include "cli/system/style.h"

static BachetStatus serve(Invocation *invocation, Request request) {
    Arena *arena = invocation->arena;
    switch (request) {
    case REQUEST_COMMAND:
        if (invocation->json) process_use_json();
        return invocation->command->run(invocation);
    case REQUEST_HELP:
        output_text(invocation, invocation->command_implied ? help_overview(arena)
                                                            : help_on_command(arena, invocation->command));
        return BACHET_WORKS;
    case REQUEST_VERSION:
        output_text(invocation, format_string(arena, "bachet %s\n", VERSION));
        return BACHET_WORKS;
    default: return BACHET_ERROR;
    }
}

int main(int count, char **words) {
    Arena arena = {0};
    process_start();
    Meter meter = meter_start((Supervisor){.is_cancelled = process_is_interrupted});
    Invocation invocation = {
        .arena = &arena, .colour = style_wanted(stdout), .unlimited = fuel_unlimited(&meter)};
    progress_attach(&arena, &invocation.unlimited);
    const BachetStatus status = serve(&invocation, arguments_read(&invocation, count, words));
    progress_clear(&invocation.unlimited);
    if (invocation_interrupted(&invocation)) process_end_interrupted();
    arena_free(&arena);
    return (int)status;
}
