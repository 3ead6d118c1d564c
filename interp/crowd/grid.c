#include "crowd/grid.h"

#include "base/memory.h"
#include "crowd/jobs.h"
#include "run/draw.h"

#include <stdlib.h>

enum { STEPS_IN_A_TASK = 4096, DRAWS_IN_A_TASK = 16 * LANES };
enum { WAVE_GROWTH = 8, MOST_TASKS_IN_A_WAVE = 512, WORK_TO_START = 3000, WORK_PER_TERM = 300 };

/* The axes after `split` are small enough to go round within a batch, once for each of its `rows`, which are
 * values of the split axis. The axes before it stand still. */
typedef struct Layout {
    size_t split;
    uint64_t row_lanes, rows, batches_along_split, batches;
} Layout;

typedef struct TaskOutcome {
    Work work;
    bool stopped;
} TaskOutcome;

typedef struct GridProgress {
    const GridRun *grid;
    Layout layout;
    uint64_t batches_in_a_task;
    uint64_t first_task;   /* of the present wave */
    TaskOutcome *outcomes; /* of its tasks; NULL if the fuel is endless */
    Batch **batches;       /* for each worker */
    atomic_bool stopped, late;
} GridProgress;

static uint64_t capped_product(uint64_t a, uint64_t b) {
    return a > GRID_MOST_POINTS / b ? GRID_MOST_POINTS : a * b;
}

bool axes_add(Arena *arena, Axes *axes, const Term *variable) {
    if (!term_is_whole(variable) || !interval_is_bounded(variable->range)) return false;
    const uint64_t size = capped_product(interval_count(arena, variable->range), 1);
    ARRAY_PUSH(arena, axes, (Axis){.variable = variable, .low = variable->range.low, .size = size});
    return true;
}

uint64_t axes_points(const Axes *axes) {
    uint64_t points = 1;
    for (size_t i = 0; i < axes->count; i++) points = capped_product(points, axes->items[i].size);
    return points;
}

static Layout lay_out(const Axes *axes) {
    Layout layout = {.row_lanes = 1, .rows = 1, .batches_along_split = 1, .batches = 1};
    if (!axes->count) return layout;
    for (layout.split = axes->count - 1; layout.split > 0; layout.split--) {
        if (axes->items[layout.split].size > LANES / layout.row_lanes) break;
        layout.row_lanes *= axes->items[layout.split].size;
    }
    const uint64_t size = axes->items[layout.split].size;
    layout.rows = size < LANES / layout.row_lanes ? size : LANES / layout.row_lanes;
    layout.batches = layout.batches_along_split = (size - 1) / layout.rows + 1;
    for (size_t i = 0; i < layout.split; i++)
        layout.batches = capped_product(layout.batches, axes->items[i].size);
    return layout;
}

/* The split axis's pattern goes to the spare register. */
static Batch *patterned_batch(const GridRun *grid, const Layout *layout) {
    const Plan *plan = grid->plan;
    const size_t used = (size_t)(layout->rows * layout->row_lanes);
    Batch *batch = batch_new(plan, used, grid->portable);
    int64_t pattern[LANES];
    uint64_t stride = 1;
    for (size_t axis = plan->axes.count; axis-- > layout->split;) {
        const uint64_t size = plan->axes.items[axis].size;
        for (size_t lane = 0; lane < used; lane++) pattern[lane] = (int64_t)(lane / stride % size);
        batch->kernels->write(&batch->lanes, (uint32_t)(axis == layout->split ? plan->registers : axis), used,
                              pattern);
        stride *= size;
    }
    return batch;
}

