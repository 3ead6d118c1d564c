#include "run/merging_walk.h"

#include "run/liveness.h"
#include "run/packed_map.h"

typedef struct Merging {
    Visitor *visit;
    void *context;
    uint64_t runs_left;
    Liveness liveness;
    PackedMap states;
    Arena scratch;
    bool forgets; /* some choice has been seen not to matter any more */
    bool merged;  /* the present run, into an earlier one */
    bool gave_up;
} Merging;

/* Each statement tells how many values follow it, so different points are never written alike. */
static void add_control_point(Arena *arena, Values *state, const ControlPoint *point) {
    ARRAY_PUSH(arena, state, value_small((int64_t)(uintptr_t)point->block->items[point->at]));
    for (size_t i = 0; i < point->frame.count; i++) ARRAY_PUSH(arena, state, point->frame.slots[i]);
    const Sequence *rounds = point->rounds;
    if (!rounds) return;
    ARRAY_PUSH(arena, state,
               rounds->list ? value_list(arena, rounds->list->items, rounds->list->count) : rounds->last);
    ARRAY_PUSH(arena, state, rounds->list ? value_small((int64_t)rounds->at) : rounds->next);
}

static Value what_matters(Value value, Relevance relevance) {
    if (relevance != LAST_ITEM_MATTERS) return value;
    return value.list->count ? value.list->items[value.list->count - 1] : value_none();
}

/* It holds the rounds of every loop, so no run comes to one state twice: one who chooses for ever still meets
 * a limit. */
static Values state_of(Arena *arena, const Machine *machine, UseDef usage) {
    Values state = {0};
    for (const ControlPoint *point = machine->point; point; point = point->outer)
        add_control_point(arena, &state, point);
    for (size_t slot = 0; slot < machine->program->names.count; slot++) {
        const Relevance relevance = usage_relevance(machine->program, usage, slot);
        if (relevance != NOTHING_MATTERS)
            ARRAY_PUSH(arena, &state, what_matters(machine->names[slot], relevance));
    }
    return state;
}

static bool forgets_a_choice(const Machine *machine, UseDef usage) {
    const Picks *picks = &machine->spectator.picks;
    for (size_t i = 0; i < picks->count; i++)
        if (usage_relevance(machine->program, usage, picks->items[i].slot) != ALL_MATTERS) return true;
    return false;
}

static bool is_new_state(void *context, const Machine *machine, double breadth) {
    Merging *merging = context;
    merging->gave_up |=
        (!merging->forgets && breadth > (double)merging->runs_left) || fuel_is_out(machine->fuel);
    if (merging->gave_up) return false;
    const UseDef usage = liveness_from(&merging->liveness, machine->point);
    if (!forgets_a_choice(machine, usage)) return true;
    merging->forgets = true;
    arena_release(&merging->scratch, (ArenaMark){0});
    const Values state = state_of(&merging->scratch, machine, usage);
    const Insertion entry =
        packed_map_insert(&merging->states, &merging->scratch, &state, &(Values){0}, machine->fuel);
    merging->gave_up |= entry == INSERTION_NO_ROOM;
    merging->merged = entry != INSERTION_NEW;
    return !merging->merged;
}

static bool pass_on(void *context, const Spectator *spectator) {
    Merging *merging = context;
    merging->gave_up |=
        merging->runs_left-- == 0 || (!merging->forgets && spectator->outcome == OUTCOME_FINISHED);
    const bool merged = merging->merged;
    merging->merged = false;
    return !merging->gave_up && (merged || merging->visit(merging->context, spectator));
}

WalkEnd walk_merging(const Program *program, MergingBounds bounds, const Fuel *fuel, Visitor *visit,
                     void *context) {
    Arena arena = {0};
    Merging merging = {.visit = visit,
                       .context = context,
                       .runs_left = bounds.most_runs,
                       .liveness = {.arena = &arena, .program = program}};
    const WalkEnd end = walk_through_gate(program, bounds.end, fuel, is_new_state, pass_on, &merging);
    packed_map_free(&merging.states);
    arena_free(&merging.scratch);
    arena_free(&arena);
    return merging.gave_up ? WALK_GAVE_UP : end;
}
