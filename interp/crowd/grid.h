/* Runs a plan on every point of its axes, or on random points, a batch at a time and on threads. */
#ifndef BACHET_CROWD_GRID_H
#define BACHET_CROWD_GRID_H

#include "crowd/crowd.h"
#include "crowd/lanes/batch.h"

/* Batches are numbered in the order of their points, where the last axis moves fastest. After a false, all
 * earlier batches are still seen, and some later ones may be. */
typedef bool BatchVisitor(void *context, unsigned worker, uint64_t number, Batch *batch);

typedef struct GridRun {
    const Plan *plan;
    BatchVisitor *visit;
    void *context;
    const Fuel *fuel;
    unsigned jobs; /* at least 1 */
    bool portable;
    uint64_t done, total; /* as for Tasks */
    /* If there are draws, points are drawn until so many have met the first root, a condition. */
    uint64_t draws, seed;
} GridRun;

/* CROWD_FOUND if a visitor stopped it, else CROWD_COMPLETE or CROWD_OUT_OF_FUEL. */
CrowdEnd grid_run(const GridRun *grid);

/* Adds an axis over the variable's whole range. False if it is not whole and bounded. */
bool axes_add(Arena *arena, Axes *axes, const Term *variable);
/* Stops at GRID_MOST_POINTS, as the size of an axis does: nobody will see the end of so many. */
uint64_t axes_points(const Axes *axes);
#define GRID_MOST_POINTS (UINT64_C(1) << 62)

#endif
