/* What is known of each name at a point in the script, whichever way the spectator came there.
 * A branch is tried and then undone, so its cost is that of what it changes, not of all names. */
#ifndef BACHET_RESOLVE_FACTS_H
#define BACHET_RESOLVE_FACTS_H

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum Boundness { UNBOUND, MAYBE_BOUND, BOUND } Boundness;

/* The slot of a secret choice, or PUBLIC, which is the slot of `it` and so of no choice. */
typedef uint32_t Secret;
enum { PUBLIC = 0 };

typedef struct Fact {
    Boundness boundness;
    Secret secret; /* one on which the value may depend */
} Fact;

typedef struct FactCell {
    Fact fact;
    size_t trial; /* the last that changed it */
    size_t other; /* during a merge: 1 + the place of its change in the other branch */
} FactCell;

typedef struct FactChange {
    size_t index, trial;
    Fact fact;
} FactChange;

/* `Facts facts = {.arena = arena}` is empty. */
typedef struct Facts {
    Arena *arena;
    ARRAY(FactCell) cells;
    size_t count; /* of cells in use: the globals, then the locals of each phrase that is running */
    size_t trial, trials;
    ARRAY(FactChange) undo, outcomes;
} Facts;

typedef struct Trial {
    size_t outer, undo;
} Trial;

/* What a trial changed. Outcomes are used up in the reverse of the order in which they were made. */
typedef struct TrialOutcome {
    size_t start, end;
} TrialOutcome;

static inline Secret either_secret(Secret a, Secret b) {
    return a != PUBLIC ? a : b;
}

void facts_push(Facts *facts, Fact fact);
Fact facts_get(const Facts *facts, size_t index);
void facts_set(Facts *facts, size_t index, Fact fact);

Trial facts_try(Facts *facts);
TrialOutcome facts_undo(Facts *facts, Trial trial);
/* One of two branches was taken. */
void facts_merge(Facts *facts, TrialOutcome first, TrialOutcome second);
/* Whether the outcome makes a secret of something that is public now. */
bool facts_would_leak(const Facts *facts, TrialOutcome outcome);
/* The trial surely ran, or perhaps did. */
void facts_apply(Facts *facts, TrialOutcome outcome, bool surely);

#endif
