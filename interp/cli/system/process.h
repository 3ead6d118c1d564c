/* What belongs to the whole process: signals, the libraries' allocators, and the ways to end. */
#ifndef BACHET_CLI_SYSTEM_PROCESS_H
#define BACHET_CLI_SYSTEM_PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>

/* Returns the flag that Ctrl-C sets. It also makes a waiting read fail with EINTR, and a second Ctrl-C while
 * the flag is set ends the process at once. */
const atomic_bool *process_start(void);
/* From now on, running out of memory is reported as JSON. */
void process_use_json(void);
/* Clears the flag, for a command that goes on after Ctrl-C. True if it was set. */
bool process_take_interrupt(void);
/* As the signal would have, so that a shell's loop stops too. */
_Noreturn void process_end_interrupted(void);

#endif
