/* A plan at work on one thread: up to LANES spectators, and the exact value of each root for each. */
#ifndef BACHET_CROWD_LANES_BATCH_H
#define BACHET_CROWD_LANES_BATCH_H

#include "base/fuel.h"
#include "crowd/lanes/kernels.h"

typedef struct Batch {
    const Plan *plan;
    const Kernels *kernels;
    Lanes lanes;
    size_t count; /* of lanes that hold a spectator */
    /* For a lane in doubt, the value of each root, where a limit that is passed gives a fault; else NULL. */
    const Value *redone[LANES];
    size_t redone_count;
    bool has_fault;
    Arena arena;   /* lasts as long as the batch */
    Arena scratch; /* until the next run; others may use it too */
    Arena redoing;
} Batch;

/* There is one register more than the plan's, for the caller. `most` bounds every later count. */
Batch *batch_new(const Plan *plan, size_t most, bool portable);
void batch_free(Batch *batch);
/* About what a run on so many lanes takes, if none is in doubt by surprise. */
Work batch_work(const Plan *plan, size_t count);
/* The axes' registers have been filled. False if the fuel ran out. */
bool batch_run(Batch *batch, size_t count, const Fuel *fuel);

/* For how many a root that is a condition holds. */
size_t batch_total(const Batch *batch, size_t root);
/* Writes the root times its scale for each lane. Of a lane in doubt it is right only for a condition. */
void batch_read(const Batch *batch, size_t root, int64_t numbers[LANES]);
Value batch_value(Batch *batch, size_t root, size_t lane);
/* By the variables' indices, with no value for those that are no axis. `variables` has room for them. */
void batch_variables(Arena *arena, const Batch *batch, size_t lane, Value *variables);

#endif