/* Returns how many lanes it fills. Unless `afresh`, the batch was last moved to the number before. */
static size_t move_batch(Batch *batch, const Layout *layout, uint64_t number, bool afresh) {
    const Plan *plan = batch->plan;
    if (!plan->axes.count) return 1;
    const uint64_t first_row = number % layout->batches_along_split * layout->rows;
    Instruction fill = {.opcode = OP_SUM,
                        .count = 1,
                        .out = (uint32_t)layout->split,
                        .in = {(uint32_t)plan->registers},
                        .factors = {1},
                        .constant = first_row};
    batch->kernels->run(&fill, 1, &batch->lanes);
    uint64_t rest = number / layout->batches_along_split;
    for (size_t axis = layout->split; (afresh || first_row == 0) && axis-- > 0;) {
        fill = (Instruction){
            .opcode = OP_CONSTANT, .out = (uint32_t)axis, .constant = rest % plan->axes.items[axis].size};
        batch->kernels->run(&fill, 1, &batch->lanes);
        rest /= plan->axes.items[axis].size;
    }
    const uint64_t rows_left = plan->axes.items[layout->split].size - first_row;
    return (size_t)((rows_left < layout->rows ? rows_left : layout->rows) * layout->row_lanes);
}

static bool halt(atomic_bool *reason) {
    atomic_store(reason, true);
    return false;
}

static bool run_points(void *context, const Worker *worker, uint64_t task) {
    GridProgress *progress = context;
    const GridRun *grid = progress->grid;
    const Layout *layout = &progress->layout;
    if (!progress->batches[worker->index]) progress->batches[worker->index] = patterned_batch(grid, layout);
    Batch *batch = progress->batches[worker->index];
    const uint64_t first = (progress->first_task + task) * progress->batches_in_a_task;
    uint64_t points = 0;
    for (uint64_t number = first; number < first + progress->batches_in_a_task && number < layout->batches;
         number++) {
        if (!batch_run(batch, move_batch(batch, layout, number, number == first), &worker->fuel))
            return halt(&progress->late);
        if (!grid->visit(grid->context, worker->index, number, batch)) return halt(&progress->stopped);
        points += batch->count;
    }
    return worker_has_run(worker, points);
}

static int64_t draw_offset(const Axis *axis, Random *random) {
    if (axis->draw == AXIS_EVENLY) return (int64_t)random_below(random, axis->size);
    const int64_t place = (int64_t)draw_human_place(random);
    if (axis->draw == AXIS_HUMAN_FROM) return place;
    return (place % 2 ? place / 2 + 1 : -place / 2) - axis->low.small;
}

static void draw_batch(Batch *batch, Random *random) {
    int64_t offsets[LANES];
    for (size_t axis = 0; axis < batch->plan->axes.count; axis++) {
        for (size_t lane = 0; lane < LANES; lane++)
            offsets[lane] = draw_offset(&batch->plan->axes.items[axis], random);
        batch->kernels->write(&batch->lanes, (uint32_t)axis, LANES, offsets);
    }
}

/* Cuts the batch short where `wanted` have met the first root. Returns how many in it do. */
static size_t admit(Batch *batch, uint64_t wanted) {
    const size_t admitted = batch_total(batch, 0);
    if (admitted <= wanted) return admitted;
    batch->count = 0;
    for (size_t seen = 0; seen < wanted; batch->count++)
        seen += value_is(batch_value(batch, 0, batch->count), 1);
    return (size_t)wanted;
}

static bool run_draws(void *context, const Worker *worker, uint64_t task) {
    GridProgress *progress = context;
    const GridRun *grid = progress->grid;
    if (!progress->batches[worker->index])
        progress->batches[worker->index] = batch_new(grid->plan, LANES, grid->portable);
    Batch *batch = progress->batches[worker->index];
    task += progress->first_task;
    Random random = random_stream(grid->seed, task);
    const uint64_t left = grid->draws - task * DRAWS_IN_A_TASK;
    const uint64_t share = left < DRAWS_IN_A_TASK ? left : DRAWS_IN_A_TASK;
    for (uint64_t drawn = 0; drawn < share;) {
        draw_batch(batch, &random);
        if (fuel_is_out(&worker->fuel) || !batch_run(batch, LANES, &worker->fuel))
            return halt(&progress->late);
        drawn += admit(batch, share - drawn);
        if (!grid->visit(grid->context, worker->index, task, batch)) return halt(&progress->stopped);
    }
    return worker_has_run(worker, share);
}

