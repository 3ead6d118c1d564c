#include "property/ground_truth.h"

#include "base/hash.h"
#include "run/walk.h"

enum { MOST_RUNS = 20000, ENDLESS_RUNS = 200, ENDLESS_DRAWS = 100 };

typedef struct Counter {
    Arena *arena;
    GroundTruth truth;
    HashIndex told; /* into `finished`: the first to tell each thing */
    size_t runs_left;
    bool in_doubt;
} Counter;

bool rule_misleads(const Program *program, const Expr *rule, size_t target, const Spectator *spectator) {
    return rule_fit(program, rule, target, spectator, UNLIMITED_FUEL) == FIT_WRONG;
}

static void keep_smaller(const Spectator **kept, const Spectator *spectator) {
    if (!*kept || spectator_order(spectator, *kept) < 0) *kept = spectator;
}

static void count_finished(Counter *counter, const Spectator *spectator) {
    GroundTruth *truth = &counter->truth;
    const Program *program = truth->program;
    for (size_t i = 0; i < program->rules.count; i++)
        if (rule_misleads(program, program->rules.items[i], i, spectator))
            keep_smaller(&truth->misled, spectator);
    const uint64_t hash = spectator_known_hash(program, spectator);
    bool is_first = true;
    for (HashProbe probe = hash_probe(hash); hash_next(&counter->told, &probe);) {
        const Spectator *earlier = truth->finished.items[probe.entry];
        is_first &= !spectators_look_alike(program, earlier, spectator);
        if (spectators_are_confused(program, earlier, spectator)) keep_smaller(&truth->look_alike, spectator);
    }
    if (is_first) hash_insert(counter->arena, &counter->told, hash, truth->finished.count);
    ARRAY_PUSH(counter->arena, &truth->finished, spectator);
}

static bool count(void *context, const Spectator *spectator) {
    Counter *counter = context;
    const Program *program = counter->truth.program;
    if (spectator->outcome == OUTCOME_FINISHED)
        count_finished(counter, spectator_copy(counter->arena, program, spectator));
    else if (spectator->outcome == OUTCOME_STUCK)
        keep_smaller(&counter->truth.stuck, spectator_copy(counter->arena, program, spectator));
    else
        counter->in_doubt |= spectator->outcome != OUTCOME_EXCLUDED;
    return !counter->in_doubt && --counter->runs_left > 0;
}

GroundTruth ground_truth_of(Arena *arena, const Program *program, Random *random) {
    const Fuel fuel = fuel_for_timeout(UNLIMITED_FUEL, 1);
    Counter counter = {.arena = arena, .truth = {.program = program}, .runs_left = MOST_RUNS};
    const WalkEnd end = walk_everyone(program, &fuel, count, &counter);
    counter.truth.complete = end == WALK_COMPLETE && !counter.in_doubt;
    if (end != WALK_ENDLESS) return counter.truth;
    counter.runs_left = ENDLESS_RUNS;
    (void)walk_smallest_first(program, &fuel, count, &counter);
    counter.runs_left = ENDLESS_DRAWS;
    for (bool goes_on = true; goes_on;) {
        const Spectator spectator = spectator_draw(arena, program, NULL, SPREAD_WIDE, random, &fuel);
        goes_on = count(&counter, &spectator);
    }
    return counter.truth;
}
