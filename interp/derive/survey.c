#include "derive/survey.h"

#include "base/limits.h"
#include "run/draw.h"
#include "run/walk.h"

enum {
    SMALLEST_KEPT = 24,
    MOST_EVIDENCE_BYTES = LIMIT_LOOK_ALIKE_BYTES / 2,
    MOST_MISHAPS = 2, /* each costs a whole limit's worth of work */
};

/* They cannot make a witness smaller by a choice whose place is no term. */
static bool provers_know_the_order(const Model *model) {
    for (size_t i = 0; model && i < model->cases.count; i++)
        for (size_t j = 0; j < model->cases.items[i].choices.count; j++)
            if (!model->cases.items[i].choices.items[j].place) return false;
    return true;
}

static void sight(Survey *survey, Finding finding, const Spectator *other, const Spectator *spectator,
                  size_t target, Origin origin) {
    Sighting *best = &survey->sightings[finding];
    Sighting seen = {{spectator, NULL}, target, false};
    if (other)
        seen = spectator_order(other, spectator) < 0 ? (Sighting){{other, spectator}, target, false}
                                                     : (Sighting){{spectator, other}, target, false};
    if (!best->spectators[0] || spectator_order(sighting_latest(&seen), sighting_latest(best)) < 0) {
        for (size_t i = 0; i < 2 && seen.spectators[i]; i++)
            seen.spectators[i] = spectator_copy(survey->arena, survey->evidence.program, seen.spectators[i]);
        *best = seen;
    }
    /* One met in order may be the twin of a far larger one who was drawn. */
    best->smallest |= (origin == ORIGIN_PROVER && provers_know_the_order(survey->evidence.model)) ||
                      (origin == ORIGIN_WALK && (!other || spectator_order(other, spectator) < 0));
}

static void try_rules(Survey *survey, const Spectator *spectator, Origin origin, const Fuel *fuel) {
    const Program *program = survey->evidence.program;
    for (size_t target = 0; target < program->rules.count; target++) {
        const RuleFit fit = rule_fit(program, program->rules.items[target], target, spectator, fuel);
        if (fit == FIT_WRONG) sight(survey, FINDING_MISLED, NULL, spectator, target, origin);
        if (fit == FIT_UNKNOWN && (origin == ORIGIN_WALK || origin == ORIGIN_MERGING))
            survey->overflowed = true;
    }
}

static void compare_targets(Survey *survey, size_t entry, const Spectator *spectator, Origin origin) {
    const Program *program = survey->evidence.program;
    const Spectator **other = &survey->evidence.spectators.items[entry];
    size_t target = 0;
    if (spectators_differ(program, *other, spectator, &target))
        sight(survey, FINDING_LOOK_ALIKES, *other, spectator, target, origin);
    /* The smaller one makes the better witness for whoever comes next. */
    if (origin == ORIGIN_WALK && spectator_order(spectator, *other) < 0)
        *other = spectator_copy(survey->arena, program, spectator);
}

static void add_to_evidence(Survey *survey, const Spectator *spectator, Origin origin) {
    const Program *program = survey->evidence.program;
    Spectators *all = &survey->evidence.spectators;
    const uint64_t hash = spectator_known_hash(program, spectator);
    for (HashProbe probe = hash_probe(hash); hash_next(&survey->index, &probe);) {
        if (!spectators_look_alike(program, all->items[probe.entry], spectator)) continue;
        compare_targets(survey, probe.entry, spectator, origin);
        return;
    }
    if (survey->evidence_bytes > MOST_EVIDENCE_BYTES && origin != ORIGIN_PROVER) {
        survey->overflowed = true;
        return;
    }
    const size_t bytes = survey->arena->bytes;
    const Spectator *copy = spectator_copy(survey->arena, program, spectator);
    hash_insert(survey->arena, &survey->index, hash, all->count);
    ARRAY_PUSH(survey->arena, all, copy);
    survey->evidence_bytes += survey->arena->bytes - bytes;
}

