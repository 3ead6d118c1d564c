#include "crowd/case_lanes.h"
#include "crowd/tally.h"

static const Spectator *smaller(const Spectator *a, const Spectator *b) {
    return !a || (b && spectator_order(b, a) < 0) ? b : a;
}

Tally crowd_simulate(Arena *arena, const Crowd *crowd, const Simulation *simulation) {
    uint64_t points = 0;
    Tally batched = {0};
    const bool in_batches =
        simulation->draws ? crowd->model && simulation->draws >= LANES : cases_suit_batches(crowd, &points);
    if (in_batches && tally_in_batches(arena, crowd, simulation, &batched)) return batched;
    Tally tally = tally_plainly(arena, crowd, simulation);
    if (tally.end == CROWD_OUT_OF_TIME && batched.end != CROWD_FOUND) {
        tally.first_wrong = smaller(tally.first_wrong, batched.first_wrong);
        tally.first_stuck = smaller(tally.first_stuck, batched.first_stuck);
    }
    return tally;
}

Tally crowd_tally(Arena *arena, const Crowd *crowd, const Expr *const *rules) {
    return crowd_simulate(arena, crowd, &(Simulation){.rules = rules});
}
