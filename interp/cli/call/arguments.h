/* Reading the command line. */
#ifndef BACHET_CLI_CALL_ARGUMENTS_H
#define BACHET_CLI_CALL_ARGUMENTS_H

#include "cli/command.h"

typedef enum Request { REQUEST_COMMAND, REQUEST_HELP, REQUEST_VERSION, REQUEST_REFUSED } Request;

/* Fills in the command, its options and its operands. REQUEST_REFUSED once an error is reported. */
Request arguments_read(Invocation *invocation, int count, char **words);
/* The command that was probably meant, or NULL. */
const char *arguments_nearest_command(const char *typed);

/* The options that every command takes. */
enum { COMMON_EVAL, COMMON_JSON, COMMON_TIMEOUT, COMMON_HELP, COMMON_VERSION, COMMON_COUNT };
extern const Option COMMON_OPTIONS[COMMON_COUNT];

#endif
