/* The state of one performance, for the files that carry it out. */
#ifndef BACHET_STAGE_PERFORM_PERFORMER_H
#define BACHET_STAGE_PERFORM_PERFORMER_H

#include "stage/perform/performance.h"
#include "stage/perform/reply.h"
#include "stage/speech/narrator.h"

typedef struct Performer {
    Arena *arena;
    const PerformanceSetup *setup;
    Narrator narrator;
    Random random;
    Fuel thinking;          /* for what is worked out between two answers */
    bool spectator_is_busy; /* with an instruction, since the last pause or answer */
    Performance outcome;
} Performer;

/* Speaks the lines that are waiting, and then the question. No value if the input runs out. */
Value performer_ask(Performer *performer, const Expectation *expectation, const char *name,
                    const char *question);

/* Binds the names of a `given`, by asking or by choosing. False to stop. */
bool performer_make_open_choice(Performer *performer, const Cue *given);

#endif
