/* The order of work: the smallest spectators first, then proofs, and a longer search for what those leave
 * open. */
#include "derive/conclusion.h"
#include "derive/rule_search.h"
#include "run/draw.h"

#include <math.h>

enum {
    FIRST_RUNS = 32,
    FIRST_RUNS_IF_EXCLUDED = 1024,
    FIRST_SPECTATORS = 12,
    FIRST_DRAWS = 16,
    SMALL_CROWD = 5000,
    FIRST_MERGED_RUNS = 1000000,
    LEAST_GAIN_BY_MERGING = 10,
    RUNS_BEYOND_A_FAULT = 8192, /* in search of a graver fault, where no proof rules one out */
};

/* Of the time left for a search that may well be fruitless; the rest is for advice. */
static const double search_share = 0.7;

static bool found(const Inquiry *inquiry, Finding finding) {
    return survey_found(&inquiry->survey, finding);
}

/* Nothing found later would change the verdict. */
static bool is_over(const Inquiry *inquiry) {
    return found(inquiry, FINDING_STUCK) || found(inquiry, FINDING_TOO_LARGE) ||
           (inquiry->program->if_no_prediction && found(inquiry, FINDING_LOOK_ALIKES));
}

static bool has_fault(const Inquiry *inquiry) {
    return is_over(inquiry) || found(inquiry, FINDING_LOOK_ALIKES) || found(inquiry, FINDING_MISLED);
}

static bool has_seen_enough(const Inquiry *inquiry) {
    return inquiry->options.stop_at_any_fault && has_fault(inquiry);
}

static void first_look(Inquiry *inquiry) {
    Survey *survey = &inquiry->survey;
    const Fuel fuel = fuel_share(inquiry->fuel, 0.5);
    survey_walk(survey, inquiry->program->if_no_prediction ? 2 : FIRST_RUNS, SIZE_MAX, &fuel);
    if (!is_over(inquiry)) survey_walk(survey, FIRST_RUNS, SIZE_MAX, &fuel);
    if (!is_over(inquiry) && survey->population < FIRST_SPECTATORS && !found(inquiry, FINDING_UNFINISHED))
        survey_walk(survey, FIRST_RUNS_IF_EXCLUDED, FIRST_SPECTATORS, &fuel);
    /* Even past a stuck spectator, a bare `reveal` has to be settled. */
    if (inquiry->program->if_no_prediction ? !found(inquiry, FINDING_LOOK_ALIKES) : !is_over(inquiry))
        survey_draw(survey, FIRST_DRAWS, &fuel);
}

static void merge_if_worthwhile(Inquiry *inquiry, const Fuel *fuel) {
    const double worthwhile = spectator_estimate_runs(inquiry->program, fuel) / LEAST_GAIN_BY_MERGING;
    survey_merge(&inquiry->survey, (uint64_t)fmin(FIRST_MERGED_RUNS, worthwhile), fuel);
    /* So that no report spends seconds on a model, only to show its algebra. */
    if (inquiry->survey.evidence.complete) inquiry->misfit.cause = "it falls into too many separate cases";
}

/* With a packet of cards, trying a few thousand spectators is quicker than following them by algebra. */
static void meet_small_crowd(Inquiry *inquiry, const Fuel *fuel) {
    Survey *survey = &inquiry->survey;
    survey->evidence.model = model_build_if_simple(inquiry->arena, inquiry->program, fuel);
    if (!survey->evidence.model) survey_walk(survey, (uint64_t)2 * SMALL_CROWD, SIZE_MAX, fuel);
}

/* So it is with far more, if they come to few different packets. */
static void approach_large_crowd(Inquiry *inquiry, const Fuel *fuel) {
    Survey *survey = &inquiry->survey;
    survey->evidence.model = model_build_if_simple(inquiry->arena, inquiry->program, fuel);
    if (survey->evidence.complete) return;
    if (survey->smallest.count && !has_fault(inquiry))
        inquiry->widening =
            widening_of(inquiry->arena, inquiry->program, survey->smallest.items[0], inquiry->fuel);
    if (!survey->evidence.model && !inquiry->widening.model) merge_if_worthwhile(inquiry, fuel);
}

static void take_short_cuts(Inquiry *inquiry) {
    const Evidence *evidence = &inquiry->survey.evidence;
    const Fuel fuel = fuel_share(inquiry->fuel, 0.3);
    if (is_over(inquiry) || has_seen_enough(inquiry) || found(inquiry, FINDING_UNFINISHED)) return;
    if (evidence->complete && inquiry->options.need != NEED_BEST_RULE) return;
    const double runs = spectator_probe(inquiry->program, &(Random){0}, 1, &fuel).runs;
    if (runs <= SMALL_CROWD && !has_fault(inquiry))
        meet_small_crowd(inquiry, &fuel);
    else if (runs > SMALL_CROWD && !isinf(runs))
        approach_large_crowd(inquiry, &fuel);
    else
        return;
    inquiry->model_tried = evidence->model || evidence->complete;
}

static void prove_as_written(Inquiry *inquiry) {
    const Program *program = inquiry->program;
    for (size_t target = 0; target < program->rules.count; target++) {
        if (inquiry->survey.sightings[FINDING_MISLED].smallest || found(inquiry, FINDING_LOOK_ALIKES)) return;
        inquire_rule(inquiry, target, program->rules.items[target], &inquiry->as_written[target]);
    }
}

