/* Random scripts, with the fuel, the time or the stack running out at a random point. Whatever is then said
 * must be true; being undecided always is. */
#include "decide/strategy.h"
#include "derive/advice/advice.h"
#include "property/generator.h"
#include "property/ground_truth.h"
#include "property/trials.h"
#include "support/support.h"
#include "syntax/expr.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

enum { TRIALS = 40, DERIVATIONS = 8, QUESTIONS = 24, MOST_COMPARED = 1500 };

typedef struct Series {
    Domains domains;
    uint64_t decided, undecided;
} Series;

typedef struct Trial {
    Arena *arena;
    Random *random;
    Series *series;
    GroundTruth readings[2]; /* the second is of a bare `reveal` that is no prediction */
} Trial;

/* Each count of bits from `least` up to `most` is as likely. */
static uint64_t of_any_size(Random *random, uint64_t least, uint64_t most) {
    const uint64_t top = UINT64_C(1) << (least + random_below(random, most - least));
    return top + random_below(random, top);
}

/* As a deadline that passes at one of the looks at the clock. */
static bool counts_down(void *looks_left) {
    return atomic_fetch_sub((_Atomic int64_t *)looks_left, 1) <= 0;
}

static Fuel scant_fuel(const Trial *trial) {
    Random *random = trial->random;
    _Atomic int64_t *looks_left = ARENA_NEW(trial->arena, _Atomic int64_t);
    *looks_left = (int64_t)of_any_size(random, 0, 13);
    Meter *meter = ARENA_NEW(trial->arena, Meter);
    *meter = meter_start((Supervisor){.is_cancelled = counts_down, .context = (void *)looks_left});
    if (random_below(random, 6) == 0)
        meter->stack_end = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)of_any_size(random, 10, 15);
    const Fuel unlimited = fuel_unlimited(meter);
    return fuel_part(&unlimited, of_any_size(random, 11, 25));
}

/* As QUESTION_HOW_MANY_FAIL counts. */
static bool fails(const GroundTruth *truth, const Spectator *spectator) {
    const Program *program = truth->program;
    bool is_failure = spectator->outcome == OUTCOME_STUCK;
    for (size_t i = 0; i < program->rules.count && !is_failure; i++)
        is_failure = rule_misleads(program, program->rules.items[i], i, spectator);
    for (size_t i = 0; !program->rules.count && i < truth->finished.count && !is_failure; i++)
        is_failure = spectators_are_confused(program, spectator, truth->finished.items[i]);
    return is_failure;
}

static bool meets(Arena *arena, const Program *program, const Expr *condition, const Spectator *spectator) {
    return value_is(evaluate(arena, program, condition, spectator->names, UNLIMITED_FUEL), 1);
}

static const char *check_advice(Arena *arena, const GroundTruth *truth, const Advice *advice) {
    const size_t finished = truth->finished.count, population = finished + truth->all_stuck.count;
    if (population > MOST_COMPARED) return NULL;
    /* Among only some spectators, one may seem to have no look-alike. */
    const bool knows_who_fails = truth->complete || truth->program->rules.count;
    uint64_t failing = 0;
    for (size_t i = 0; i < population; i++) {
        const Spectator *one = i < finished ? truth->finished.items[i] : truth->all_stuck.items[i - finished];
        const bool is_failure = fails(truth, one);
        failing += is_failure;
        if (advice->condition && (knows_who_fails || is_failure) &&
            meets(arena, truth->program, advice->condition, one) != (is_failure != advice->describes_working))
            return format_string(arena, "%s misdescribes %s", expr_string(arena, advice->condition),
                                 spectator_choices_string(arena, truth->program, one));
    }
    if (advice->population && truth->complete &&
        (advice->failing != failing || advice->population != population))
        return format_string(arena, "%" PRIu64 " of %" PRIu64 " are said to fail, not %" PRIu64 " of %zu",
                             advice->failing, advice->population, failing, population);
    return NULL;
}

static const char *check_derivation(const Trial *trial) {
    const Fuel fuel = scant_fuel(trial);
    const DeriveOptions options = {.need = (Need)random_below(trial->random, NEED_VERDICT + 1),
                                   .jobs = 1 + (unsigned)random_below(trial->random, 2),
                                   .stop_at_any_fault = random_below(trial->random, 4) == 0};
    Verdict verdict = derive(trial->arena, trial->readings[0].program, options, &fuel);
    const bool is_too_deep = verdict.kind == VERDICT_ERROR && strstr(verdict.error.message, "too deeply");
    ++*(verdict.kind == VERDICT_UNDECIDED || is_too_deep ? &trial->series->undecided
                                                         : &trial->series->decided);
    if (is_too_deep) return NULL;
    const GroundTruth *truth = &trial->readings[verdict.program != trial->readings[0].program];
    const char *complaint = verdict_complaint(trial->arena, &verdict, truth);
    if (complaint) return complaint;
    const Advice advice = advise(trial->arena, &verdict, options, &fuel);
    return check_advice(trial->arena, truth, &advice);
}

