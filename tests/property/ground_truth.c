#include "property/ground_truth.h"

#include "base/hash.h"
#include "run/walk.h"
#include "syntax/expr.h"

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

static void count_stuck(Counter *counter, const Spectator *spectator) {
    keep_smaller(&counter->truth.stuck, spectator);
    ARRAY_PUSH(counter->arena, &counter->truth.all_stuck, spectator);
}

static bool count(void *context, const Spectator *spectator) {
    Counter *counter = context;
    const Program *program = counter->truth.program;
    if (spectator->outcome == OUTCOME_FINISHED)
        count_finished(counter, spectator_copy(counter->arena, program, spectator));
    else if (spectator->outcome == OUTCOME_STUCK)
        count_stuck(counter, spectator_copy(counter->arena, program, spectator));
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

static const char *about(Arena *arena, const GroundTruth *truth, const char *complaint,
                         const Spectator *spectator) {
    return format_string(arena, "%s: %s", complaint,
                         spectator_choices_string(arena, truth->program, spectator));
}

static bool has_reason(const GroundTruth *truth, Reason reason) {
    return reason == REASON_STUCK        ? truth->stuck != NULL
           : reason == REASON_AMBIGUOUS  ? truth->look_alike != NULL
           : reason == REASON_WRONG_RULE ? truth->misled != NULL
                                         : reason == REASON_NOBODY && truth->finished.count == 0;
}

const char *verdict_complaint(Arena *arena, const Verdict *verdict, const GroundTruth *truth) {
    const Spectator *witness = truth->stuck        ? truth->stuck
                               : truth->look_alike ? truth->look_alike
                                                   : truth->misled;
    if (verdict->kind == VERDICT_WORKS && witness) return about(arena, truth, "a wrong \"works\"", witness);
    if (truth->complete && verdict->kind == VERDICT_WORKS && truth->finished.count == 0)
        return "it works for nobody";
    if (truth->complete && verdict->kind == VERDICT_ERROR) return verdict->error.message;
    if (verdict->kind == VERDICT_FAILS && (truth->complete || verdict->reason == REASON_NOBODY) &&
        !has_reason(truth, verdict->reason))
        return format_string(arena, "a wrong \"fails\": %s", reason_name(verdict->reason));
    for (size_t i = 0; verdict->rules && i < truth->program->targets.count; i++)
        for (size_t j = 0; j < truth->finished.count; j++)
            if (rule_misleads(truth->program, verdict->rules[i], i, truth->finished.items[j]))
                return about(arena, truth, expr_string(arena, verdict->rules[i]), truth->finished.items[j]);
    return NULL;
}