static void seek_rules(Inquiry *inquiry) {
    const Need need = inquiry->options.need;
    const bool proved_as_written = inquiry_holds_as_written(inquiry);
    if (proved_as_written && need != NEED_BEST_RULE) return;
    const bool needs_none = need == NEED_VERDICT;
    if (!(needs_none && inquiry->survey.evidence.complete) && inquiry_find_rules(inquiry, EFFORT_QUICK))
        return;
    /* A rule may be proved on the widening in far less time than it takes to compare everyone. */
    if (inquiry->widening.model && inquiry_find_rules(inquiry, EFFORT_FULL)) return;
    if (!proved_as_written) inquire_no_look_alikes(inquiry);
    if (needs_none && inquiry->no_look_alikes.holds) return;
    if (!inquiry_find_rules(inquiry, EFFORT_FULL)) inquiry_borrow_rules(inquiry);
}

static void try_to_prove(Inquiry *inquiry) {
    const bool predicts = inquiry->program->if_no_prediction != NULL;
    if (found(inquiry, FINDING_TOO_LARGE) || (predicts && found(inquiry, FINDING_LOOK_ALIKES))) return;
    if (has_seen_enough(inquiry)) return;
    /* Without a model, trying a rule on everyone shows this too. */
    if (has_fault(inquiry) || inquiry->survey.evidence.complete || inquiry->widening.model ||
        inquiry_has_model(inquiry))
        inquire_nobody_stuck(inquiry);
    if (is_over(inquiry)) return;
    inquire_somebody(inquiry);
    prove_as_written(inquiry);
    if (has_seen_enough(inquiry)) return;
    if (!found(inquiry, FINDING_LOOK_ALIKES) && !is_over(inquiry) && !inquiry->nobody_at_all.holds)
        seek_rules(inquiry);
    if (!is_over(inquiry)) inquire_nobody_stuck(inquiry);
    if (found(inquiry, FINDING_LOOK_ALIKES) && !predicts) inquire_no_look_alikes(inquiry);
}

/* Whether the fault that would be reported is the gravest there is, and shown by the smallest spectator. */
static bool is_best_fault(const Inquiry *inquiry) {
    const Sighting *sightings = inquiry->survey.sightings;
    if (found(inquiry, FINDING_STUCK)) return sightings[FINDING_STUCK].smallest;
    if (is_over(inquiry)) return true;
    if (!inquiry->nobody_stuck.holds) return false;
    if (found(inquiry, FINDING_LOOK_ALIKES)) return sightings[FINDING_LOOK_ALIKES].smallest;
    return inquiry_has_a_rule(inquiry) &&
           (!found(inquiry, FINDING_MISLED) || sightings[FINDING_MISLED].smallest);
}

static void search_further(Inquiry *inquiry, bool until_the_end) {
    Survey *survey = &inquiry->survey;
    const Fuel fuel = fuel_share(inquiry->fuel, search_share);
    for (uint64_t runs = RUNS_BEYOND_A_FAULT / 16; !survey->met_everyone && !fuel_is_out(&fuel); runs *= 4) {
        if (runs > RUNS_BEYOND_A_FAULT && (!until_the_end || has_fault(inquiry))) return;
        survey_walk(survey, runs, SIZE_MAX, &fuel);
        if (has_fault(inquiry) && is_best_fault(inquiry)) return;
        survey_draw(survey, runs / 8, &fuel);
        if (runs > UINT64_MAX / 8) runs /= 4;
    }
}

static void examine(Inquiry *inquiry, bool wrong_example) {
    const Survey *survey = &inquiry->survey;
    const bool was_complete = survey->evidence.complete;
    try_to_prove(inquiry);
    const bool faulty = has_fault(inquiry) || wrong_example, had_somebody = survey->smallest.count > 0;
    if (has_seen_enough(inquiry) || (faulty ? is_best_fault(inquiry) : inquiry_is_proved(inquiry))) return;
    search_further(inquiry, !faulty && !inquiry->options.stop_at_any_fault);
    if (survey->evidence.complete != was_complete || had_somebody != (survey->smallest.count > 0))
        try_to_prove(inquiry);
}

static Verdict derive_reading(Arena *arena, const Program *program, DeriveOptions options, const Fuel *fuel,
                              bool *predicts) {
    const size_t targets = program->targets.count;
    Inquiry inquiry = {.arena = arena,
                       .program = program,
                       .options = options,
                       .fuel = fuel,
                       .survey = {.arena = arena, .evidence.program = program},
                       .as_written = ARENA_ARRAY(arena, Claim, targets),
                       .derived = ARENA_ARRAY(arena, Claim, targets),
                       .rules = ARENA_ARRAY(arena, const Expr *, targets)};
    first_look(&inquiry);
    take_short_cuts(&inquiry);
    const Examples examples = inquiry_try_examples(&inquiry);
    examine(&inquiry, examples.wrong != NULL);
    *predicts = !found(&inquiry, FINDING_LOOK_ALIKES);
    return inquiry_conclude(&inquiry, &examples);
}

Verdict derive(Arena *arena, const Program *program, DeriveOptions options, const Fuel *fuel) {
    bool predicts = false;
    const Verdict verdict = derive_reading(arena, program, options, fuel, &predicts);
    if (predicts || !program->if_no_prediction) return verdict;
    return derive_reading(arena, program->if_no_prediction, options, fuel, &predicts);
}
