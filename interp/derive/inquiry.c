#include "derive/inquiry.h"

/* No one claim may use up the time: a later one may yet find a fault. */
static const double claim_share = 0.4;

bool inquiry_has_model(Inquiry *inquiry) {
    Evidence *evidence = &inquiry->survey.evidence;
    if (!inquiry->model_tried) {
        const Fuel for_model = fuel_share(inquiry->fuel, claim_share);
        evidence->model = model_build(inquiry->arena, inquiry->program, &for_model, &inquiry->misfit);
        inquiry->model_tried = true;
    }
    return evidence->model != NULL;
}

Crowd inquiry_crowd(Inquiry *inquiry, double share, Fuel *fuel) {
    Model *model = inquiry_has_model(inquiry) ? inquiry->survey.evidence.model : NULL;
    *fuel = fuel_share(inquiry->fuel, share);
    return (Crowd){.program = inquiry->program, .model = model, .fuel = fuel, .jobs = inquiry->options.jobs};
}

/* Where the provers are at a loss, it may yet be possible to meet every kind of spectator. */
static void try_merging(Inquiry *inquiry) {
    enum { MOST_RUNS = 20000000 };
    if (inquiry->merging_tried || inquiry->survey.evidence.complete) return;
    inquiry->merging_tried = true;
    const Fuel fuel = fuel_share(inquiry->fuel, claim_share);
    survey_merge(&inquiry->survey, MOST_RUNS, &fuel);
}

static void record(Inquiry *inquiry, Claim *claim, Proof proof) {
    *claim = (Claim){true, proof.status == PROOF_HOLDS, proof.methods};
    inquiry->methods_tried |= proof.methods;
    for (size_t i = 0; i < 2; i++)
        if (proof.witnesses[i])
            survey_meet(&inquiry->survey, proof.witnesses[i], ORIGIN_PROVER, inquiry->fuel);
    if (proof.status == PROOF_UNKNOWN && !proof.witnesses[0] && !proof.witnesses[1]) try_merging(inquiry);
}

static void settle_by_survey(Claim *claim, bool holds) {
    *claim = (Claim){true, holds, METHOD_EVERY_SPECTATOR};
}

/* Whether a prover could add anything about this kind of fault. */
static bool is_open(const Inquiry *inquiry, Claim *claim, Finding finding) {
    const Survey *survey = &inquiry->survey;
    if (claim->holds) return false;
    if (survey->evidence.complete) settle_by_survey(claim, !survey_found(survey, finding));
    return !claim->tried && !survey->sightings[finding].smallest;
}

static bool holds_when_widened(Inquiry *inquiry, Claim *claim, Proof proof) {
    if (proof.status == PROOF_HOLDS) record(inquiry, claim, proof);
    return proof.status == PROOF_HOLDS;
}

void inquire_nobody_stuck(Inquiry *inquiry) {
    if (!is_open(inquiry, &inquiry->nobody_stuck, FINDING_STUCK) ||
        holds_when_widened(inquiry, &inquiry->nobody_stuck,
                           widening_prove_nobody_stuck(inquiry->arena, &inquiry->widening, inquiry->fuel)))
        return;
    Fuel fuel;
    const Crowd crowd = inquiry_crowd(inquiry, claim_share, &fuel);
    record(inquiry, &inquiry->nobody_stuck, prove_nobody_stuck(inquiry->arena, &crowd));
}

void inquire_no_look_alikes(Inquiry *inquiry) {
    if (!is_open(inquiry, &inquiry->no_look_alikes, FINDING_LOOK_ALIKES)) return;
    const bool only_for_smaller = survey_found(&inquiry->survey, FINDING_LOOK_ALIKES);
    Fuel fuel;
    const Crowd crowd = inquiry_crowd(inquiry, only_for_smaller ? claim_share / 10 : claim_share / 2, &fuel);
    record(inquiry, &inquiry->no_look_alikes, prove_no_look_alikes(inquiry->arena, &crowd));
}

void inquire_somebody(Inquiry *inquiry) {
    Claim *claim = &inquiry->nobody_at_all;
    if (inquiry->survey.smallest.count) return;
    if (inquiry->survey.evidence.complete) settle_by_survey(claim, true);
    if (claim->tried) return;
    Fuel fuel;
    const Crowd crowd = inquiry_crowd(inquiry, claim_share, &fuel);
    record(inquiry, claim, prove_nobody(inquiry->arena, &crowd, NULL));
}

