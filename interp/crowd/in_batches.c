#include "base/memory.h"
#include "crowd/case_plan.h"
#include "crowd/partial_result.h"
#include "crowd/runners.h"

#include <stdlib.h>
#include <string.h>

/* The smallest point of one trouble that a worker has seen in a case. */
typedef struct Smallest {
    Value *variables; /* NULL until there is one */
    Value *key;       /* the largest place, then each place */
    Arena arena;
} Smallest;

/* A row of scaled targets that has been met in this case, and its bin. */
typedef struct TargetRow {
    const int64_t *numbers;
    size_t bin;
} TargetRow;

typedef struct WorkerState {
    Smallest smallest[TROUBLE_KINDS];
    TargetRow rows[HISTOGRAM_BINS];
    size_t row_count;
    int64_t *columns; /* room to read the targets into */
    Arena arena;
    char apart[CACHE_LINE_BYTES];
} WorkerState;

typedef struct CaseRun {
    const Crowd *crowd;
    const Case *in;
    PartialResult *counts;
    WorkerState *workers;
} CaseRun;

static int order_keys(const Value *a, const Value *b, size_t length) {
    int order = 0;
    for (size_t i = 0; i < length && !order; i++) order = number_compare(a[i], b[i]);
    return order;
}

static void keep_point(Smallest *smallest, const Batch *batch, size_t lane, const Value *key,
                       size_t choices) {
    arena_release(&smallest->arena, (ArenaMark){0});
    smallest->key = ARENA_ARRAY(&smallest->arena, Value, choices + 1);
    for (size_t i = 0; i <= choices; i++) smallest->key[i] = value_copy(&smallest->arena, key[i]);
    smallest->variables = ARENA_ARRAY(&smallest->arena, Value, choices);
    batch_variables(&smallest->arena, batch, lane, smallest->variables);
}

/* Strikes out the lanes that have a place above this one, which most do once a small point is known. */
static void strike_larger(const Batch *batch, size_t choices, int64_t largest, int64_t candidates[LANES]) {
    int64_t places[LANES];
    for (size_t choice = 0; choice < choices; choice++) {
        batch_read(batch, ROOT_PLACES + choice, places);
        for (size_t lane = 0; lane < batch->count; lane++) candidates[lane] &= places[lane] <= largest;
    }
}

static void find_smallest(Smallest *smallest, Batch *batch, size_t root, size_t choices) {
    int64_t candidates[LANES];
    batch_read(batch, root, candidates);
    if (smallest->key && smallest->key[0].kind == VALUE_SMALL)
        strike_larger(batch, choices, smallest->key[0].small, candidates);
    Value *key = ARENA_ARRAY(&batch->scratch, Value, choices + 1);
    for (size_t lane = 0; lane < batch->count; lane++) {
        if (!candidates[lane]) continue;
        key[0] = value_small(0);
        for (size_t i = 0; i < choices; i++) {
            key[i + 1] = batch_value(batch, ROOT_PLACES + i, lane);
            if (number_compare(key[i + 1], key[0]) > 0) key[0] = key[i + 1];
        }
        if (!smallest->key || order_keys(key, smallest->key, choices + 1) < 0)
            keep_point(smallest, batch, lane, key, choices);
    }
}

static bool bin_of_lane(const CaseRun *run, PartialResult *count, Batch *batch, size_t lane, size_t *bin) {
    size_t root = ROOT_PLACES + run->in->choices.count;
    const Form targets = form_list(run->in->targets, count->program->targets.count);
    return partial_find_bin(count, case_form_value(run->crowd->model, targets, batch, lane, &root), bin);
}

static void remember_row(WorkerState *state, size_t width, size_t lane, size_t bin) {
    int64_t *numbers = ARENA_ARRAY(&state->arena, int64_t, width);
    for (size_t i = 0; i < width; i++) numbers[i] = state->columns[i * LANES + lane];
    state->rows[state->row_count++] = (TargetRow){numbers, bin};
}

/* Counts the waiting lanes that hold this row, which then wait no more. */
static size_t take_row(const WorkerState *state, const TargetRow *row, size_t width, size_t lanes,
                       int64_t waiting[LANES]) {
    int64_t alike[LANES];
    memcpy(alike, waiting, lanes * sizeof *alike);
    for (size_t i = 0; i < width; i++) {
        const int64_t *column = state->columns + i * LANES;
        const int64_t wanted = row->numbers[i];
        for (size_t lane = 0; lane < lanes; lane++) alike[lane] &= column[lane] == wanted;
    }
    int64_t taken = 0;
    for (size_t lane = 0; lane < lanes; lane++) {
        taken += alike[lane];
        waiting[lane] -= alike[lane];
    }
    return (size_t)taken;
}

static const TargetRow *find_row(const WorkerState *state, size_t width, size_t lane) {
    for (const TargetRow *row = state->rows; row < state->rows + state->row_count; row++) {
        size_t same = 0;
        while (same < width && row->numbers[same] == state->columns[same * LANES + lane]) same++;
        if (same == width) return row;
    }
    return NULL;
}

