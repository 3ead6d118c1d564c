/* The program as the spectator, and the person as the performer. */
#ifndef BACHET_STAGE_PERFORM_PRACTICE_H
#define BACHET_STAGE_PERFORM_PRACTICE_H

#include "base/random.h"
#include "derive/derive.h"
#include "stage/perform/console.h"
#include "stage/speech/routine.h"

typedef struct PracticeSetup {
    const Verdict *verdict;
    const Routine *routine;
    uint64_t rounds, seed;
    Console *console;
    /* After a miss: this spectator's steps, and the rules. It is given the console's context. */
    void (*show_working)(void *context, const Spectator *spectator);
    const Fuel *fuel; /* for all the rounds */
} PracticeSetup;

typedef struct Score {
    uint64_t rounds, right;
    double seconds, best_seconds; /* over all rounds; of the quickest that was right */
} Score;

typedef struct Practice {
    PracticeSetup setup;
    Score score;
    Random random;
    uint64_t last_hash; /* of the last spectator's picks */

    Arena round; /* holds the rest. Free it at the end. */
    Spectator spectator;
    size_t target; /* that is being guessed */
    bool is_right; /* so far */
    double started;
} Practice;

/* `Practice practice = {.setup = ...}`, whose verdict has a spectator. Both give false once the score is
 * told: after the last round, at "quit", or when `line` is NULL since the input has run out. */
bool practice_start(Practice *practice);
bool practice_answer(Practice *practice, const char *line);

#endif
