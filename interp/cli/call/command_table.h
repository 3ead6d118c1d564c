/* What the build knows: the commands in cli/commands/, and the version. */
#ifndef BACHET_CLI_CALL_COMMAND_TABLE_H
#define BACHET_CLI_CALL_COMMAND_TABLE_H

#include "cli/command.h"

/* In alphabetical order, ending in NULL. */
extern const Command *const COMMANDS[];
extern const char VERSION[];

#endif
