/* A walk for scripts that forget their choices, such as six free cuts of a pack.
 *
 * Two spectators who come to a choice at the same point of the run, and agree in all that is still to be
 * read, have the same futures. So only the first of them goes on. Whatever befalls anybody (getting stuck, or
 * finishing with some answers and targets) befalls someone who is visited. */
#ifndef BACHET_RUN_MERGING_WALK_H
#define BACHET_RUN_MERGING_WALK_H

#include "run/walk.h"

typedef struct MergingBounds {
    uint64_t end;       /* only places below this are taken */
    uint64_t most_runs; /* it gives up after so many, or once it sees that they will not do */
} MergingBounds;

/* WALK_GAVE_UP too if no choice is forgotten, or the room for remembering is used up. */
WalkEnd walk_merging(const Program *program, MergingBounds bounds, const Fuel *fuel, Visitor *visit,
                     void *context);

#endif