/* Sets `witness` to one who shows that the answer is no, if the truth has any. */
static Question any_question(const Trial *trial, const Spectator **witness) {
    const GroundTruth *truth = &trial->readings[0];
    const Program *program = truth->program;
    Question question = {.kind = (QuestionKind)random_below(trial->random, QUESTION_HOW_MANY_FAIL + 1)};
    *witness = question.kind == QUESTION_ALL_FINISH       ? truth->stuck
               : question.kind == QUESTION_NO_LOOK_ALIKES ? truth->look_alike
                                                          : NULL;
    if (question.kind != QUESTION_RULE_HOLDS && question.kind != QUESTION_NOBODY) return question;
    question.expr = expr_small(trial->arena, (int64_t)random_below(trial->random, 3));
    if (question.kind == QUESTION_NOBODY)
        question.expr = expr_operator(trial->arena, OPERATOR_EQUAL, program->targets.items[0],
                                      expr_copy(trial->arena, question.expr));
    if (random_below(trial->random, 2) && (question.kind == QUESTION_NOBODY || program->rules.count))
        question.expr = question.kind == QUESTION_NOBODY ? NULL : program->rules.items[0];
    for (size_t i = 0; i < truth->finished.count && !*witness; i++) {
        const Spectator *one = truth->finished.items[i];
        if (question.kind == QUESTION_RULE_HOLDS
                ? rule_misleads(program, question.expr, 0, one)
                : !question.expr || meets(trial->arena, program, question.expr, one))
            *witness = one;
    }
    return question;
}

/* Whatever one attempt leaves half done is there for the next. */
static void disturb(const Trial *trial, Analysis *analysis, Question question) {
    const Fuel fuel = scant_fuel(trial);
    const uint64_t size = of_any_size(trial->random, 0, 12), way = random_below(trial->random, 4);
    if (way == 0) sample_walk(&analysis->sample, size, SIZE_MAX, &fuel);
    if (way == 1) sample_draw(&analysis->sample, size / 64, &fuel);
    if (way == 2 && question.kind != QUESTION_HOW_MANY_FAIL) {
        analysis->runs_allowed_for_merging = 0;
        (void)by_long_merging(analysis, question, &fuel);
    }
}

static const char *check_question(const Trial *trial, Analysis *analysis) {
    const GroundTruth *truth = &trial->readings[0];
    const Spectator *witness = NULL;
    const Question question = any_question(trial, &witness);
    disturb(trial, analysis, question);
    const Fuel fuel = scant_fuel(trial);
    const Decision decision = decide(analysis, question, &fuel);
    const Spectator *shown = decision.counterexample.spectators[0];
    if ((decision.proof && witness) || (shown && !witness && truth->complete && !spectator_met_limit(shown)))
        return format_string(trial->arena, "question %d is answered wrongly: %s", question.kind,
                             spectator_choices_string(trial->arena, truth->program, shown ? shown : witness));
    const Advice count = {.failing = decision.failing, .population = decision.population};
    return count.population ? check_advice(trial->arena, truth, &count) : NULL;
}

static const char *says_only_what_is_true(Arena *arena, Random *random, void *context) {
    Trial trial = {.arena = arena, .random = random, .series = context};
    const char *text = generate_script(arena, random, trial.series->domains), *failure = NULL;
    const Program *program = support_compile(arena, text);
    trial.readings[0] = ground_truth_of(arena, program, random);
    if (program->if_no_prediction)
        trial.readings[1] = ground_truth_of(arena, program->if_no_prediction, random);
    for (size_t i = 0; i < DERIVATIONS && !failure; i++) failure = check_derivation(&trial);
    Analysis *analysis = NULL;
    for (size_t i = 0; i < QUESTIONS && !failure; i++) {
        if (i % (QUESTIONS / 3) == 0) {
            analysis = analysis_of(arena, program, 1 + (unsigned)random_below(random, 2));
            analysis->sample.lists_members = random_below(random, 2);
            if (random_below(random, 2)) analysis->misfit.cause = "the test wants the other strategies";
        }
        failure = check_question(&trial, analysis);
    }
    return failure ? format_string(arena, "%s\n%s", failure, text) : NULL;
}

static void run_series(Domains domains) {
    Series series = {.domains = domains};
    const uint64_t failures = run_trials(TRIALS, says_only_what_is_true, &series);
    print_message("%" PRIu64 " decided, %" PRIu64 " undecided\n", series.decided, series.undecided);
    assert_int_equal(failures, 0);
    assert_true(series.decided >= trial_count(TRIALS) / 4);
    assert_true(series.undecided >= trial_count(TRIALS) / 4);
}

static void small_domains(void **state) {
    (void)state;
    run_series(DOMAINS_SMALL);
}

static void endless_domains(void **state) {
    (void)state;
    run_series(DOMAINS_ENDLESS);
}

static void endless_digits(void **state) {
    (void)state;
    run_series(DOMAINS_DIGITS);
}

static void forgotten_choices(void **state) {
    (void)state;
    run_series(DOMAINS_FORGETFUL);
}

/* An argument runs only the tests whose names match it. */
int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_domains), cmocka_unit_test(endless_domains),
                                       cmocka_unit_test(endless_digits), cmocka_unit_test(forgotten_choices)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
