#include "crowd/case_lanes.h"
#include "crowd/runners.h"

static const Spectator *smaller(const Spectator *a, const Spectator *b) {
    return !a || (b && spectator_order(b, a) < 0) ? b : a;
}

CrowdResult crowd_simulate(Arena *arena, const Crowd *crowd, const Simulation *simulation) {
    uint64_t points = 0;
    CrowdResult batched = {0};
    const bool in_batches =
        simulation->draws ? crowd->model && simulation->draws >= LANES : cases_suit_batches(crowd, &points);
    if (in_batches && run_in_batches(arena, crowd, simulation, &batched)) return batched;
    CrowdResult result = run_one_by_one(arena, crowd, simulation);
    if (result.end == CROWD_OUT_OF_FUEL && batched.end != CROWD_FOUND) {
        result.first_wrong = smaller(result.first_wrong, batched.first_wrong);
        result.first_stuck = smaller(result.first_stuck, batched.first_stuck);
    }
    return result;
}

CrowdResult crowd_run_everyone(Arena *arena, const Crowd *crowd, const Expr *const *rules) {
    return crowd_simulate(arena, crowd, &(Simulation){.rules = rules});
}
