/* Random scripts. The model, each set of methods, each claim and the verdict are held against the plain
 * interpreter: against every spectator on small domains, and against many on endless ones. */
#include "decide/strategy.h"
#include "derive/derive.h"
#include "derive/parametric/parametric.h"
#include "property/generator.h"
#include "property/ground_truth.h"
#include "property/trials.h"
#include "solver/solver.h"
#include "support/support.h"
#include "symbolic/self_composition.h"
#include "symbolic/traverse.h"
#include "syntax/expr.h"

enum {
    MOST_WORK = 12000000,
    SMALL_TRIALS = 150,
    ENDLESS_TRIALS = 40,
    DIGIT_TRIALS = 30,
    MOST_LOCATED = 40,
    MOST_PAIRED_CASES = 4
};

/* Running out of time only ever leaves something undecided, which no check objects to. */
static const double SECONDS_IF_SMALL = 2, SECONDS_IF_ENDLESS = 0.1;

typedef struct Series {
    Domains domains;
    uint64_t modelled, proofs, verdicts[VERDICT_UNDECIDED + 1];
} Series;

typedef struct Trial {
    Arena *arena;
    Series *series;
    const Program *program;
    Model *model;
    GroundTruth truth;
} Trial;

static Fuel brief(const Trial *trial) {
    return *support_fuel(trial->arena,
                         trial->series->domains == DOMAINS_SMALL ? SECONDS_IF_SMALL : SECONDS_IF_ENDLESS);
}

static const char *about(const Trial *trial, const char *complaint, const Spectator *spectator) {
    return format_string(trial->arena, "%s: %s", complaint,
                         spectator_choices_string(trial->arena, trial->program, spectator));
}

static const char *check_model(const Trial *trial) {
    const Program *program = trial->program;
    const Spectators *all = &trial->truth.finished;
    for (size_t i = 0; i < all->count; i += 1 + all->count / MOST_LOCATED) {
        const Spectator *spectator = all->items[i];
        Value *variables = NULL;
        const Case *in = model_locate(trial->arena, trial->model, spectator, &variables);
        if (!in) return about(trial, "the model has no case for one who finishes", spectator);
        if (!value_is(term_evaluate(trial->arena, in->stuck, variables), 0))
            return about(trial, "the model has one who finishes stuck", spectator);
        for (size_t j = 0; j < program->targets.count; j++)
            if (!value_equal(model_value(trial->arena, trial->model, in->targets[j], variables),
                             spectator->targets[j]))
                return about(trial, "the model has a wrong target", spectator);
        for (size_t j = 0; j < program->known.count; j++) {
            const size_t slot = program->known.items[j];
            if (!value_equal(model_value(trial->arena, trial->model, in->names[slot], variables),
                             spectator->names[slot]))
                return about(trial, "the model has a wrong answer", spectator);
        }
    }
    return NULL;
}

/* Whether any of the conditions can be true, as the solver has it with these methods. A NULL one is unknown.
 */
static Satisfiability result_of(const Trial *trial, const Terms *conditions, size_t variables,
                                unsigned allowed) {
    Solver solver = {.arena = trial->arena, .jobs = 1, .allowed = allowed};
    const Fuel fuel = fuel_part(support_fuel(trial->arena, SECONDS_IF_SMALL), MOST_WORK);
    Satisfiability all = UNSATISFIABLE;
    for (size_t i = 0; i < conditions->count && all != SATISFIABLE; i++) {
        const Query query = {trial->model->graph, conditions->items[i], variables, &fuel};
        const Satisfiability result = query.condition ? solver_solve(&solver, query).result : UNSETTLED;
        if (result != UNSATISFIABLE) all = result;
    }
    solver_close(&solver);
    return all;
}

