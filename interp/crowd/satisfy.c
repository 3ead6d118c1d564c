#include "crowd/grid.h"
#include "crowd/jobs.h"
#include "symbolic/traverse.h"

/* The first point of one worker at which the condition is not plainly false. */
typedef struct Hit {
    uint64_t batch;
    Value *variables; /* NULL until there is one */
    bool is_fault;
    Arena arena;
} Hit;

static bool look_for_hit(void *context, unsigned worker, uint64_t number, Batch *batch) {
    if (!batch->has_fault && !batch_total(batch, 0)) return true;
    size_t lane = 0;
    while (value_is(batch_value(batch, 0, lane), 0)) lane++;
    Hit *hit = (Hit *)context + worker;
    hit->batch = number;
    hit->is_fault = value_is_fault(batch_value(batch, 0, lane));
    hit->variables = ARENA_ARRAY(&hit->arena, Value, batch->plan->variable_count);
    batch_variables(&hit->arena, batch, lane, hit->variables);
    return false;
}

static CrowdEnd satisfy_on(Arena *arena, GridRun grid, Hit *hits, Value *variables) {
    CrowdEnd end = grid_run(&grid);
    const Hit *first = NULL;
    for (unsigned i = 0; i < grid.jobs; i++)
        if (hits[i].variables && (!first || hits[i].batch < first->batch)) first = &hits[i];
    if (first && first->is_fault) end = CROWD_OUT_OF_ROOM;
    for (size_t i = 0; first && i < grid.plan->axes.count; i++) {
        const size_t index = grid.plan->axes.items[i].variable->index;
        variables[index] = value_copy(arena, first->variables[index]);
    }
    for (unsigned i = 0; i < grid.jobs; i++) arena_free(&hits[i].arena);
    return end;
}

CrowdEnd crowd_satisfy(Arena *arena, const Term *condition, const Fuel *fuel, unsigned jobs,
                       Value *variables) {
    Arena scratch = {0};
    const Terms unknowns = term_variables(&scratch, condition);
    Axes axes = {0};
    while (axes.count < unknowns.count && axes_add(&scratch, &axes, unknowns.items[axes.count])) continue;
    CrowdEnd end = CROWD_ENDLESS;
    if (axes.count == unknowns.count) {
        const uint64_t points = axes_points(&axes);
        jobs = points > LANES ? jobs_count(jobs) : 1;
        Hit *hits = ARENA_ARRAY(&scratch, Hit, jobs);
        const GridRun grid = {.plan = plan_compile(&scratch, &(Terms){&condition, 1, 1}, &axes),
                              .visit = look_for_hit,
                              .context = hits,
                              .fuel = fuel,
                              .jobs = jobs,
                              .total = points < GRID_MOST_POINTS ? points : 0};
        end = satisfy_on(arena, grid, hits, variables);
    }
    arena_free(&scratch);
    return end;
}
