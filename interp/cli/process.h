/* What belongs to the whole process: signals, memory, the stack, and the ways to end. */
#ifndef BACHET_CLI_PROCESS_H
#define BACHET_CLI_PROCESS_H

#include "bachet.h"

#include <stdio.h>

/* From now on Ctrl-C sets a flag. It also makes a waiting read fail with EINTR, and a second Ctrl-C while
 * the flag is set ends the process at once. */
void process_start(void);
bool process_is_interrupted(void);
/* From now on, running out of memory is reported as JSON. */
void process_use_json(void);
/* Clears the flag, for a command that goes on after Ctrl-C. */
void process_forget_interrupt(void);
/* As the signal would have, so that a shell's loop stops too. */
_Noreturn void process_end_interrupted(void);

uint64_t process_fresh_seed(void);
size_t process_stack_bytes(void);

/* These end the program if memory has run out. The first gives the block, unless it is NULL. */
void *allocated(void *block);
void close_memory_stream(FILE *stream);
/* From malloc. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
