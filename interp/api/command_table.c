#include "api/call.h"

#include <string.h>

#define EACH_COMMAND(X)                                                                                      \
    X(check)                                                                                                 \
    X(derive) X(export) X(invent) X(list) X(perform) X(practice) X(prompt) X(reveal) X(run) X(sheet) X(show) \
        X(simulate)

#define DECLARATION(name) extern const Command name##_command;
#define ROW(name) &name##_command,

EACH_COMMAND(DECLARATION)
static const Command *const COMMANDS[] = {EACH_COMMAND(ROW)};

const BachetCommand *bachet_command(size_t index) {
    return index < COUNT_OF(COMMANDS) ? &COMMANDS[index]->about : NULL;
}

const Command *command_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(COMMANDS[i]->about.name, name) == 0) return COMMANDS[i];
    return NULL;
}
