/* Finding and reading the script that an operand names. */
#ifndef BACHET_CLI_SCRIPTS_INPUT_H
#define BACHET_CLI_SCRIPTS_INPUT_H

#include "syntax/diagnostic.h"

/* A file, `-` or a catalogue name. NULL once an error is added. */
const Source *script_input(Arena *arena, const char *operand, Diagnostics *diagnostics);
/* The text of -e. */
const Source *script_inline(Arena *arena, const char *text);

#endif
