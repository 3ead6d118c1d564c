/* The scripts that a command's files and folders hold. */
#ifndef BACHET_CLI_SCRIPTS_SEARCH_H
#define BACHET_CLI_SCRIPTS_SEARCH_H

#include "cli/command.h"

/* Adds one or more, each as for SCRIPT, or NULL for the text of -e. False once an error is reported. */
bool script_search(Invocation *invocation, Strings *scripts);

#endif
