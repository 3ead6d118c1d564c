#include "api/call.h"
#include "report/crowd.h"

static const Work WORK_OF_TRIAL_DRAWS = WORK_OF_MILLISECONDS(500);

static bool find_verdict(BachetCall *call, CrowdRun *run) {
    if (run->verdict) return true;
    run->verdict = ARENA_NEW(run->arena, Verdict);
    if (!call_derive(call, run->crowd.program, NEED_ANY_RULE, &run->preparing, run->verdict)) return false;
    run->crowd.program = run->verdict->program;
    return true;
}

/* The author's rule is performed whether or not it holds, so it needs no verdict. */
static bool find_rules(BachetCall *call, CrowdRun *run) {
    const Expr *const *rules = program_settled_rules(run->crowd.program);
    if (!rules && !find_verdict(call, run)) return false;
    if (!rules) rules = rules_for_every_target(run->verdict);
    run->has_rules = rules != NULL;
    run->simulation.rules =
        rules ? rules : ARENA_ARRAY(run->arena, const Expr *, run->crowd.program->targets.count);
    return true;
}

/* A model may be of any size, and makes the crowd far quicker. */
static void find_model(CrowdRun *run, const Fuel *fuel) {
    const Fuel half = fuel_share(fuel, 0.5);
    run->crowd.model = run->verdict ? verdict_model(run->arena, run->verdict, &half)
                                    : model_build(run->arena, run->crowd.program, &half, NULL);
}

static bool find_pool(BachetCall *call, CrowdRun *run, const Fuel *fuel) {
    Crowd crowd = run->crowd;
    const Fuel trial = fuel_part(fuel, WORK_OF_TRIAL_DRAWS);
    crowd.fuel = &trial;
    if (crowd_is_easy_to_draw(&crowd)) return true;
    if (!find_verdict(call, run)) return false;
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

static BachetStatus refuse_endless(BachetCall *call, const CrowdRun *run) {
    const Program *program = run->crowd.program;
    Span span = {0};
    for (size_t i = program->choices.count; i-- > 0;) {
        const Statement *choice = program->names.items[program->choices.items[i]].first_binding;
        if (choice && choice->kind == STATEMENT_CHOICE && choice->domain.kind != DOMAIN_LIST &&
            choice->domain.kind != DOMAIN_RANGE)
            span = choice->span;
    }
    return output_error_at(call, span, "--all cannot run everyone: a choice has no end",
                           "bound it, as with `in 1..1000`, or draw spectators with -n 1000");
}

static BachetStatus status_of(BachetCall *call, const CrowdRun *run) {
    const Tally *tally = &run->tally;
    if (tally->wrong || tally->stuck) return BACHET_FAILS;
    if (!tally->spectators && call_option(call, "all")) return BACHET_FAILS;
    if (!tally->spectators || !run->has_rules)
        return run->verdict->kind == VERDICT_FAILS ? BACHET_FAILS : BACHET_UNDECIDED;
    return tally->unfinished ? BACHET_UNDECIDED : BACHET_WORKS;
}

static BachetStatus start(BachetCall *call) {
    CrowdRun run = {.seed_is_fresh = !call_option(call, "seed"),
                    .arena = call->arena,
                    .crowd = {.fuel = &call->unlimited, .jobs = call->jobs},
                    .simulation = {.seed = call->seed, .wants_histogram = call->wants_text}};
    if (!call_count(call, "spectators", 1, INT64_MAX, &run.simulation.draws)) return BACHET_ERROR;
    const bool all = !run.simulation.draws;
    if (all == !call_option(call, "all"))
        return output_error(call,
                            "give either --all, for every spectator, or -n 1000, for so many at random");
    run.crowd.program = call_script(call);
    if (!run.crowd.program || !call_has_no_more(call)) return BACHET_ERROR;

    run.preparing = call_fuel(call);
    if (!find_rules(call, &run)) return BACHET_ERROR;
    const Fuel rest = fuel_for_wording(&run.preparing);
    find_model(&run, &rest);
    if (!all && !find_pool(call, &run, &rest)) return BACHET_ERROR;

    if (all || run.simulation.draws) run.tally = crowd_simulate(run.arena, &run.crowd, &run.simulation);
    if (call_is_cancelled(call)) return BACHET_ERROR;
    if (run.tally.end == CROWD_ENDLESS) return refuse_endless(call, &run);
    const Spectator *too_large = run.tally.first_unfinished;
    if (too_large && too_large->outcome == OUTCOME_TOO_LARGE)
        return output_error_at(call, too_large->stopped_at->span, fault_cause(run.arena, too_large->fault),
                               NULL);

    if (!run.tally.spectators && !find_verdict(call, &run)) return BACHET_ERROR;

    const Fuel fuel = fuel_for_wording(&run.preparing);
    if (call->wants_json) output_json(call, report_crowd_json(&run, &fuel));
    if (call->wants_text) report_crowd_text(&call->out, &run, &fuel);
    return status_of(call, &run);
}

static const BachetOption OPTIONS[] = {
    {"all", 0, NULL, "run every spectator; no choice may be endless"},
    {"spectators", 'n', "N", "run so many random spectators"},
    {"seed", 0, "N", "draw the same spectators each time"},
    JOBS_OPTION,
};

const Command simulate_command = {
    .about = {.name = "simulate",
              .usage = "SCRIPT (--all | -n N)",
              .summary = "run a crowd, each spectator for real, and count those whom the rule reveals",
              .examples = "bachet simulate cards-21 --all\n"
                          "bachet simulate my.trick -n 1000000 --seed 1\n",
              OPTIONS_ARE(OPTIONS)},
    .start = start,
};
