/* The program as the spectator, and the person as the performer. */
#ifndef BACHET_STAGE_PERFORM_PRACTICE_H
#define BACHET_STAGE_PERFORM_PRACTICE_H

#include "derive/derive.h"
#include "stage/perform/console.h"
#include "stage/speech/routine.h"

typedef struct Practice {
    const Verdict *verdict;
    const Routine *routine;
    uint64_t rounds, seed;
    const Console *console;
    /* After a miss: this spectator's steps, and the rules. */
    void (*show_working)(void *context, Arena *arena, const Spectator *spectator);
    void *context;
    const Fuel *fuel;        /* for all the rounds */
    double seconds_to_think; /* for finding one spectator */
} Practice;

typedef struct Score {
    uint64_t rounds, right;
    double seconds, best_seconds; /* over all rounds; of the quickest that was right */
} Score;

/* Ends early at "quit", or when the input runs out. The verdict has a spectator. */
Score practice_run(const Practice *practice);

#endif
