/* From terms to instructions, each of which still has a register of its own. */
#ifndef BACHET_CROWD_LANES_LOWER_H
#define BACHET_CROWD_LANES_LOWER_H

#include "crowd/lanes/quantity.h"

/* Emits the plan's axes first, then its terms, and fills in its results. Check `emitter->failed`. */
void lower_plan(Emitter *emitter, const Plan *plan);

#endif
