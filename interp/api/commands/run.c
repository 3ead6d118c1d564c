#include "api/call.h"
#include "report/one_run.h"
#include "report/values.h"
#include "run/draw.h"

static void find_verdict(BachetCall *call, SingleRun *run) {
    if (run->verdict) return;
    run->verdict = ARENA_NEW(run->arena, Verdict);
    *run->verdict = call_verdict(call, run->program, NEED_ANY_RULE, &run->fuel);
}

/* The author's rule is performed whether or not it holds, so it needs no verdict. */
static void find_rules(BachetCall *call, SingleRun *run) {
    run->rules = program_settled_rules(run->program);
    if (run->rules) return;
    find_verdict(call, run);
    if (run->verdict->program) run->program = run->verdict->program;
    run->rules = rules_for_every_target(run->verdict);
}

static bool all_are_named(const SingleRun *run) {
    for (size_t i = 0; i < run->program->choices.count; i++)
        if (value_is_none(run->fixed[run->program->choices.items[i]])) return false;
    return true;
}

static bool makes_named_choices(const SingleRun *run, const Spectator *spectator) {
    for (size_t i = 0; i < run->program->choices.count; i++) {
        const size_t slot = run->program->choices.items[i];
        if (!value_is_none(run->fixed[slot]) && !value_equal(run->fixed[slot], spectator->names[slot]))
            return false;
    }
    return true;
}

/* If none is found, the last one who was turned away. */
static const Spectator *find_spectator(BachetCall *call, SingleRun *run) {
    const Fuel fuel = fuel_for_wording(&run->fuel);
    Random random = {run->seed};
    Spectator *drawn = ARENA_NEW(run->arena, Spectator);
    *drawn = spectator_random(run->arena, run->program, run->fixed, &random, &fuel);
    if (drawn->outcome != OUTCOME_EXCLUDED || run->all_are_named) return drawn;
    find_verdict(call, run);
    const Spectators *known = &run->verdict->spectators;
    for (size_t i = 0; i < known->count; i++) {
        const Spectator *one = known->items[(run->seed + i) % known->count];
        if (makes_named_choices(run, one)) return one;
    }
    return drawn;
}

static BachetStatus refuse_spectator(BachetCall *call, const SingleRun *run) {
    const Statement *at = run->spectator->stopped_at;
    Buffer named = {.arena = run->arena};
    for (size_t i = 0; i < run->program->choices.count; i++) {
        const size_t slot = run->program->choices.items[i];
        if (!value_is_none(run->fixed[slot]))
            buffer_format(&named, "%s%s = %s", named.length ? ", " : " with ",
                          run->program->names.items[slot].name,
                          report_name_value(run->arena, run->program, slot, run->fixed[slot]));
    }
    const char *message = format_string(
        run->arena, "%s%s", run->all_are_named ? "there is no spectator" : "no spectator was found",
        buffer_string(&named));
    const bool left_over = !at || at == run->program->reveal;
    return output_error_at(call, at ? at->span : (Span){0}, message,
                           left_over ? "the script makes fewer choices than that" : "this does not allow it");
}

static void perform_rules(SingleRun *run, const Fuel *fuel) {
    if (!run->rules || run->spectator->outcome != OUTCOME_FINISHED) return;
    for (size_t i = 0; i < run->program->targets.count; i++)
        ARRAY_PUSH(run->arena, &run->revealed,
                   evaluate(run->arena, run->program, run->rules[i], run->spectator->names, fuel));
}

static BachetStatus status_of_fault(Fault fault) {
    if (fault_is_size_limit(fault)) return BACHET_ERROR;
    return fault_is_stuck(fault) ? BACHET_FAILS : BACHET_UNDECIDED;
}

static BachetStatus status_of(const SingleRun *run) {
    if (run->spectator->outcome != OUTCOME_FINISHED) return status_of_fault(run->spectator->fault);
    if (!run->rules) return report_status(run->verdict);
    for (size_t i = 0; i < run->revealed.count; i++) {
        const Value revealed = run->revealed.items[i];
        if (value_is_fault(revealed)) return status_of_fault(revealed.fault);
        if (!value_equal(revealed, run->spectator->targets[i])) return BACHET_FAILS;
    }
    return BACHET_WORKS;
}

static BachetStatus start(BachetCall *call) {
    SingleRun run = {.seed = call->seed, .seed_is_fresh = !call_option(call, "seed"), .arena = call->arena};
    run.program = call_script(call);
    if (!run.program) return BACHET_ERROR;
    run.fixed = call_bindings(call, run.program, &run.program->choices);
    if (!run.fixed) return BACHET_ERROR;
    run.all_are_named = all_are_named(&run);

    run.fuel = call_fuel(call);
    find_rules(call, &run);
    run.spectator = find_spectator(call, &run);
    if (call_is_cancelled(call)) return BACHET_ERROR;
    const Spectator *spectator = run.spectator;
    if (spectator->outcome == OUTCOME_EXCLUDED) return refuse_spectator(call, &run);
    if (spectator->outcome == OUTCOME_TOO_LARGE)
        return output_error_at(call, spectator->stopped_at->span, fault_cause(run.arena, spectator->fault),
                               NULL);

    const Fuel fuel = fuel_for_wording(&run.fuel);
    perform_rules(&run, &fuel);
    if (call->wants_json) output_json(call, report_run_json(&run, &fuel));
    if (call->wants_text) report_run_text(&call->out, &run, &fuel);
    return status_of(&run);
}

static const BachetOption OPTIONS[] = {
    {"seed", 0, "N", "choices that are not named are random; draw the same ones each time"}};

const Command run_command = {
    .about = {.name = "run",
              .usage = "SCRIPT [x=6 ...]",
              .summary = "one spectator, step by step, then the reveal",
              .examples = "bachet run my.trick x=6\n"
                          "bachet run my.trick x=7/2 'dice=[3, 5, 2]' hand=left\n"
                          "bachet run cards-21 --seed 1\n",
              OPTIONS_ARE(OPTIONS)},
    .start = start,
};
