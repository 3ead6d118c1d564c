/* The text of --help, with the codes of cli/system/style.h. */
#ifndef BACHET_CLI_CALL_HELP_H
#define BACHET_CLI_CALL_HELP_H

#include "cli/command.h"

const char *help_overview(Arena *arena);
const char *help_on_command(Arena *arena, const Command *command);

#endif
