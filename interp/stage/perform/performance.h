/* The program as the magician. */
#ifndef BACHET_STAGE_PERFORM_PERFORMANCE_H
#define BACHET_STAGE_PERFORM_PERFORMANCE_H

#include "base/random.h"
#include "stage/perform/console.h"
#include "stage/reveal/divination.h"
#include "stage/speech/narrator.h"

typedef enum Ending {
    ENDING_NONE, /* the console says what it waits for */
    ENDING_REVEAL,
    ENDING_NO_INPUT,    /* it ran out, or the spectator quit */
    ENDING_NOT_ALLOWED, /* the narrator halted at a `given` or a `require` that the open choices do not meet
                         */
    ENDING_TOO_LONG,
} Ending;

typedef struct OpenChoice OpenChoice;

typedef struct Performer {
    /* The caller sets these, and leaves the rest zero. */
    Arena *arena;
    StagedTrick trick;
    Console console;
    const Value *open_choices; /* by slot, those that are made ahead */
    Random random;             /* for the performer's other open choices */
    const Fuel *fuel;          /* for the whole performance, waiting included */
    double seconds_to_think;   /* after each answer or pause */

    Narrator narrator;
    size_t lines_spoken;    /* of the narrator's */
    bool spectator_is_busy; /* with an instruction, since the last pause or answer */
    Awaited question;       /* to be put once the lines are spoken */
    OpenChoice *choice;     /* that the narrator has halted at */

    Ending ending;
    const Value *told; /* at the reveal: the open choices and answers, by slot */
    Divination divination;
} Performer;

/* This and the next go on until the spectator is to answer, or the performance ends. */
void performer_start(Performer *performer);
/* `line` is NULL if the input has run out. */
void performer_answer(Performer *performer, const char *line);

/* open_choice.c, for performance.c. Each binds the names of the `given` at which the narrator has halted, or
 * sets the next question about them, or halts the narrator for good. */
void open_choice_begin(Performer *performer);
void open_choice_take_pick(OpenChoice *choice, Value pick);

#endif
