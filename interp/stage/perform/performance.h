/* The program as the magician. */
#ifndef BACHET_STAGE_PERFORM_PERFORMANCE_H
#define BACHET_STAGE_PERFORM_PERFORMANCE_H

#include "base/random.h"
#include "stage/perform/console.h"
#include "stage/reveal/divination.h"

typedef struct PerformanceSetup {
    const Verdict *verdict;
    const Routine *routine;
    const Value *open_choices; /* by slot, those that are made ahead */
    uint64_t seed;             /* for the performer's other open choices */
    Console *console;
    const Fuel *fuel;        /* for the whole performance, waiting included */
    Fuel opening;            /* for what is worked out before the spectator first does anything */
    double seconds_to_think; /* after each answer or pause */
} PerformanceSetup;

typedef enum Ending {
    ENDING_NONE, /* the console says what it waits for */
    ENDING_REVEAL,
    ENDING_NO_INPUT, /* it ran out, or the spectator quit; question: the one left open, or NULL at a pause */
    ENDING_NOT_ALLOWED, /* statement: the `given` or `require` that the open choices do not meet */
    ENDING_TOO_LONG,
} Ending;

typedef struct Performance {
    Ending ending;
    const char *question;
    const Statement *statement;
    const Value *told; /* ENDING_REVEAL: the open choices and answers, by slot */
    Divination divination;
} Performance;

typedef struct Performer Performer;

/* This and the next go on until the spectator is to answer, or the performance ends. */
Performer *performer_start(Arena *arena, const PerformanceSetup *setup);
/* `line` is NULL if the input has run out. */
void performer_answer(Performer *performer, const char *line);
const Performance *performer_outcome(const Performer *performer);

#endif
