/* The line on standard error that shows work which has passed a second. */
#ifndef BACHET_CLI_SYSTEM_PROGRESS_H
#define BACHET_CLI_SYSTEM_PROGRESS_H

#include "base/arena.h"
#include "base/fuel.h"

/* Makes the fuel, and all that are made from it, show their progress, if standard error is a terminal. */
void progress_attach(Arena *arena, Fuel *fuel);
/* Wipes the line, and starts the second anew. */
void progress_clear(const Fuel *fuel);
/* Between these, a thread keeps the line going even through work that cannot report, such as isl's. */
void progress_begin(const Fuel *fuel);
void progress_end(const Fuel *fuel);

#endif
