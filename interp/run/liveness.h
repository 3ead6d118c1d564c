/* Which top-level names the rest of a run may still read. */
#ifndef BACHET_RUN_LIVENESS_H
#define BACHET_RUN_LIVENESS_H

#include "base/hash.h"
#include "run/machine.h"

/* A set of global slots. Those that do not fit count as read for ever. */
typedef uint64_t Slots;

/* What some statements do with the names. */
typedef struct UseDef {
    Slots reads;     /* the latest value that was bound before them: of a repeated name, its last item */
    Slots reads_all; /* all of a repeated name, which no binding hides */
    Slots binds;     /* whatever way they go */
} UseDef;

typedef struct KnownUseDef KnownUseDef;

/* `Liveness liveness = {.arena = arena, .program = program}` is a new one. */
typedef struct Liveness {
    Arena *arena;
    const Program *program;
    ARRAY(KnownUseDef) known;
    HashIndex index;
} Liveness;

/* Of all that is still to run, from the statement that is running, and then of the targets and of any rule.
 */
UseDef liveness_from(Liveness *liveness, const ControlPoint *point);

typedef enum Relevance { NOTHING_MATTERS, LAST_ITEM_MATTERS, ALL_MATTERS } Relevance;

Relevance usage_relevance(const Program *program, UseDef usage, size_t slot);

#endif