void survey_meet(Survey *survey, const Spectator *spectator, Origin origin, const Fuel *fuel) {
    const Statement *stop = spectator->stopped_at;

    switch (spectator->outcome) {
    case OUTCOME_EXCLUDED:
        if (stop && (!survey->excluder || stop->span.start > survey->excluder->span.start))
            survey->excluder = stop;
        break;
    case OUTCOME_STUCK: sight(survey, FINDING_STUCK, NULL, spectator, 0, origin); break;
    case OUTCOME_TOO_LARGE:
        /* A number of 25 digits that outgrows a limit says nothing about the trick. */
        if (origin != ORIGIN_CHANCE) sight(survey, FINDING_TOO_LARGE, NULL, spectator, 0, origin);
        break;
    case OUTCOME_UNFINISHED:
        if (origin != ORIGIN_CHANCE && spectator->fault != FAULT_TIME)
            sight(survey, FINDING_UNFINISHED, NULL, spectator, 0, origin);
        break;
    case OUTCOME_FINISHED:
        if (survey->smallest.count < (origin == ORIGIN_WALK ? SMALLEST_KEPT : 1)) {
            const Spectator *copy = spectator_copy(survey->arena, survey->evidence.program, spectator);
            ARRAY_PUSH(survey->arena, &survey->smallest, copy);
        }
        try_rules(survey, spectator, origin, fuel);
        add_to_evidence(survey, spectator, origin);
        break;
    }
}

typedef struct Walk {
    Survey *survey;
    const Fuel *fuel;
    uint64_t runs, most_runs, mishaps;
    size_t enough_evidence;
} Walk;

static bool visit(void *context, const Spectator *spectator) {
    Walk *walk = context;
    Survey *survey = walk->survey;
    if (++walk->runs <= survey->walked) return true;
    if (spectator->outcome == OUTCOME_UNFINISHED && spectator->fault == FAULT_TIME) return false;
    survey->walked++;
    survey->population += spectator->outcome != OUTCOME_EXCLUDED;
    survey_meet(survey, spectator, ORIGIN_WALK, walk->fuel);
    if (walk->runs % 1024 == 0) fuel_report(walk->fuel, "trying spectators", survey->population, 0);
    walk->mishaps += spectator_met_limit(spectator);
    return walk->runs < walk->most_runs && survey->evidence.spectators.count < walk->enough_evidence &&
           walk->mishaps < MOST_MISHAPS && !survey_found(survey, FINDING_TOO_LARGE) &&
           !survey->sightings[FINDING_STUCK].smallest;
}

void survey_walk(Survey *survey, uint64_t most_runs, size_t enough_evidence, const Fuel *fuel) {
    if (survey->met_everyone || survey->walked >= most_runs) return;
    Walk walk = {survey, fuel, 0, most_runs, 0, enough_evidence};
    survey->met_everyone = walk_smallest_first(survey->evidence.program, fuel, visit, &walk) == WALK_COMPLETE;
    survey->evidence.complete |= survey->met_everyone && !survey->overflowed &&
                                 !survey_found(survey, FINDING_UNFINISHED) &&
                                 !survey_found(survey, FINDING_TOO_LARGE);
}

void survey_draw(Survey *survey, uint64_t draws, const Fuel *fuel) {
    Arena scratch = {0};
    const ArenaMark mark = arena_mark(&scratch);
    size_t mishaps = 0;
    for (uint64_t i = 0;
         i < draws && !survey->met_everyone && mishaps / 2 < MOST_MISHAPS && !fuel_is_out(fuel); i++) {
        const Spread spread = i % 2 && mishaps < MOST_MISHAPS ? SPREAD_WIDE : SPREAD_HUMAN;
        const Spectator spectator =
            spectator_draw(&scratch, survey->evidence.program, NULL, spread, &survey->random, fuel);
        mishaps += spectator_met_limit(&spectator);
        survey_meet(survey, &spectator, ORIGIN_CHANCE, fuel);
        arena_release(&scratch, mark);
    }
    arena_free(&scratch);
}
