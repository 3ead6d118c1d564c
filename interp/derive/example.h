/* Trying a script's `example` lines. */
#ifndef BACHET_DERIVE_EXAMPLE_H
#define BACHET_DERIVE_EXAMPLE_H

#include "run/spectator.h"

typedef enum ExampleResult { EXAMPLE_RIGHT, EXAMPLE_WRONG, EXAMPLE_UNFINISHED } ExampleResult;

typedef struct ExampleRun {
    ExampleResult result;
    const Spectator *spectator;
    const Binding *misprint; /* the first wrong figure; NULL if the spectator does not finish */
} ExampleRun;

ExampleRun example_run(Arena *arena, const Program *program, const Statement *example, const Fuel *fuel);

#endif
