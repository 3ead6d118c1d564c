/* Any script gets a verdict and a report, and no random spectator breaks a trick that is said to work. */
#include "cli/report/report.h"
#include "fuzz.h"
#include "run/draw.h"

#include <string.h>

static const double SECONDS_FOR_EACH_PART = 0.1;
enum { SPECTATORS_TO_TRY = 20 };

static Budget fresh_budget(void) {
    return budget_at_most(&(Budget){0}, SECONDS_FOR_EACH_PART);
}

static void check_spectator(Arena *arena, const Verdict *verdict, const Spectator *spectator,
                            const Budget *budget) {
    fuzz_expect(spectator->outcome != OUTCOME_STUCK, "nobody is stuck in a trick that works");
    if (spectator->outcome != OUTCOME_FINISHED) return;
    for (size_t i = 0; i < verdict->program->targets.count; i++) {
        const Value revealed = evaluate(arena, verdict->program, verdict->rules[i], spectator->names, budget);
        const bool past_a_limit = value_is_fault(revealed) && !fault_is_stuck(revealed.fault);
        fuzz_expect(past_a_limit || value_equal(revealed, spectator->targets[i]), "a proved rule is right");
    }
}

static void check_works(Arena *arena, const Verdict *verdict) {
    const Budget budget = fresh_budget();
    Random random = {1};
    for (size_t i = 0; i < SPECTATORS_TO_TRY; i++) {
        const ArenaMark mark = arena_mark(arena);
        const Spectator spectator =
            spectator_draw(arena, verdict->program, NULL, SPREAD_WIDE, &random, &budget);
        check_spectator(arena, verdict, &spectator, &budget);
        arena_release(arena, mark);
    }
}

static void derive_and_report(Arena *arena, const Program *program) {
    const DeriveOptions options = {.need = NEED_BEST_RULE, .jobs = 1};
    Budget budget = fresh_budget();
    Verdict verdict = derive(arena, program, options, &budget);
    if (verdict.kind == VERDICT_ERROR) {
        fuzz_expect(!strstr(verdict.error.message, "internal"), verdict.error.message);
        return;
    }
    if (verdict.kind == VERDICT_WORKS) check_works(arena, &verdict);
    budget = fresh_budget();
    const Advice advice = advise(arena, &verdict, options, &budget);
    budget = fresh_budget();
    Buffer out = {.arena = arena};
    report_whole(&out, &verdict, &advice, &budget);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const Program *program = program_compile(&arena, fuzz_source(&arena, data, size), &diagnostics);
    if (program) derive_and_report(&arena, program);
    arena_free(&arena);
    return 0;
}
