#include "cli/command.h"
#include "report/crowd.h"

static bool read_options(Invocation *invocation, CrowdRun *run) {
    if (!invocation_count(invocation, "spectators", 1, INT64_MAX, &run->simulation.draws) ||
        !invocation_jobs(invocation, &run->crowd.jobs) || !invocation_seed(invocation, &run->simulation.seed))
        return false;
    if (!invocation_option(invocation, "all") != !run->simulation.draws) return true;
    (void)invocation_error(invocation,
                           "give either --all, for every spectator, or -n 1000, for so many at random");
    return false;
}

static bool find_verdict(Invocation *invocation, CrowdRun *run) {
    if (run->verdict) return true;
    run->verdict = ARENA_NEW(run->arena, Verdict);
    if (!invocation_derive(invocation, run->crowd.program, NEED_ANY_RULE, &run->preparing, run->verdict))
        return false;
    run->crowd.program = run->verdict->program;
    return true;
}

/* The author's rule is performed whether or not it holds, so it needs no verdict. */
static bool find_rules(Invocation *invocation, CrowdRun *run) {
    const Expr *const *rules = program_settled_rules(run->crowd.program);
    if (!rules && !find_verdict(invocation, run)) return false;
    if (!rules) rules = rules_for_every_target(run->verdict);
    run->has_rules = rules != NULL;
    run->simulation.rules =
        rules ? rules : ARENA_ARRAY(run->arena, const Expr *, run->crowd.program->targets.count);
    return true;
}

static void find_model(CrowdRun *run, const Fuel *fuel) {
    const Fuel half = fuel_share(fuel, 0.5);
    run->crowd.model = run->verdict ? verdict_model(run->arena, run->verdict, &half)
                                    : model_build(run->arena, run->crowd.program, &half, NULL);
}

static bool find_pool(Invocation *invocation, CrowdRun *run, const Fuel *fuel) {
    Crowd crowd = run->crowd;
    const Fuel half = fuel_share(fuel, 0.5);
    crowd.fuel = &half;
    if (crowd_is_easy_to_draw(&crowd)) return true;
    if (!find_verdict(invocation, run)) return false;
    const Verdict *verdict = run->verdict;
    Spectators known = {0};
    for (size_t i = 0; i < verdict->spectators.count; i++)
        ARRAY_PUSH(run->arena, &known, verdict->spectators.items[i]);
    for (size_t i = 0; i < COUNT_OF(verdict->witnesses); i++)
        if (verdict->witnesses[i] && verdict->witnesses[i]->outcome != OUTCOME_EXCLUDED)
            ARRAY_PUSH(run->arena, &known, verdict->witnesses[i]);
    crowd.fuel = fuel;
    if (verdict->reason != REASON_NOBODY) run->simulation.pool = crowd_search(run->arena, &crowd, &known);
    if (!run->simulation.pool.count) run->simulation.draws = 0;
    return true;
}

static BachetStatus refuse_endless(Invocation *invocation, const CrowdRun *run) {
    const Program *program = run->crowd.program;
    Span span = {0};
    for (size_t i = program->choices.count; i-- > 0;) {
        const Statement *choice = program->names.items[program->choices.items[i]].first_binding;
        if (choice && choice->kind == STATEMENT_CHOICE && choice->domain.kind != DOMAIN_LIST &&
            choice->domain.kind != DOMAIN_RANGE)
            span = choice->span;
    }
    return invocation_error_at(invocation, span, "--all cannot run everyone: a choice has no end",
                               "bound it, as with `in 1..1000`, or draw spectators with -n 1000");
}

static BachetStatus status_of(Invocation *invocation, const CrowdRun *run) {
    const Tally *tally = &run->tally;
    if (tally->wrong || tally->stuck) return BACHET_FAILS;
    if (!tally->spectators && invocation_option(invocation, "all")) return BACHET_FAILS;
    if (!tally->spectators || !run->has_rules)
        return run->verdict->kind == VERDICT_FAILS ? BACHET_FAILS : BACHET_UNDECIDED;
    return tally->unfinished ? BACHET_UNDECIDED : BACHET_WORKS;
}

static BachetStatus simulate(Invocation *invocation) {
    CrowdRun run = {.seed_is_fresh = !invocation_option(invocation, "seed"),
                    .arena = invocation->arena,
                    .crowd.fuel = &invocation->unlimited,
                    .simulation.wants_histogram = !invocation->json};
    if (!read_options(invocation, &run)) return BACHET_ERROR;
    run.crowd.program = invocation_script(invocation);
    if (!run.crowd.program || !invocation_done(invocation)) return BACHET_ERROR;

    run.preparing = invocation_fuel(invocation);
    if (!find_rules(invocation, &run)) return BACHET_ERROR;
    const Fuel rest = fuel_for_wording(&run.preparing);
    find_model(&run, &rest);
    const bool all = !run.simulation.draws;
    if (!all && !find_pool(invocation, &run, &rest)) return BACHET_ERROR;

    if (all || run.simulation.draws) run.tally = crowd_simulate(run.arena, &run.crowd, &run.simulation);
    if (invocation_interrupted(invocation)) return BACHET_ERROR;
    if (run.tally.end == CROWD_ENDLESS) return refuse_endless(invocation, &run);
    const Spectator *too_large = run.tally.first_unfinished;
    if (too_large && too_large->outcome == OUTCOME_TOO_LARGE)
        return invocation_error_at(invocation, too_large->stopped_at->span,
                                   fault_cause(run.arena, too_large->fault), NULL);

    if (!run.tally.spectators && !find_verdict(invocation, &run)) return BACHET_ERROR;

    const Fuel fuel = fuel_for_wording(&run.preparing);
    if (invocation->json)
        output_json(invocation, report_crowd_json(&run, &fuel));
    else
        output_text(invocation, report_crowd_text(&run, &fuel));
    return status_of(invocation, &run);
}

static const Option OPTIONS[] = {
    {"all", 0, NULL, "run every spectator; no choice may be endless"},
    {"spectators", 'n', "N", "run so many random spectators"},
    {"seed", 0, "N", "draw the same spectators each time"},
    JOBS_OPTION,
};

const Command simulate_command = {
    .name = "simulate",
    .usage = "SCRIPT (--all | -n N)",
    .summary = "run a crowd, each spectator for real, and count those whom the rule reveals",
    .examples = "bachet simulate cards-21 --all\n"
                "bachet simulate my.trick -n 1000000 --seed 1\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = simulate,
};
