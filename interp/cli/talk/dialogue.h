/* What the commands that talk with a person share: the stage's console on the standard streams, and the way
 * in which a trick is brought on stage. With --json the talk goes to standard error. */
#ifndef BACHET_CLI_TALK_DIALOGUE_H
#define BACHET_CLI_TALK_DIALOGUE_H

#include "cli/command.h"
#include "stage/perform/console.h"
#include "stage/reveal/divination.h"

typedef struct Dialogue {
    Invocation *invocation;
    bool shows_names; /* the cursor waits after "r = " and not after "> " */
} Dialogue;

/* It pauses only if a person is typing. */
Console dialogue_console(Dialogue *dialogue);
/* The line that it waits for, or NULL. */
const char *dialogue_read(const Console *console);
/* Text for output_text, to wherever the talk goes. */
void dialogue_show(Invocation *invocation, const char *text);

/* A line of standard input without its end. NULL at the end of the input, after Ctrl-C, and once a line is
 * reported to be longer than any script may be. */
const char *dialogue_read_line(Invocation *invocation, Arena *arena);

typedef struct StagedTrick {
    Verdict verdict;
    const Routine *routine;
    Fuel time_left; /* of --timeout, and a moment more */
} StagedTrick;

/* False once an error is reported, and after Ctrl-C. */
bool dialogue_stage(Invocation *invocation, const Program *program, StagedTrick *trick);
BachetStatus dialogue_too_long(Invocation *invocation);
/* Says on standard error that the trick fails or is undecided, if it does. */
void dialogue_warn(Invocation *invocation, const Verdict *verdict);

/* Never better than the verdict. */
BachetStatus dialogue_status(const Verdict *verdict, const Divination *divination);
json_t *dialogue_json(Invocation *invocation, const Verdict *verdict, const Divination *divination);

#endif
