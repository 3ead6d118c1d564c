/* A verdict as JSON. docs/commands.md lists the fields, which may be added to and never changed. */
#include "cli/report/report.h"
#include "syntax/expr.h"

json_t *report_names_json(Invocation *invocation, const Program *program, const Indices *slots,
                          const Value *names) {
    json_t *object = json_object();
    for (size_t i = 0; i < slots->count; i++) {
        const size_t slot = slots->items[i];
        if (value_is_none(names[slot]) || value_is_fault(names[slot])) continue;
        json_object_set_new(object, program->names.items[slot].name,
                            output_json_value(invocation, names[slot]));
    }
    return object;
}

static json_t *spectator_json(Invocation *invocation, const Program *program, const Spectator *spectator) {
    return report_names_json(invocation, program, &program->choices, spectator->names);
}

static void set_reveals(Invocation *invocation, json_t *object, const Verdict *verdict) {
    const Program *program = verdict->program;
    for (size_t i = 0; i < program->targets.count; i++)
        if (!verdict->rules || !verdict->rules[i]) return;
    json_t *reveals = json_array();
    for (size_t i = 0; i < program->targets.count; i++) {
        json_t *reveal = json_object();
        output_set_text(invocation, reveal, "target",
                        expr_string(invocation->arena, program->targets.items[i]));
        output_set_text(invocation, reveal, "rule", expr_string(invocation->arena, verdict->rules[i]));
        if (verdict->rules_as_written_hold)
            output_set_text(invocation, reveal, "as",
                            expr_string(invocation->arena, program->rules.items[i]));
        json_array_append_new(reveals, reveal);
    }
    json_object_set_new(object, "reveals", reveals);
}

static void set_failure(Invocation *invocation, json_t *object, const Verdict *verdict) {
    output_set_text(invocation, object, "reason", reason_name(verdict->reason));
    if (verdict->reason != REASON_EXAMPLE && verdict->reason != REASON_NOBODY) {
        json_t *spectators = json_array();
        for (size_t i = 0; i < COUNT_OF(verdict->witnesses) && verdict->witnesses[i]; i++)
            json_array_append_new(spectators,
                                  spectator_json(invocation, verdict->program, verdict->witnesses[i]));
        json_object_set_new(object, "spectators", spectators);
    }
    if (verdict->statement) output_set_count(object, "line", span_position(verdict->statement->span).line);
}

static json_t *mend_json(Invocation *invocation, const Mend *mend) {
    static const char *const KINDS[] = {
        [MEND_CONSTANT] = "constant", [MEND_QUESTION] = "question", [MEND_DOMAIN] = "domain"};
    json_t *object = json_object();
    output_set_text(invocation, object, "kind", KINDS[mend->kind]);
    output_set_count(object, "line", span_position(mend->span).line);
    output_set_text(invocation, object, "advice", mend->advice);
    output_set_text(invocation, object, "script", mend->script);
    return object;
}

static void set_advice(Invocation *invocation, json_t *object, const Verdict *verdict, const Advice *advice) {
    if (advice->misled)
        json_object_set_new(object, "misled", spectator_json(invocation, verdict->program, advice->misled));
    if (advice->population) {
        output_set_count(object, "failing", advice->failing);
        output_set_count(object, "population", advice->population);
    }
    if (advice->condition)
        output_set_text(invocation, object, advice->describes_working ? "works_when" : "fails_when",
                        expr_string(invocation->arena, advice->condition));
    if (!advice->mends.count) return;
    json_t *mends = json_array();
    for (size_t i = 0; i < advice->mends.count; i++)
        json_array_append_new(mends, mend_json(invocation, &advice->mends.items[i]));
    json_object_set_new(object, "mends", mends);
}

json_t *report_verdict_json(Invocation *invocation, const Verdict *verdict, const Advice *advice,
                            const Fuel *fuel) {
    json_t *object = json_object();
    output_set_text(invocation, object, "verdict", verdict_kind_name(verdict->kind));
    if (verdict->kind == VERDICT_WORKS)
        output_set_text(invocation, object, "proof", proof_name(verdict->methods));
    if (verdict->kind == VERDICT_FAILS) set_failure(invocation, object, verdict);
    if (verdict->kind == VERDICT_UNDECIDED) {
        output_set_count(object, "tested", verdict->tested);
        output_set_text(invocation, object, "obstacle", verdict->obstacle);
    } else {
        set_reveals(invocation, object, verdict);
    }
    if (verdict->program->asks_result) json_object_set_new(object, "asks_result", json_true());
    if (advice) set_advice(invocation, object, verdict, advice);
    output_set_text(invocation, object, "summary", report_headline(invocation->arena, verdict, advice, fuel));
    return object;
}
