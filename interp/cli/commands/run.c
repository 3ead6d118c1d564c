#include "cli/report/decimals.h"
#include "cli/report/parts.h"
#include "cli/report/report.h"
#include "cli/system/progress.h"
#include "cli/system/style.h"
#include "explain/recipe/rule_shape.h"
#include "run/draw.h"
#include "syntax/expr.h"

#include <inttypes.h>

typedef struct Run {
    Invocation *invocation;
    Arena *arena;
    const Program *program;
    const Value *fixed; /* by global slot */
    uint64_t seed;
    Budget budget;
    Verdict *verdict; /* NULL until it is needed */
    const Expr *const *rules;
    const Spectator *spectator;
    Values revealed; /* empty if the spectator stops short, or there is no rule */
} Run;

static void find_verdict(Run *run) {
    if (run->verdict) return;
    const Budget budget = invocation_budget_for_verdict(&run->budget);
    run->verdict = ARENA_NEW(run->arena, Verdict);
    progress_begin(&budget);
    *run->verdict = derive(run->arena, run->program, (DeriveOptions){.need = NEED_ANY_RULE}, &budget);
    progress_end(&budget);
}

/* The author's rule is performed whether or not it holds, so it needs no verdict. */
static void find_rules(Run *run) {
    if (run->program->rules.count && !run->program->if_no_prediction) {
        run->rules = (const Expr *const *)run->program->rules.items;
        return;
    }
    find_verdict(run);
    if (run->verdict->program) run->program = run->verdict->program;
    if (run->verdict->kind != VERDICT_ERROR) run->rules = verdict_performed_rules(run->verdict);
    for (size_t i = 0; run->rules && i < run->program->targets.count; i++)
        if (!run->rules[i]) run->rules = NULL;
}

static bool all_are_named(const Run *run) {
    for (size_t i = 0; i < run->program->choices.count; i++)
        if (value_is_none(run->fixed[run->program->choices.items[i]])) return false;
    return true;
}

static bool makes_named_choices(const Run *run, const Spectator *spectator) {
    for (size_t i = 0; i < run->program->choices.count; i++) {
        const size_t slot = run->program->choices.items[i];
        if (!value_is_none(run->fixed[slot]) && !value_equal(run->fixed[slot], spectator->names[slot]))
            return false;
    }
    return true;
}

/* If none is found, the last one who was turned away. */
static const Spectator *find_spectator(Run *run) {
    const Budget budget = invocation_budget_after(run->invocation, &run->budget);
    Random random = {run->seed};
    Spectator *drawn = ARENA_NEW(run->arena, Spectator);
    *drawn = spectator_random(run->arena, run->program, run->fixed, &random, &budget);
    if (drawn->outcome != OUTCOME_EXCLUDED || all_are_named(run)) return drawn;
    find_verdict(run);
    const Spectators *known = &run->verdict->spectators;
    for (size_t i = 0; i < known->count; i++) {
        const Spectator *one = known->items[(run->seed + i) % known->count];
        if (makes_named_choices(run, one)) return one;
    }
    return drawn;
}

static Status refuse_spectator(const Run *run) {
    const Statement *at = run->spectator->stopped_at;
    Buffer named = {.arena = run->arena};
    for (size_t i = 0; i < run->program->choices.count; i++) {
        const size_t slot = run->program->choices.items[i];
        if (!value_is_none(run->fixed[slot]))
            buffer_format(&named, "%s%s = %s", named.length ? ", " : " with ",
                          run->program->names.items[slot].name,
                          report_value_in(run->arena, run->program, run->fixed[slot]));
    }
    const char *message = format_string(
        run->arena, "%s%s", all_are_named(run) ? "there is no spectator" : "no spectator was found",
        buffer_string(&named));
    const bool left_over = !at || at == run->program->reveal;
    return invocation_error_at(run->invocation, at ? at->span : (Span){0}, message,
                               left_over ? "the script makes fewer choices than that"
                                         : "this does not allow it");
}

static void perform_rules(Run *run, const Budget *budget) {
    if (!run->rules || run->spectator->outcome != OUTCOME_FINISHED) return;
    for (size_t i = 0; i < run->program->targets.count; i++)
        ARRAY_PUSH(run->arena, &run->revealed,
                   evaluate(run->arena, run->program, run->rules[i], run->spectator->names, budget));
}

static Status status_of_fault(Fault fault) {
    if (fault_is_size_limit(fault)) return STATUS_ERROR;
    return fault_is_stuck(fault) ? STATUS_FAILS : STATUS_UNDECIDED;
}

static Status status_of(const Run *run) {
    if (run->spectator->outcome != OUTCOME_FINISHED) return status_of_fault(run->spectator->fault);
    if (!run->rules) return report_status(run->verdict);
    for (size_t i = 0; i < run->revealed.count; i++) {
        const Value revealed = run->revealed.items[i];
        if (value_is_fault(revealed)) return status_of_fault(revealed.fault);
        if (!value_equal(revealed, run->spectator->targets[i])) return STATUS_FAILS;
    }
    return STATUS_WORKS;
}

static json_t *values_json(Invocation *invocation, const Value *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, value_is_fault(values[i]) ? json_null()
                                                              : output_json_value(invocation, values[i]));
    return list;
}

