/* Chooses the width of the lanes, drops unused instructions, and gives out registers. */
#include "crowd/lanes/lower.h"

#include "symbolic/traverse.h"

enum { MOST_REGISTERS = 4096 };
static const size_t UNUSED = 0;
static const size_t FOR_EVER = SIZE_MAX;

/* For each instruction, the last one that reads it. */
static size_t *find_last_uses(Arena *arena, const Plan *plan, const Instructions *instructions) {
    size_t *last_uses = ARENA_ARRAY(arena, size_t, instructions->count);
    for (size_t i = 0; i < plan->axes.count; i++) last_uses[i] = FOR_EVER;
    for (size_t i = 0; i < plan->roots.count; i++)
        if (plan->results[i].factor) last_uses[plan->results[i].source] = FOR_EVER;
    for (size_t i = instructions->count; i-- > 0;) {
        const Instruction *instruction = &instructions->items[i];
        /* Bounds further on rely on its doubts, even if nothing reads its result. */
        if (last_uses[i] == UNUSED && instruction->opcode >= OP_CHECKED_ADD) last_uses[i] = i;
        if (last_uses[i] == UNUSED) continue;
        if (instruction->opcode == OP_CONSTANT) last_uses[i] = FOR_EVER;
        for (size_t input = 0; input < instruction->count; input++)
            if (last_uses[instruction->in[input]] == UNUSED) last_uses[instruction->in[input]] = i;
    }
    return last_uses;
}

/* The register freed last is used first, since it is the likeliest to be in the cache. */
static void give_registers(Arena *arena, Arena *scratch, Plan *plan, Instructions *instructions) {
    size_t *last_uses = find_last_uses(scratch, plan, instructions);
    Indices idle = {0};
    for (size_t i = 0; i < instructions->count; i++) {
        if (last_uses[i] == UNUSED) continue;
        Instruction *emitted = &instructions->items[i];
        const bool is_step = emitted->opcode > OP_CONSTANT;
        emitted->out = (uint32_t)(is_step && idle.count ? idle.items[--idle.count] : plan->registers++);
        Instruction placed = *emitted;
        for (size_t input = 0; input < placed.count; input++) {
            const size_t source = emitted->in[input];
            placed.in[input] = instructions->items[source].out;
            if (last_uses[source] != i) continue;
            last_uses[source] = UNUSED;
            ARRAY_PUSH(scratch, &idle, placed.in[input]);
        }
        if (last_uses[i] == i) ARRAY_PUSH(scratch, &idle, placed.out);
        if (placed.table)
            placed.table = arena_copy(arena, placed.table, (size_t)placed.operand + 1, sizeof *placed.table);
        if (is_step) ARRAY_PUSH(arena, &plan->steps, placed);
        if (placed.opcode == OP_CONSTANT) ARRAY_PUSH(arena, &plan->constants, placed);
        plan->exact_steps += placed.opcode == OP_APPLY;
        plan->may_doubt |= placed.opcode >= OP_CHECKED_ADD;
    }
    for (size_t i = 0; i < plan->roots.count; i++)
        if (plan->results[i].factor)
            plan->results[i].source = instructions->items[plan->results[i].source].out;
}

static bool fit_in_lanes(Arena *arena, Plan *plan, unsigned lane_bits) {
    Arena scratch = {0};
    Emitter emitter = {
        .arena = &scratch, .lane_bits = lane_bits, .largest = lane_bits == 32 ? INT32_MAX : INT64_MAX};
    Plan fitted = *plan;
    fitted.lane_bits = lane_bits;
    lower_plan(&emitter, &fitted);
    if (!emitter.failed) give_registers(arena, &scratch, &fitted, &emitter.instructions);
    arena_free(&scratch);
    if (emitter.failed || fitted.registers > MOST_REGISTERS) return false;
    *plan = fitted;
    return true;
}

static void find_places(Arena *arena, Plan *plan) {
    const Terms *terms = &plan->terms;
    uint32_t *roots = ARENA_ARRAY(arena, uint32_t, plan->roots.count);
    for (size_t i = 0; i < plan->roots.count; i++)
        roots[i] = (uint32_t)terms_place(terms, plan->roots.items[i]);
    ARRAY(uint32_t) parts = {0};
    for (size_t i = 0; i < terms->count; i++)
        for (size_t part = 0; part < terms->items[i]->count; part++)
            ARRAY_PUSH(arena, &parts, (uint32_t)terms_place(terms, terms->items[i]->parts[part]));
    plan->root_places = roots;
    plan->part_places = parts.items;
}

const Plan *plan_compile(Arena *arena, const Terms *roots, const Axes *axes) {
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan = (Plan){.axes = *axes,
                   .roots = *roots,
                   .terms = terms_below(arena, roots->items, roots->count),
                   .results = ARENA_ARRAY(arena, LaneResult, roots->count)};
    for (size_t i = 0; i < axes->count; i++)
        if (axes->items[i].variable->index >= plan->variable_count)
            plan->variable_count = axes->items[i].variable->index + 1;
    if (!fit_in_lanes(arena, plan, 32) && !fit_in_lanes(arena, plan, 64)) {
        plan->lane_bits = 64;
        plan->exact_only = plan->may_doubt = true;
        plan->registers = axes->count;
        plan->results = NULL;
    }
    if (plan->may_doubt) find_places(arena, plan);
    return plan;
}