static bool run_task(void *context, const Worker *worker, uint64_t task) {
    GridProgress *progress = context;
    const Work before = worker->meter.burnt;
    const bool goes_on = (progress->grid->draws ? run_draws : run_points)(context, worker, task);
    if (progress->outcomes) progress->outcomes[task] = (TaskOutcome){worker->meter.burnt - before, !goes_on};
    return goes_on;
}

/* Tasks after the first that stopped ran only by chance, and are not charged for. */
static void burn_up_to_the_stop(const GridProgress *progress) {
    for (const TaskOutcome *outcome = progress->outcomes; outcome;
         outcome = outcome->stopped ? NULL : outcome + 1)
        fuel_burn(progress->grid->fuel, outcome->work);
}

/* The fuel is looked at only between waves of tasks, so that it runs out at the same point on any number of
 * threads. False if it does. */
static bool run_in_waves(GridProgress *progress) {
    const GridRun *grid = progress->grid;
    const Layout *layout = &progress->layout;
    const uint64_t tasks = grid->draws ? (grid->draws - 1) / DRAWS_IN_A_TASK + 1
                                       : (layout->batches - 1) / progress->batches_in_a_task + 1;
    const uint64_t points_in_a_task =
        grid->draws ? DRAWS_IN_A_TASK : progress->batches_in_a_task * layout->rows * layout->row_lanes;
    const Fuel unhurried = fuel_until_deadline(grid->fuel);
    for (uint64_t size = progress->outcomes ? 1 : tasks;;) {
        const Work before = grid->fuel->meter->burnt;
        const uint64_t left = tasks - progress->first_task;
        const Tasks wave = {.run = run_task,
                            .context = progress,
                            .tasks = size < left ? size : left,
                            .jobs = grid->jobs,
                            .fuel = &unhurried,
                            .done = grid->done + progress->first_task * points_in_a_task,
                            .total = grid->total};
        if (fuel_left(grid->fuel) == 0 || !work_share(&wave)) return false;
        if (atomic_load(&progress->stopped)) burn_up_to_the_stop(progress);
        if (size >= left || atomic_load(&progress->stopped) || atomic_load(&progress->late)) return true;
        progress->first_task += size;
        const uint64_t affordable =
            fuel_left(grid->fuel) / ((grid->fuel->meter->burnt - before) / size + 1) + 1;
        size = size * WAVE_GROWTH < MOST_TASKS_IN_A_WAVE ? size * WAVE_GROWTH : MOST_TASKS_IN_A_WAVE;
        if (size > affordable) size = affordable;
    }
}

CrowdEnd grid_run(const GridRun *grid) {
    const Plan *plan = grid->plan;
    const size_t steps = plan->may_doubt ? STEPS_IN_A_TASK / 4 + plan->steps.count : plan->steps.count + 4;
    TaskOutcome outcomes[MOST_TASKS_IN_A_WAVE];
    GridProgress progress = {.grid = grid,
                             .outcomes = fuel_left(grid->fuel) == ENDLESS_WORK ? NULL : outcomes,
                             .layout = lay_out(&plan->axes),
                             .batches_in_a_task = STEPS_IN_A_TASK / steps + 1,
                             .batches = (Batch **)memory_allocate(grid->jobs, sizeof(Batch *))};
    fuel_burn(grid->fuel, WORK_TO_START + WORK_PER_TERM * (Work)plan->terms.count);
    const bool in_time = run_in_waves(&progress) && !atomic_load(&progress.late);
    for (unsigned i = 0; i < grid->jobs; i++) batch_free(progress.batches[i]);
    free((void *)progress.batches);
    if (atomic_load(&progress.stopped)) return CROWD_FOUND;
    return in_time ? CROWD_COMPLETE : CROWD_OUT_OF_FUEL;
}
