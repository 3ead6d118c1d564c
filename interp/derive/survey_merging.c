/* Completing a survey with one spectator of each kind. */
#include "derive/survey.h"

#include "run/merging_walk.h"

typedef struct Merger {
    Survey *survey;
    const Fuel *fuel;
} Merger;

static bool visit(void *context, const Spectator *spectator) {
    const Merger *merger = context;
    survey_meet(merger->survey, spectator, ORIGIN_MERGING, merger->fuel);
    return !spectator_met_limit(spectator) && !merger->survey->overflowed;
}

/* The largest place in the gravest fault, unless there is none or it is known to be the smallest; else 0. */
static uint64_t place_to_beat(const Survey *survey) {
    for (Finding finding = FINDING_STUCK; finding <= FINDING_MISLED; finding++) {
        const Sighting *sighting = &survey->sightings[finding];
        if (!survey_found(survey, finding)) continue;
        const Value place = spectator_largest_place(sighting_latest(sighting));
        return sighting->smallest || place.kind != VALUE_SMALL ? 0 : (uint64_t)place.small;
    }
    return 0;
}

void survey_merge(Survey *survey, uint64_t most_runs, const Fuel *fuel) {
    const Program *program = survey->evidence.program;
    Merger merger = {survey, fuel};
    MergingBounds bounds = {UINT64_MAX, most_runs};
    if (walk_merging(program, bounds, fuel, visit, &merger) != WALK_COMPLETE) return;
    survey->evidence.complete = true;
    /* Those who go on have their small places first, so a smaller witness may have been merged into them. */
    for (uint64_t place = place_to_beat(survey); place > 0 && place < bounds.end;
         place = place_to_beat(survey)) {
        bounds.end = place;
        (void)walk_merging(program, bounds, fuel, visit, &merger);
    }
}
