/* A case of a model in lanes: its axes, and the way back from a lane to values and a spectator. */
#ifndef BACHET_CROWD_CASE_LANES_H
#define BACHET_CROWD_CASE_LANES_H

#include "crowd/grid.h"

/* For the first `choices` choices. False if one is endless. */
bool case_axes(Arena *arena, const Case *in, size_t choices, Axes *axes);
/* Whether there is a model whose cases can be run in batches, and that promises to be quicker than a walk. A
 * grid covers every point of the ranges, of which dependent domains and `require` may leave very few. */
bool cases_suit_batches(const Crowd *crowd, uint64_t *points);
/* The points of all cases. False if there is no end to them. */
bool cases_count_points(const Model *model, uint64_t *points);

/* The form's value, where its terms are the roots from `*root` on, in the order of form_collect. */
Value case_form_value(const Model *model, Form form, Batch *batch, size_t lane, size_t *root);
/* Runs the one whose first `choices` choices these variables give. */
Spectator case_replay(Arena *arena, const Crowd *crowd, const Case *in, const Value *variables,
                      size_t choices);

#endif
