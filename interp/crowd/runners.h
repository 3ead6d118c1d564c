/* The two ways to run a crowd, between which crowd_simulate chooses. */
#ifndef BACHET_CROWD_RUNNERS_H
#define BACHET_CROWD_RUNNERS_H

#include "crowd/crowd.h"

/* One by one, by the plain interpreter. */
CrowdResult run_one_by_one(Arena *arena, const Crowd *crowd, const Simulation *simulation);
/* From the model, which there must be. False if that cannot give the whole result, though the spectators that
 * it names are still true ones. */
bool run_in_batches(Arena *arena, const Crowd *crowd, const Simulation *simulation, CrowdResult *result);

#endif
