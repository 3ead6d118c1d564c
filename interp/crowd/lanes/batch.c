#include "crowd/lanes/batch.h"

#include "base/memory.h"
#include "symbolic/traverse.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_PER_STEP = 4, WORK_PER_EXACT_STEP = 50, WORK_PER_LIMB = 150 };

static size_t blocks_for(size_t count) {
    return (count + LANES_IN_A_BLOCK - 1) / LANES_IN_A_BLOCK;
}

Batch *batch_new(const Plan *plan, size_t most, bool portable) {
    Batch *batch = memory_allocate(1, sizeof *batch);
    const size_t bytes = (plan->registers + 1) * LANES * (plan->lane_bits / 8);
    char *block = arena_allocate(&batch->arena, 1, bytes + REGISTER_ALIGNMENT);
    batch->plan = plan;
    batch->kernels = kernels_for(plan->lane_bits, portable);
    batch->lanes = (Lanes){.registers = block + (0 - (uintptr_t)block) % REGISTER_ALIGNMENT,
                           .blocks = blocks_for(most),
                           .doubts = ARENA_ARRAY(&batch->arena, uint8_t, LANES),
                           .scratch = &batch->scratch};
    batch->kernels->run(plan->constants.items, plan->constants.count, &batch->lanes);
    return batch;
}

void batch_free(Batch *batch) {
    if (!batch) return;
    arena_free(&batch->arena);
    arena_free(&batch->scratch);
    arena_free(&batch->redoing);
    free(batch);
}

static int64_t read_lane(const Batch *batch, const LaneResult *result, size_t lane) {
    const size_t at = (size_t)result->source * LANES + lane;
    if (batch->plan->lane_bits == 32)
        return (int32_t)(result->factor * ((const uint32_t *)batch->lanes.registers)[at] + result->constant);
    return (int64_t)(result->factor * ((const uint64_t *)batch->lanes.registers)[at] + result->constant);
}

void batch_variables(Arena *arena, const Batch *batch, size_t lane, Value *variables) {
    const Axes *axes = &batch->plan->axes;
    for (size_t i = 0; i < axes->count; i++) {
        const int64_t offset = read_lane(batch, &(LaneResult){.source = (uint32_t)i, .factor = 1}, lane);
        variables[axes->items[i].variable->index] =
            number_add(arena, axes->items[i].low, value_small(offset));
    }
}

static void redo(Batch *batch, size_t lane, const Fuel *fuel) {
    const Plan *plan = batch->plan;
    arena_release(&batch->redoing, (ArenaMark){0});
    Value *variables = ARENA_ARRAY(&batch->redoing, Value, plan->variable_count);
    batch_variables(&batch->redoing, batch, lane, variables);
    Value *values = arena_reserve(&batch->redoing, plan->terms.count, sizeof *values);
    const uint32_t *place = plan->part_places;
    for (size_t i = 0; i < plan->terms.count; i++) {
        const Term *term = plan->terms.items[i];
        Value parts[COUNT_OF(term->parts)];
        for (size_t part = 0; part < term->count; part++) parts[part] = values[*place++];
        if (term->count)
            values[i] = term_apply(&batch->redoing, term, parts);
        else
            values[i] = term->kind == TERM_VARIABLE ? variables[term->index] : term->value;
        fuel_burn(fuel,
                  WORK_PER_EXACT_STEP + WORK_PER_LIMB * (Work)(term->count ? value_bulk(values[i]) : 0));
    }
    Value *roots = arena_reserve(&batch->scratch, plan->roots.count, sizeof *roots);
    for (size_t i = 0; i < plan->roots.count; i++) {
        roots[i] = value_copy(&batch->scratch, values[plan->root_places[i]]);
        batch->has_fault |= value_is_fault(roots[i]);
    }
    batch->redone[lane] = roots;
    batch->redone_count++;
}

/* A step takes about a unit for each 16 bytes of lanes, unless it works lane by lane. */
static Work work_of_steps(const Plan *plan, size_t count) {
    return (Work)(plan->steps.count + 4) * (WORK_PER_STEP + count * plan->lane_bits / 128) +
           (Work)plan->exact_steps * count * WORK_PER_EXACT_STEP;
}

Work batch_work(const Plan *plan, size_t count) {
    return plan->exact_only ? 2 * (Work)count * plan->terms.count * WORK_PER_EXACT_STEP
                            : work_of_steps(plan, count);
}

bool batch_run(Batch *batch, size_t count, const Fuel *fuel) {
    const Plan *plan = batch->plan;
    if (batch->scratch.bytes) arena_release(&batch->scratch, (ArenaMark){0});
    if (batch->redone_count) memset((void *)batch->redone, 0, sizeof batch->redone);
    batch->count = count;
    batch->redone_count = 0;
    batch->has_fault = false;
    Lanes lanes = batch->lanes;
    lanes.blocks = blocks_for(count);
    if (plan->may_doubt) memset(lanes.doubts, plan->exact_only, LANES);
    batch->kernels->run(plan->steps.items, plan->steps.count, &lanes);
    fuel_burn(fuel, work_of_steps(plan, count));
    if (!plan->may_doubt || !memchr(lanes.doubts, 1, count)) return true;
    for (size_t lane = 0; lane < count; lane++) {
        if (!lanes.doubts[lane]) continue;
        if (batch->redone_count % 4 == 0 && fuel_is_out(fuel)) return false;
        redo(batch, lane, fuel);
    }
    return true;
}

size_t batch_total(const Batch *batch, size_t root) {
    const LaneResult *result = batch->plan->exact_only ? &(LaneResult){0} : &batch->plan->results[root];
    uint32_t total = (uint32_t)(result->constant * batch->count);
    if (result->factor)
        total +=
            (uint32_t)result->factor * batch->kernels->total(&batch->lanes, result->source, batch->count);
    for (size_t lane = 0; batch->redone_count && lane < batch->count; lane++)
        if (batch->redone[lane])
            total += value_is(batch->redone[lane][root], 1) - (uint32_t)read_lane(batch, result, lane);
    return total;
}

void batch_read(const Batch *batch, size_t root, int64_t numbers[LANES]) {
    if (!batch->plan->exact_only)
        batch->kernels->read(&batch->lanes, &batch->plan->results[root], batch->count, numbers);
    for (size_t lane = 0; batch->redone_count && lane < batch->count; lane++)
        if (batch->redone[lane]) numbers[lane] = value_is(batch->redone[lane][root], 1);
}

Value batch_value(Batch *batch, size_t root, size_t lane) {
    if (batch->redone[lane]) return batch->redone[lane][root];
    const LaneResult *result = &batch->plan->results[root];
    const Value scaled = value_small(read_lane(batch, result, lane));
    return result->scale == 1 ? scaled : number_divide(&batch->scratch, scaled, value_small(result->scale));
}