static void print_json(const Run *run, const Budget *budget) {
    Invocation *invocation = run->invocation;
    const Program *program = run->program;
    const Spectator *spectator = run->spectator;
    const bool finished = spectator->outcome == OUTCOME_FINISHED;
    Indices answers = {0};
    for (size_t i = 0; i < program->known.count; i++)
        if (program->names.items[program->known.items[i]].is_answer)
            ARRAY_PUSH(run->arena, &answers, program->known.items[i]);

    json_t *object = json_object();
    json_object_set_new(object, "choices",
                        report_names_json(invocation, program, &program->choices, spectator->names));
    json_object_set_new(object, "answers",
                        report_names_json(invocation, program, &answers, spectator->names));
    const Value it = spectator->names[SLOT_IT];
    const bool has_it = !value_is_none(it) && !value_is_fault(it);
    json_object_set_new(object, "it", has_it ? output_json_value(invocation, it) : json_null());
    json_object_set_new(object, "targets",
                        values_json(invocation, spectator->targets, finished ? program->targets.count : 0));
    json_object_set_new(object, "revealed",
                        values_json(invocation, run->revealed.items, run->revealed.count));
    if (!finished) {
        json_object_set_new(object, "line",
                            json_integer((json_int_t)span_position(spectator->stopped_at->span).line));
        json_object_set_new(object, "summary",
                            output_json_text(invocation, report_stop(run->arena, program, spectator)));
    } else if (!run->rules) {
        json_object_set_new(
            object, "summary",
            output_json_text(invocation, report_headline(run->arena, run->verdict, NULL, budget)));
    }
    output_json(invocation, object);
}

static void add_reveal(Buffer *out, const Run *run, size_t target) {
    Arena *arena = run->arena;
    const Value truth = run->spectator->targets[target];
    const Value revealed = run->revealed.items[target];
    const char *rule = report_shortened(
        arena, decimals_as_in_script(arena, run->program, expr_string(arena, run->rules[target])));
    const Expr *expr = run->program->targets.items[target];
    buffer_format(out, "Reveal:  %s %s %s", expr_string(arena, expr), expr_is_condition(expr) ? "as" : "=",
                  rule);
    if (value_is_fault(revealed)) {
        buffer_format(out, " " STYLE_BAD "cannot be worked out" STYLE_PLAIN ": %s.\n",
                      fault_cause(arena, revealed.fault));
        return;
    }
    if (run->rules[target]->kind != EXPR_CONSTANT)
        buffer_format(out, " gives %s", report_target_value(arena, run->program, target, revealed));
    if (value_equal(revealed, truth))
        buffer_add(out, ", which is " STYLE_GOOD "right" STYLE_PLAIN ".\n");
    else
        buffer_format(out, ", which is " STYLE_BAD "wrong" STYLE_PLAIN ": it is %s.\n",
                      report_target_value(arena, run->program, target, truth));
}

static void print_text(const Run *run, const Budget *budget) {
    Buffer out = {.arena = run->arena};
    report_numbers(&out, run->program, run->spectator, budget);
    if (run->spectator->outcome != OUTCOME_FINISHED)
        buffer_format(&out, STYLE_BAD "No reveal:" STYLE_PLAIN " %s.\n",
                      report_stop(run->arena, run->program, run->spectator));
    else if (!run->rules)
        buffer_format(&out, "There is no rule to reveal by.\n%s\n",
                      report_headline(run->arena, run->verdict, NULL, budget));
    else
        for (size_t i = 0; i < run->revealed.count; i++) add_reveal(&out, run, i);
    if (!all_are_named(run) && !invocation_option(run->invocation, "seed"))
        buffer_format(&out,
                      STYLE_DIM "For the same spectator again, add --seed %" PRIu64 "." STYLE_PLAIN "\n",
                      run->seed);
    output_text(run->invocation, buffer_string(&out));
}

static Status run_one_spectator(Invocation *invocation) {
    Run run = {.invocation = invocation, .arena = invocation->arena};
    if (!invocation_seed(invocation, &run.seed)) return STATUS_ERROR;
    run.program = invocation_script(invocation);
    if (!run.program) return STATUS_ERROR;
    run.fixed = invocation_bindings(invocation, run.program, &run.program->choices);
    if (!run.fixed) return STATUS_ERROR;

    run.budget = invocation_budget(invocation);
    find_rules(&run);
    run.spectator = find_spectator(&run);
    if (invocation_interrupted(invocation)) return STATUS_ERROR;
    const Spectator *spectator = run.spectator;
    if (spectator->outcome == OUTCOME_EXCLUDED) return refuse_spectator(&run);
    if (spectator->outcome == OUTCOME_TOO_LARGE)
        return invocation_error_at(invocation, spectator->stopped_at->span,
                                   fault_cause(run.arena, spectator->fault), NULL);

    const Budget budget = invocation_budget_after(invocation, &run.budget);
    perform_rules(&run, &budget);
    (invocation->json ? print_json : print_text)(&run, &budget);
    return status_of(&run);
}

static const Option OPTIONS[] = {
    {"seed", 0, "N", "choices that are not named are random; draw the same ones each time"}};

const Command run_command = {
    .name = "run",
    .usage = "SCRIPT [x=6 ...]",
    .summary = "one spectator, step by step, then the reveal",
    .examples = "bachet run my.trick x=6\n"
                "bachet run my.trick x=7/2 'dice=[3, 5, 2]' hand=left\n"
                "bachet run cards-21 --seed 1\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run_one_spectator,
};
