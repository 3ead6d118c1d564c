#include "report/one_run.h"

#include "explain/recipe/recipe.h"
#include "report/report.h"
#include "report/values.h"
#include "syntax/expr.h"

#include <string.h>

json_t *report_run_json(const SingleRun *run, const Fuel *fuel) {
    Arena *arena = run->arena;
    const Program *program = run->program;
    const Spectator *spectator = run->spectator;
    const bool finished = spectator->outcome == OUTCOME_FINISHED;
    Indices answers = {0};
    for (size_t i = 0; i < program->known.count; i++)
        if (program->names.items[program->known.items[i]].is_answer)
            ARRAY_PUSH(run->arena, &answers, program->known.items[i]);

    json_t *object = json_object();
    json_object_set_new(object, "choices",
                        report_names_json(arena, program, &program->choices, spectator->names));
    json_object_set_new(object, "answers", report_names_json(arena, program, &answers, spectator->names));
    const Value it = spectator->names[SLOT_IT];
    const bool has_it = !value_is_none(it) && !value_is_fault(it);
    json_object_set_new(object, "it", has_it ? report_value_json(arena, it) : json_null());
    json_object_set_new(object, "targets",
                        report_values_json(arena, spectator->targets, finished ? program->targets.count : 0));
    json_object_set_new(object, "revealed",
                        report_values_json(arena, run->revealed.items, run->revealed.count));
    if (!finished) {
        report_set_count(object, "line", span_position(spectator->stopped_at->span).line);
        report_set_text(object, "summary", report_stop(run->arena, program, spectator));
    } else if (!run->rules) {
        report_set_text(object, "summary", report_headline(run->arena, run->verdict, NULL, fuel));
    }
    return object;
}

static const char *reveal_sentence(const SingleRun *run, size_t target) {
    Arena *arena = run->arena;
    const Value truth = run->spectator->targets[target];
    const Value revealed = run->revealed.items[target];
    const char *rule =
        report_shortened(arena, recipe_formula(arena, run->program, target, run->rules[target]));
    const Expr *expr = run->program->targets.items[target];
    const char *opening = format_string(arena, "Reveal:  %s %s %s", expr_string(arena, expr),
                                        expr_is_condition(expr) ? "as" : "=", rule);
    if (value_is_fault(revealed))
        return format_string(arena, "%s " STYLE_BAD "cannot be worked out" STYLE_PLAIN ": %s.", opening,
                             fault_cause(arena, revealed.fault));
    const char *value = report_target_value(arena, run->program, target, revealed);
    if (run->rules[target]->kind != EXPR_CONSTANT && strcmp(rule, value) != 0)
        opening = format_string(arena, "%s gives %s", opening, value);
    if (value_equal(revealed, truth))
        return format_string(arena, "%s, which is " STYLE_GOOD "right" STYLE_PLAIN ".", opening);
    return format_string(arena, "%s, which is " STYLE_BAD "wrong" STYLE_PLAIN ": it is %s.", opening,
                         report_target_value(arena, run->program, target, truth));
}

void report_run_text(Layout *out, const SingleRun *run, const Fuel *fuel) {
    report_numbers(out, run->program, run->spectator, fuel);
    if (run->spectator->outcome != OUTCOME_FINISHED)
        layout_add(out, "sentence", STYLE_BAD "No reveal:" STYLE_PLAIN " %s.\n",
                   report_stop(run->arena, run->program, run->spectator));
    else if (!run->rules)
        layout_add(out, "sentence", "There is no rule to reveal by.\n%s\n",
                   report_headline(run->arena, run->verdict, NULL, fuel));
    else
        for (size_t i = 0; i < run->revealed.count; i++)
            layout_add(out, "reveal", "%s\n", reveal_sentence(run, i));
    if (!run->all_are_named && run->seed_is_fresh) report_seed(out, "spectator", run->seed);
}
