/* What belongs to the whole process: signals, the libraries' allocators, and the ways to end. */
#ifndef BACHET_CLI_SYSTEM_PROCESS_H
#define BACHET_CLI_SYSTEM_PROCESS_H

#include <stdbool.h>

/* From now on Ctrl-C sets a flag. It also makes a waiting read fail with EINTR, and a second Ctrl-C while
 * the flag is set ends the process at once. */
void process_start(void);
/* Reads the flag. `context` is ignored. */
bool process_is_interrupted(void *context);
/* From now on, running out of memory is reported as JSON. */
void process_use_json(void);
/* Clears the flag, for a command that goes on after Ctrl-C. True if it was set. */
bool process_take_interrupt(void);
/* As the signal would have, so that a shell's loop stops too. */
_Noreturn void process_end_interrupted(void);

#endif