static const char *check_method_sets_on(const Trial *trial, const char *claim, const Terms *conditions,
                                        const Spectator *witness) {
    static const unsigned method_sets[] = {METHOD_ALGEBRA, METHOD_ALGEBRA | METHOD_INTEGER_SETS,
                                           EVERY_METHOD & ~METHOD_EVERY_SPECTATOR, METHOD_EVERY_SPECTATOR};
    size_t choices = 0;
    for (size_t i = 0; i < trial->model->cases.count; i++)
        if (trial->model->cases.items[i].choices.count > choices)
            choices = trial->model->cases.items[i].choices.count;
    for (size_t i = 0; i < COUNT_OF(method_sets); i++) {
        const Satisfiability result = result_of(trial, conditions, 2 * choices, method_sets[i]);
        trial->series->proofs += result == UNSATISFIABLE;
        if (result == UNSATISFIABLE && witness)
            return about(trial, format_string(trial->arena, "methods %u overlook %s", method_sets[i], claim),
                         witness);
        if (result == SATISFIABLE && !witness && trial->truth.complete)
            return format_string(trial->arena, "methods %u imagine %s", method_sets[i], claim);
    }
    return NULL;
}

static const char *check_method_sets(const Trial *trial) {
    Arena *arena = trial->arena;
    Model *model = trial->model;
    const Fuel fuel = brief(trial);
    Terms stuck = {0}, misled = {0}, confused = {0};
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        ARRAY_PUSH(arena, &stuck, in->stuck);
        for (size_t j = 0; j < in->events.count; j++)
            if (in->events.items[j].kind == EVENT_DOUBT) ARRAY_PUSH(arena, &stuck, NULL);
        for (size_t j = 0; in->targets && j < trial->program->rules.count; j++) {
            const Term *misses = model_rule_misses(model, in, j, trial->program->rules.items[j], &fuel);
            ARRAY_PUSH(arena, &misled, misses ? term_and(model->graph, in->finishes, misses) : NULL);
        }
    }
    const char *failure = check_method_sets_on(trial, "a stuck spectator", &stuck, trial->truth.stuck);
    if (!failure && misled.count)
        failure = check_method_sets_on(trial, "a wrong rule", &misled, trial->truth.misled);
    if (failure || model->cases.count > MOST_PAIRED_CASES) return failure;
    const SelfComposition runs = self_composition_of(arena, model);
    for (size_t j = 0; j < runs.first.count; j++)
        for (size_t i = 0; i <= j; i++)
            ARRAY_PUSH(arena, &confused,
                       runs_are_confused(model->graph, &runs.first.items[i], &runs.second.items[j]));
    return check_method_sets_on(trial, "look-alikes", &confused, trial->truth.look_alike);
}

/* Each strategy alone, on an analysis that knows nothing yet. */
static const char *check_question(const Trial *trial, const char *claim, Question question,
                                  const Spectator *witness) {
    static Strategy *const strategies[] = {by_small_crowd,      by_brief_merging, by_formulas,
                                           by_running_everyone, by_long_merging,  by_running_some};
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        const Fuel fuel = brief(trial);
        Analysis *analysis = analysis_of(trial->arena, trial->program, 1);
        if (strategies[i] == by_formulas || strategies[i] == by_running_everyone)
            analysis->model = trial->model;
        const Attempt attempt = strategies[i](analysis, question, &fuel);
        if (attempt.answer == ANSWER_HOLDS && witness)
            return about(trial, format_string(trial->arena, "strategy %zu overlooks %s", i, claim), witness);
        if (attempt.answer == ANSWER_BROKEN && !witness && trial->truth.complete)
            return about(trial, format_string(trial->arena, "strategy %zu imagines %s", i, claim),
                         attempt.counterexample.spectators[0]);
    }
    return NULL;
}

static const char *check_claims(const Trial *trial) {
    const GroundTruth *truth = &trial->truth;
    const Exprs *rules = &trial->program->rules;
    const Spectator *somebody = truth->finished.count ? truth->finished.items[0] : NULL;
    const char *failure =
        check_question(trial, "a stuck spectator", (Question){.kind = QUESTION_ALL_FINISH}, truth->stuck);
    if (!failure)
        failure = check_question(trial, "look-alikes", (Question){.kind = QUESTION_NO_LOOK_ALIKES},
                                 truth->look_alike);
    if (!failure) failure = check_question(trial, "somebody", (Question){.kind = QUESTION_NOBODY}, somebody);
    if (failure || rules->count != 1) return failure;
    return check_question(trial, "a wrong rule", (Question){QUESTION_RULE_HOLDS, 0, rules->items[0]},
                          truth->misled);
}

