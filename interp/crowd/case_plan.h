/* What a crowd needs to know of each point of a case. */
#ifndef BACHET_CROWD_CASE_PLAN_H
#define BACHET_CROWD_CASE_PLAN_H

#include "crowd/case_lanes.h"

/* The roots: three conditions, the place of each choice, and for a histogram the terms of the targets. */
enum { ROOT_SPECTATOR, ROOT_WRONG, ROOT_STUCK, ROOT_PLACES };

/* NULL if a rule does not fit the model, or the case's choices cannot be listed or drawn. */
const Plan *case_plan(Arena *arena, const Crowd *crowd, const Case *in, const Simulation *simulation);
/* Whether everyone who comes to a `where` of the case has an option. False too if that is not found out. */
bool case_leaves_options(const Crowd *crowd, const Case *in);

#endif
