/* What may follow a line that is half typed. */
#ifndef BACHET_STAGE_PROMPT_COMPLETION_H
#define BACHET_STAGE_PROMPT_COMPLETION_H

#include "resolve/program.h"

typedef struct Completion {
    const char *insertion; /* what all the candidates go on with; may be empty */
    Strings candidates;    /* as they are to be listed: "multiply by (n)" */
} Completion;

/* `typed` is the line up to the cursor. `commands` are further words that may open a line. The program is a
 * draft. */
Completion completion_find(Arena *arena, const Program *program, const Strings *commands, const char *typed);

#endif
