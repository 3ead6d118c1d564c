/* The state of one performance, for the files that carry it out. */
#ifndef BACHET_STAGE_PERFORM_PERFORMER_H
#define BACHET_STAGE_PERFORM_PERFORMER_H

#include "stage/perform/performance.h"
#include "stage/speech/narrator.h"

typedef struct OpenChoice OpenChoice;

struct Performer {
    Arena *arena;
    PerformanceSetup setup;
    Narrator narrator;
    size_t lines_spoken; /* of the narrator's */
    Random random;
    Fuel thinking;          /* for what is worked out between two answers */
    bool spectator_is_busy; /* with an instruction, since the last pause or answer */
    Awaited question;       /* to be put once the lines are spoken */
    OpenChoice *choice;     /* that the narrator has halted at */
    Performance outcome;
};

/* Each of these binds the names of the `given` at which the narrator has halted, or sets the next question
 * about them, or halts the narrator for good. */
void open_choice_begin(Performer *performer);
void open_choice_take_pick(OpenChoice *choice, Value pick);

#endif
