#include "derive/rule_search.h"

#include "derive/parametric/parametric.h"
#include "derive/read_back.h"
#include "derive/written_out.h"

enum { RUNS_FOR_EACH_WANTED = 16, MOST_RUNS_FOR_A_TABLE = 2000000 };

static bool needs_no_rule(const Derivation *derivation) {
    const Sample *sample = derivation->sample;
    return counterexample_exists(sample->stuck) || counterexample_exists(sample->look_alikes) ||
           fuel_is_out(derivation->fuel);
}

static const Proof *prove_rule(const Derivation *derivation, size_t target, const Expr *rule) {
    if (!rule || needs_no_rule(derivation)) return NULL;
    return decide(derivation->analysis, question_on_rule(target, rule), derivation->fuel).proof;
}

/* The finders' side of the sample, which has to be brought up to date whenever that grows. */
typedef struct Guessing {
    const Derivation *derivation;
    Evidence evidence;
} Guessing;

static void update_evidence(Guessing *guessing) {
    const Analysis *analysis = guessing->derivation->analysis;
    guessing->evidence = (Evidence){analysis->program, analysis->model, analysis->sample.distinct,
                                    analysis->sample.is_complete};
}

static Ruling judge(void *context, size_t target, const Expr *rule) {
    Guessing *guessing = context;
    const size_t before = guessing->evidence.spectators.count;
    const Proof *proof = prove_rule(guessing->derivation, target, rule);
    update_evidence(guessing);
    if (proof) return RULING_HOLDS;
    if (needs_no_rule(guessing->derivation)) return RULING_STOP;
    return guessing->evidence.spectators.count > before ? RULING_BROKEN : RULING_UNKNOWN;
}

static bool gather(void *context, size_t wanted) {
    Guessing *guessing = context;
    const Evidence before = guessing->evidence;
    const size_t count = before.spectators.count;
    Sample *sample = guessing->derivation->sample;
    if (wanted <= count || needs_no_rule(guessing->derivation)) return false;
    const Fuel fuel = derivation_fuel(guessing->derivation);
    if (wanted < MOST_RUNS_FOR_A_TABLE / RUNS_FOR_EACH_WANTED) {
        sample_walk(sample, (uint64_t)wanted * RUNS_FOR_EACH_WANTED, count + (wanted - count + 1) / 2, &fuel);
        sample_draw(sample, wanted > sample->distinct.count ? wanted - sample->distinct.count : 0, &fuel);
    } else if (!before.model || !model_is_endless(before.model)) {
        sample_walk(sample, MOST_RUNS_FOR_A_TABLE, SIZE_MAX, &fuel);
    }
    update_evidence(guessing);
    return sample->distinct.count > count || sample->is_complete != before.complete;
}

static const Proof *ask_finders(const Derivation *derivation, size_t target, Effort effort) {
    /* The finders can use a model, but a complete sample does not justify a costly one. */
    (void)(derivation->sample->is_complete ? analysis_simple_model : analysis_model)(derivation->analysis,
                                                                                     derivation->fuel);
    Guessing guessing = {.derivation = derivation};
    update_evidence(&guessing);
    const Expr *rule = find_rule(derivation->arena, &guessing.evidence, target, effort,
                                 &(Judge){judge, gather, &guessing}, derivation->fuel);
    return rule ? decided_proof(derivation->analysis, question_on_rule(target, rule)) : NULL;
}

bool rule_search(Derivation *derivation, Effort effort) {
    bool found_all = true;
    for (size_t target = 0; target < derivation->program->targets.count; target++) {
        if (!derivation->found[target] && !needs_no_rule(derivation) && derivation->sample->distinct.count)
            derivation->found[target] = ask_finders(derivation, target, effort);
        found_all = found_all && derivation->found[target];
    }
    return found_all;
}

static const Expr *authors_rule_written_out(const Derivation *derivation, size_t target) {
    const Program *program = derivation->program;
    if (!proof_of_authors_rule(derivation, target)) return NULL;
    const Expr *rule = written_out(derivation->arena, program, program->rules.items[target]);
    return rule ? read_back(derivation->arena, program, rule) : NULL;
}

void rule_search_last_resorts(Derivation *derivation) {
    for (size_t target = 0; target < derivation->program->targets.count; target++) {
        const Proof **found = &derivation->found[target];
        if (!*found) *found = prove_rule(derivation, target, authors_rule_written_out(derivation, target));
        if (*found || needs_no_rule(derivation) || !derivation->analysis->model) continue;
        const Fuel fuel = derivation_fuel(derivation);
        *found = prove_rule(derivation, target,
                            parametric_rule(derivation->arena, derivation->analysis->model, target, &fuel));
    }
}