static void fill_histogram(const CaseRun *run, unsigned worker, Batch *batch, size_t finished) {
    PartialResult *count = &run->counts[worker];
    WorkerState *state = &run->workers[worker];
    const size_t first = ROOT_PLACES + run->in->choices.count;
    const size_t width = batch->plan->roots.count - first;
    if (!state->columns) state->columns = ARENA_ARRAY(&state->arena, int64_t, (width + 1) * LANES);
    int64_t waiting[LANES];
    batch_read(batch, ROOT_SPECTATOR, waiting);
    batch_read(batch, ROOT_STUCK, state->columns);
    for (size_t lane = 0; lane < batch->count; lane++) waiting[lane] -= state->columns[lane];
    for (size_t i = 0; i < width; i++) batch_read(batch, first + i, state->columns + i * LANES);
    for (size_t lane = 0, bin = 0; finished > 0; lane++) {
        if (!waiting[lane]) continue;
        const TargetRow *row = batch->redone_count ? NULL : find_row(state, width, lane);
        if (!row && !bin_of_lane(run, count, batch, lane, &bin)) return;
        if (!row && !batch->redone_count) remember_row(state, width, lane, bin);
        const size_t taken = row ? take_row(state, row, width, batch->count, waiting) : 1;
        count->bins.items[row ? row->bin : bin].count += taken;
        waiting[lane] = 0;
        finished -= taken;
    }
}

static bool count_batch(void *context, unsigned worker, uint64_t number, Batch *batch) {
    (void)number;
    if (batch->has_fault) return false;
    const CaseRun *run = context;
    PartialResult *count = &run->counts[worker];
    Smallest *smallest = run->workers[worker].smallest;
    const size_t spectators = batch_total(batch, ROOT_SPECTATOR);
    const size_t wrong = batch_total(batch, ROOT_WRONG);
    const size_t stuck = batch_total(batch, ROOT_STUCK);
    count->right += spectators - wrong - stuck;
    count->troubled[TROUBLE_WRONG] += wrong;
    count->troubled[TROUBLE_STUCK] += stuck;
    if (wrong) find_smallest(&smallest[TROUBLE_WRONG], batch, ROOT_WRONG, run->in->choices.count);
    if (stuck) find_smallest(&smallest[TROUBLE_STUCK], batch, ROOT_STUCK, run->in->choices.count);
    if (count->has_histogram && spectators > stuck) fill_histogram(run, worker, batch, spectators - stuck);
    return true;
}

/* False unless the plain interpreter finds the same trouble. */
static bool confirm(const CaseRun *run, const Expr *const *rules, Trouble trouble, Smallest *smallest) {
    if (!smallest->variables) return true;
    Crowd crowd = *run->crowd;
    /* One who was found in time is wanted, even if the time has run out since. */
    const Fuel unhurried = fuel_unlimited(crowd.fuel->meter);
    crowd.fuel = &unhurried;
    const Spectator spectator =
        case_replay(&smallest->arena, &crowd, run->in, smallest->variables, run->in->choices.count);
    const bool agrees =
        trouble == TROUBLE_STUCK
            ? spectator.outcome == OUTCOME_STUCK
            : spectator.outcome == OUTCOME_FINISHED &&
                  value_is(rules_are_right(&smallest->arena, crowd.program, &spectator, rules, &unhurried),
                           0);
    if (agrees) partial_offer(run->counts, trouble, &spectator);
    return agrees;
}

/* CROWD_FOUND where it meets something that only the plain interpreter can count. */
static CrowdEnd run_case(CaseRun run, const Simulation *simulation, GridRun *grid) {
    Arena arena = {0};
    grid->plan = case_plan(&arena, run.crowd, run.in, simulation);
    CrowdEnd end = CROWD_FOUND;
    if (grid->plan && case_leaves_options(run.crowd, run.in)) {
        run.workers = ARENA_ARRAY(&arena, WorkerState, grid->jobs);
        grid->context = &run;
        end = grid_run(grid);
        grid->done += axes_points(&grid->plan->axes);
    }
    for (unsigned i = 0; run.workers && i < grid->jobs; i++) {
        for (Trouble trouble = 0; trouble < TROUBLE_KINDS; trouble++) {
            if (!confirm(&run, simulation->rules, trouble, &run.workers[i].smallest[trouble]))
                end = CROWD_FOUND;
            arena_free(&run.workers[i].smallest[trouble].arena);
        }
        arena_free(&run.workers[i].arena);
    }
    grid->context = NULL;
    arena_free(&arena);
    return end;
}

bool run_in_batches(Arena *arena, const Crowd *crowd, const Simulation *simulation, CrowdResult *result) {
    const Model *model = crowd->model;
    GridRun grid = {.visit = count_batch,
                    .fuel = crowd->fuel,
                    .jobs = jobs_count(crowd->jobs),
                    .portable = crowd->portable,
                    .total = simulation->draws,
                    .draws = simulation->draws,
                    .seed = simulation->seed};
    const bool fits = simulation->draws ? model->cases.count == 1 && !simulation->pool.count
                                        : cases_count_points(model, &grid.total);
    PartialResult *counts = partial_results_new(crowd->program, simulation, grid.jobs);
    CrowdEnd end = fits ? CROWD_COMPLETE : CROWD_FOUND;
    for (size_t i = 0; end == CROWD_COMPLETE && i < model->cases.count; i++)
        end = run_case((CaseRun){crowd, &model->cases.items[i], counts, NULL}, simulation, &grid);
    *result = partial_results_finish(arena, counts, grid.jobs, end);
    /* One who is stuck may be in several cases. */
    return end != CROWD_FOUND && (!result->stuck || model->cases.count == 1);
}
