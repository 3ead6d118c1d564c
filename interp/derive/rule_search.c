#include "derive/rule_search.h"

#include "derive/read_back.h"
#include "derive/written_out.h"
#include "syntax/expr.h"

enum { RUNS_FOR_EACH_WANTED = 16, MOST_RUNS_FOR_A_TABLE = 2000000 };

static bool needs_no_rule(const Inquiry *inquiry) {
    const Survey *survey = &inquiry->survey;
    return survey_found(survey, FINDING_STUCK) || survey_found(survey, FINDING_LOOK_ALIKES) ||
           fuel_is_out(inquiry->fuel);
}

static bool is_proved_as_written(const Inquiry *inquiry, size_t target) {
    return inquiry->program->rules.count && inquiry->as_written[target].holds;
}

static Ruling judge_rule(Inquiry *inquiry, size_t target, const Expr *rule) {
    if (needs_no_rule(inquiry)) return RULING_STOP;
    const size_t evidence = inquiry->survey.evidence.spectators.count;
    Claim claim = {0};
    if (is_proved_as_written(inquiry, target) && expr_equal(rule, inquiry->program->rules.items[target]))
        claim = inquiry->as_written[target];
    inquire_rule(inquiry, target, rule, &claim);
    if (claim.holds) {
        inquiry->derived[target] = claim;
        return RULING_HOLDS;
    }
    if (needs_no_rule(inquiry)) return RULING_STOP;
    return inquiry->survey.evidence.spectators.count > evidence ? RULING_BROKEN : RULING_UNKNOWN;
}

/* One target's search. A finder's expressions may not outlive it, so those upheld are kept as text. */
typedef struct Hearing {
    Inquiry *inquiry;
    Strings upheld;
} Hearing;

static Ruling hear_rule(void *context, size_t target, const Expr *rule) {
    Hearing *hearing = context;
    Arena *arena = hearing->inquiry->arena;
    const Ruling ruling = judge_rule(hearing->inquiry, target, rule);
    if (ruling == RULING_HOLDS) ARRAY_PUSH(arena, &hearing->upheld, expr_string(arena, rule));
    return ruling;
}

static bool gather(void *context, size_t wanted) {
    Inquiry *inquiry = ((Hearing *)context)->inquiry;
    Survey *survey = &inquiry->survey;
    const size_t before = survey->evidence.spectators.count;
    const bool was_complete = survey->evidence.complete;
    const Fuel fuel = fuel_share(inquiry->fuel, 0.25);
    if (wanted <= before || needs_no_rule(inquiry)) return false;
    if (wanted < MOST_RUNS_FOR_A_TABLE / RUNS_FOR_EACH_WANTED) {
        survey_walk(survey, (uint64_t)wanted * RUNS_FOR_EACH_WANTED, before + (wanted - before + 1) / 2,
                    &fuel);
        const size_t walked = survey->evidence.spectators.count;
        survey_draw(survey, wanted > walked ? wanted - walked : 0, &fuel);
    } else if (!survey->evidence.model || !model_is_endless(survey->evidence.model)) {
        survey_walk(survey, MOST_RUNS_FOR_A_TABLE, SIZE_MAX, &fuel);
    }
    return survey->evidence.spectators.count > before || survey->evidence.complete != was_complete;
}

static const Expr *ask_finders(Inquiry *inquiry, size_t target, Effort effort) {
    (void)inquiry_has_model(inquiry);
    Hearing hearing = {.inquiry = inquiry};
    const Judge judge = {hear_rule, gather, &hearing};
    const Fuel fuel = fuel_share(inquiry->fuel, 0.9);
    const Expr *rule = find_rule(inquiry->arena, &inquiry->survey.evidence, target, effort, &judge, &fuel);
    return rule && strings_contain(&hearing.upheld, expr_string(inquiry->arena, rule)) ? rule : NULL;
}

bool inquiry_find_rules(Inquiry *inquiry, Effort effort) {
    bool found = true;
    for (size_t target = 0; target < inquiry->program->targets.count; target++) {
        if (!inquiry->rules[target] && !needs_no_rule(inquiry) && inquiry->survey.evidence.spectators.count)
            inquiry->rules[target] = ask_finders(inquiry, target, effort);
        found = found && inquiry->rules[target];
    }
    return found;
}

static const Expr *if_upheld(Inquiry *inquiry, size_t target, const Expr *rule) {
    return rule && judge_rule(inquiry, target, rule) == RULING_HOLDS ? rule : NULL;
}

static const Expr *borrow_rule(Inquiry *inquiry, size_t target) {
    const Program *program = inquiry->program;
    const Expr *as_written = is_proved_as_written(inquiry, target) ? program->rules.items[target] : NULL;
    const Expr *rule = as_written ? written_out(inquiry->arena, program, as_written) : NULL;
    rule = if_upheld(inquiry, target, rule ? read_back(inquiry->arena, program, rule) : NULL);
    if (rule || needs_no_rule(inquiry)) return rule;
    Fuel fuel;
    const Crowd crowd = inquiry_crowd(inquiry, 0.3, &fuel);
    return if_upheld(inquiry, target, prove_suggest_rule(inquiry->arena, &crowd, target));
}

bool inquiry_borrow_rules(Inquiry *inquiry) {
    bool found = true;
    for (size_t target = 0; target < inquiry->program->targets.count; target++) {
        if (!inquiry->rules[target] && !needs_no_rule(inquiry))
            inquiry->rules[target] = borrow_rule(inquiry, target);
        found = found && inquiry->rules[target];
    }
    return found;
}