/* A guess may be wrong, but one that is proved must be right. */
static const char *check_suggestion(const Trial *trial) {
    const Fuel fuel = brief(trial);
    const Expr *rule = trial->model ? parametric_rule(trial->arena, trial->model, 0, &fuel) : NULL;
    Analysis *analysis = analysis_of(trial->arena, trial->program, 1);
    if (!rule || !decide(analysis, (Question){QUESTION_RULE_HOLDS, 0, rule}, &fuel).proof) return NULL;
    for (size_t i = 0; i < trial->truth.finished.count; i++)
        if (rule_misleads(trial->program, rule, 0, trial->truth.finished.items[i]))
            return about(trial, expr_string(trial->arena, rule), trial->truth.finished.items[i]);
    return NULL;
}

static const char *check_verdict(const Trial *trial, Random *random) {
    const Fuel fuel = brief(trial);
    const Verdict verdict =
        derive(trial->arena, trial->program, (DeriveOptions){.need = NEED_ANY_RULE, .jobs = 1}, &fuel);
    trial->series->verdicts[verdict.kind]++;
    const GroundTruth truth = verdict.program == trial->program
                                  ? trial->truth
                                  : ground_truth_of(trial->arena, verdict.program, random);
    return verdict_complaint(trial->arena, &verdict, &truth);
}

static const char *agrees_with_spectators(Arena *arena, Random *random, void *context) {
    Trial trial = {.arena = arena, .series = context};
    const char *text = generate_script(arena, random, trial.series->domains);
    Diagnostics diagnostics = {.arena = arena};
    trial.program = program_compile(arena, support_source(arena, text), &diagnostics);
    if (!trial.program) return format_string(arena, "%s\n%s", diagnostics.list.items[0].message, text);
    trial.truth = ground_truth_of(arena, trial.program, random);
    const Fuel fuel = brief(&trial);
    trial.model = model_build(arena, trial.program, &fuel, NULL);
    trial.series->modelled += trial.model != NULL;
    const char *failure = trial.model ? check_model(&trial) : NULL;
    if (!failure && trial.model) failure = check_method_sets(&trial);
    if (!failure) failure = check_claims(&trial);
    if (!failure && trial.series->domains == DOMAINS_ENDLESS) failure = check_suggestion(&trial);
    if (!failure) failure = check_verdict(&trial, random);
    return failure ? format_string(arena, "%s\n%s", failure, text) : NULL;
}

static void run_series(Domains domains, uint64_t usual_count) {
    Series series = {.domains = domains};
    const uint64_t failures = run_trials(usual_count, agrees_with_spectators, &series);
    print_message("%lu scripts modelled, %lu proofs; %lu work, %lu fail, %lu undecided\n",
                  (unsigned long)series.modelled, (unsigned long)series.proofs,
                  (unsigned long)series.verdicts[VERDICT_WORKS],
                  (unsigned long)series.verdicts[VERDICT_FAILS],
                  (unsigned long)series.verdicts[VERDICT_UNDECIDED]);
    assert_int_equal(failures, 0);
    assert_true(series.proofs >= trial_count(usual_count) / 4);
    assert_true(series.verdicts[VERDICT_WORKS] >= trial_count(usual_count) / 40);
}

static void small_domains(void **state) {
    (void)state;
    run_series(DOMAINS_SMALL, SMALL_TRIALS);
}

static void endless_domains(void **state) {
    (void)state;
    run_series(DOMAINS_ENDLESS, ENDLESS_TRIALS);
}

static void endless_digits(void **state) {
    (void)state;
    run_series(DOMAINS_DIGITS, DIGIT_TRIALS);
}

/* An argument runs only the tests whose names match it. */
int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_domains), cmocka_unit_test(endless_domains),
                                       cmocka_unit_test(endless_digits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
