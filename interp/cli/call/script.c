/* A command's SCRIPT. */
#include "cli/call/arguments.h"
#include "cli/scripts/input.h"

#include <string.h>
#include <unistd.h>

static const char *take_operand(Invocation *invocation) {
    invocation->operands.count--;
    invocation->operands.capacity--;
    return *invocation->operands.items++;
}

static const Source *invocation_source(Invocation *invocation) {
    Arena *arena = invocation->arena;
    if (invocation->inline_text) return script_inline(arena, invocation->inline_text);
    if (!invocation->operands.count) {
        invocation_error_at(invocation, (Span){0},
                            format_string(arena, "`%s` needs a script", invocation->command->name),
                            "give a file, a name from `bachet list`, -e 'TEXT', or - for standard input");
        return NULL;
    }
    const char *operand = take_operand(invocation);
    if (strcmp(operand, "-") == 0 && isatty(STDIN_FILENO))
        output_remark(invocation, "Type the script, then Ctrl-D on a line of its own.\n");
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = script_input(arena, operand, &diagnostics);
    if (source || invocation_interrupted(invocation)) return source;

    const char *command = invocation->command_implied ? arguments_nearest_command(operand) : NULL;
    if (command && access(operand, F_OK) != 0)
        invocation_error_at(invocation, (Span){0},
                            format_string(arena, "there is no command or script \"%s\"", operand),
                            format_string(arena, "did you mean `bachet %s`?", command));
    else
        invocation_report(invocation, &diagnostics);
    return NULL;
}

const Program *invocation_script(Invocation *invocation) {
    const Source *source = invocation_source(invocation);
    if (!source) return NULL;
    Diagnostics diagnostics = {.arena = invocation->arena};
    const Program *program = program_compile(invocation->arena, source, &diagnostics);
    invocation_report(invocation, &diagnostics);
    return program;
}