static bool fits_all_evidence(const Inquiry *inquiry, size_t target, const Expr *rule) {
    const Spectators *all = &inquiry->survey.evidence.spectators;
    for (size_t i = 0; i < all->count; i++)
        if (fuel_is_out(inquiry->fuel) ||
            rule_fit(inquiry->program, rule, target, all->items[i], inquiry->fuel) != FIT_RIGHT)
            return false;
    return true;
}

/* Without a model every claim costs a run of the whole crowd, so one run settles as many as it can. */
static void run_everyone(Inquiry *inquiry, const Crowd *crowd, size_t target, const Expr *rule, Claim *claim,
                         bool as_written) {
    const Program *program = inquiry->program;
    const Expr **rules = ARENA_ARRAY(inquiry->arena, const Expr *, program->targets.count);
    for (size_t i = 0; i < program->rules.count && as_written; i++) rules[i] = program->rules.items[i];
    rules[target] = rule;
    const Tally tally = crowd_tally(inquiry->arena, crowd, rules);
    if (tally.spectators > inquiry->most_run) inquiry->most_run = tally.spectators;
    const bool all_ran = tally.end == CROWD_COMPLETE && tally.unfinished == 0;
    const unsigned methods = tally.end == CROWD_ENDLESS ? 0 : METHOD_EVERY_SPECTATOR;
    const Proof safe = {all_ran && !tally.stuck ? PROOF_HOLDS : PROOF_UNKNOWN,
                        methods,
                        {tally.first_stuck, tally.first_unfinished}};
    if (!inquiry->nobody_stuck.holds) record(inquiry, &inquiry->nobody_stuck, safe);
    record(inquiry, claim,
           (Proof){all_ran && !tally.wrong ? PROOF_HOLDS : PROOF_UNKNOWN, methods, {tally.first_wrong}});
    for (size_t i = 0; i < program->rules.count && as_written; i++) inquiry->as_written[i] = *claim;
}

void inquire_rule(Inquiry *inquiry, size_t target, const Expr *rule, Claim *claim) {
    const Survey *survey = &inquiry->survey;
    const bool as_written = claim == &inquiry->as_written[target];
    if (claim->holds) return;
    if (survey->evidence.complete) {
        /* The survey tries the author's rules on everyone it meets, but keeps only one of those who look
         * alike. */
        const bool holds =
            as_written ? !survey_found(survey, FINDING_MISLED) : fits_all_evidence(inquiry, target, rule);
        settle_by_survey(claim, holds && !survey_found(survey, FINDING_LOOK_ALIKES));
    }
    if (claim->tried || holds_when_widened(inquiry, claim,
                                           widening_prove_rule(inquiry->arena, &inquiry->widening, target,
                                                               rule, inquiry->fuel)))
        return;
    Fuel fuel;
    const Crowd crowd =
        inquiry_crowd(inquiry, inquiry_has_model(inquiry) ? claim_share : 2 * claim_share, &fuel);
    if (crowd.model)
        record(inquiry, claim, prove_rule(inquiry->arena, &crowd, target, rule));
    else
        run_everyone(inquiry, &crowd, target, rule, claim, as_written);
    if (survey->evidence.complete) inquire_rule(inquiry, target, rule, claim);
}

Examples inquiry_try_examples(Inquiry *inquiry) {
    Examples examples = {0};
    const Block *all = &inquiry->program->examples;
    const Fuel fuel = fuel_share(inquiry->fuel, 0.5);
    for (size_t i = 0; i < all->count; i++) {
        const ExampleRun run = example_run(inquiry->arena, inquiry->program, all->items[i], &fuel);
        if (run.spectator->outcome != OUTCOME_EXCLUDED)
            survey_meet(&inquiry->survey, run.spectator, ORIGIN_CHANCE, &fuel);
        if (run.result == EXAMPLE_UNFINISHED && !examples.unfinished) examples.unfinished = all->items[i];
        if (run.result != EXAMPLE_WRONG || examples.wrong) continue;
        examples.wrong = all->items[i];
        examples.run = run;
    }
    return examples;
}
