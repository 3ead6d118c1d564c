/* Reading the command line. */
#ifndef BACHET_CLI_ARGUMENTS_H
#define BACHET_CLI_ARGUMENTS_H

#include "bachet.h"

typedef struct CommandLine {
    const BachetCommand *command;
    bool names_command; /* otherwise it is `derive`, or with no arguments the prompt */
    bool wants_help, wants_version;
    double timeout;       /* 0 if it is not given */
    char *mistake, *hint; /* the first, or NULL */
    BachetRequest request;

    /* What the request points to. */
    char *script;
    const char **operands, **options;
    size_t operand_count;
} CommandLine;

CommandLine arguments_read(int count, char **words);
void arguments_free(CommandLine *line);

/* The options that every command takes. */
enum { COMMON_EVAL, COMMON_JSON, COMMON_TIMEOUT, COMMON_HELP, COMMON_VERSION, COMMON_COUNT };
extern const BachetOption COMMON_OPTIONS[COMMON_COUNT];

#endif
