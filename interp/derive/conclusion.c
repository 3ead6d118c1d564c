#include "derive/conclusion.h"

#include "derive/read_back.h"
#include "syntax/expr.h"

bool inquiry_holds_as_written(const Inquiry *inquiry) {
    for (size_t target = 0; target < inquiry->program->rules.count; target++)
        if (!inquiry->as_written[target].holds) return false;
    return inquiry->program->rules.count > 0;
}

static bool has_derived_rules(const Inquiry *inquiry) {
    for (size_t target = 0; target < inquiry->program->targets.count; target++)
        if (!inquiry->rules[target]) return false;
    return true;
}

bool inquiry_has_a_rule(const Inquiry *inquiry) {
    return inquiry_holds_as_written(inquiry) || has_derived_rules(inquiry) || inquiry->no_look_alikes.holds;
}

static bool has_the_rules_needed(const Inquiry *inquiry) {
    if (inquiry->program->rules.count) return inquiry_holds_as_written(inquiry);
    return has_derived_rules(inquiry) ||
           (inquiry->options.need == NEED_VERDICT && inquiry->no_look_alikes.holds);
}

bool inquiry_is_proved(const Inquiry *inquiry) {
    if (!inquiry->nobody_stuck.holds || survey_found(&inquiry->survey, FINDING_UNFINISHED)) return false;
    return inquiry->survey.smallest.count ? has_the_rules_needed(inquiry) : inquiry->nobody_at_all.holds;
}

static const Expr **proved_rules(const Inquiry *inquiry) {
    const size_t count = inquiry->program->targets.count;
    const Expr **rules = arena_copy(inquiry->arena, inquiry->rules, count, sizeof(const Expr *));
    for (size_t target = 0; target < count; target++) {
        if (!rules[target] && !inquiry_holds_as_written(inquiry)) return NULL;
        if (!rules[target]) rules[target] = inquiry->program->rules.items[target];
    }
    return rules;
}

static unsigned methods_of_proof(const Inquiry *inquiry) {
    unsigned methods = inquiry->nobody_stuck.methods;
    for (size_t target = 0; target < inquiry->program->targets.count; target++) {
        if (inquiry->as_written[target].holds)
            methods |= inquiry->as_written[target].methods;
        else if (inquiry->rules[target])
            methods |= inquiry->derived[target].methods;
        else
            methods |= inquiry->no_look_alikes.methods;
    }
    return methods;
}

static const char *obstacle(const Inquiry *inquiry, const Examples *examples) {
    Arena *arena = inquiry->arena;
    const Spectator *unfinished = inquiry->survey.sightings[FINDING_UNFINISHED].spectators[0];
    if (unfinished)
        return format_string(arena, "The spectator with %s does not finish line %zu: %s.",
                             spectator_choices_string(arena, inquiry->program, unfinished),
                             span_position(unfinished->stopped_at->span).line,
                             fault_cause(arena, unfinished->fault));
    if (inquiry->misfit.statement && !inquiry->survey.met_everyone)
        return format_string(
            arena, "Algebra cannot follow line %zu (%s), and there are too many spectators to try them all.",
            span_position(inquiry->misfit.statement->span).line, inquiry->misfit.cause);
    if (!inquiry->survey.smallest.count) return "No spectator was found, nor a proof that there is none.";
    if (!inquiry->nobody_stuck.holds) return "It is not proved that nobody gets stuck.";
    if (inquiry_is_proved(inquiry) && examples->unfinished)
        return format_string(arena, "The example on line %zu is too large to work out.",
                             span_position(examples->unfinished->span).line);
    if (inquiry->program->rules.count)
        return "The script's rule is right for everyone who was tried, but is not proved for the rest.";
    if (inquiry->no_look_alikes.holds)
        return "The answers do tell the spectators apart, but no rule was found that reads them.";
    return "No rule could be proved, and no two spectators were found who look alike.";
}

static Verdict as_error(Verdict verdict, Span span, const char *message, const char *hint) {
    verdict.kind = VERDICT_ERROR;
    verdict.error = (Diagnostic){SEVERITY_ERROR, span, message, hint};
    return verdict;
}

static Verdict disagreement(const Inquiry *inquiry, Verdict verdict, const char *what) {
    return as_error(verdict, inquiry->program->reveal->span,
                    format_string(inquiry->arena, "internal error: %s", what),
                    "there is no verdict; please report this script as a bug in Bachet");
}

static const Expr *misprinted_rule(const Inquiry *inquiry) {
    for (size_t target = 0; target < inquiry->program->targets.count; target++) {
        const Expr *rule = inquiry->rules[target];
        if (rule && !survives_printing(inquiry->program, rule, target, &inquiry->survey.evidence.spectators))
            return rule;
    }
    return NULL;
}

static Verdict past_a_limit(const Inquiry *inquiry, Verdict verdict) {
    Arena *arena = inquiry->arena;
    const Spectator *spectator = inquiry->survey.sightings[FINDING_TOO_LARGE].spectators[0];
    const char *cause = fault_cause(arena, spectator->fault);
    if (spectator->picks.count && spectator->fault != FAULT_CHOICES)
        cause = format_string(arena, "for %s, %s",
                              spectator_choices_string(arena, inquiry->program, spectator), cause);
    const char *hint = spectator->fault == FAULT_CALL_DEPTH
                           ? "give it a case in which it stops calling itself"
                           : "use smaller numbers or fewer rounds";
    return as_error(verdict, spectator->stopped_at->span, cause, hint);
}

static Verdict as_failure(Verdict verdict, Reason reason, const Statement *statement) {
    verdict.kind = VERDICT_FAILS;
    verdict.reason = reason;
    verdict.statement = statement;
    return verdict;
}

static Verdict shown_by(const Inquiry *inquiry, Verdict verdict, Finding finding, Reason reason) {
    const Sighting *sighting = &inquiry->survey.sightings[finding];
    const bool has_proved_rule = inquiry_has_a_rule(inquiry);
    if ((reason == REASON_STUCK && inquiry->nobody_stuck.holds) ||
        (reason == REASON_AMBIGUOUS && has_proved_rule) ||
        (reason == REASON_WRONG_RULE && inquiry->as_written[sighting->target].holds))
        return disagreement(inquiry, verdict, "a spectator contradicts a proof");
    verdict.witnesses[0] = sighting->spectators[0];
    verdict.witnesses[1] = sighting->spectators[1];
    verdict.target = sighting->target;
    if (reason != REASON_WRONG_RULE) verdict.rules = NULL;
    return as_failure(verdict, reason, reason == REASON_STUCK ? sighting->spectators[0]->stopped_at : NULL);
}

Verdict inquiry_conclude(const Inquiry *inquiry, const Examples *examples) {
    const Survey *survey = &inquiry->survey;
    Verdict verdict = {.kind = VERDICT_UNDECIDED,
                       .program = inquiry->program,
                       .model = survey->evidence.model,
                       .misfit = inquiry->misfit,
                       .rules = proved_rules(inquiry),
                       .methods = methods_of_proof(inquiry),
                       .rules_as_written_hold = inquiry_holds_as_written(inquiry),
                       .spectators = survey->smallest,
                       .tested =
                           inquiry->most_run > survey->population ? inquiry->most_run : survey->population,
                       .population = survey->met_everyone ? survey->population : 0};
    if (survey_found(survey, FINDING_STUCK)) return shown_by(inquiry, verdict, FINDING_STUCK, REASON_STUCK);
    if (survey_found(survey, FINDING_LOOK_ALIKES))
        return shown_by(inquiry, verdict, FINDING_LOOK_ALIKES, REASON_AMBIGUOUS);
    if (survey_found(survey, FINDING_TOO_LARGE) && !inquiry_is_proved(inquiry))
        return past_a_limit(inquiry, verdict);
    const Expr *misprinted = misprinted_rule(inquiry);
    if (misprinted)
        return disagreement(inquiry, verdict,
                            format_string(inquiry->arena, "the rule %.200s fails when read back",
                                          expr_string(inquiry->arena, misprinted)));
    if (survey_found(survey, FINDING_MISLED))
        return shown_by(inquiry, verdict, FINDING_MISLED, REASON_WRONG_RULE);
    if (examples->wrong) {
        verdict.witnesses[0] = examples->run.spectator;
        verdict.misprint = examples->run.misprint;
        return as_failure(verdict, REASON_EXAMPLE, examples->wrong);
    }
    if (inquiry_is_proved(inquiry) && !survey->smallest.count)
        return as_failure(verdict, REASON_NOBODY,
                          survey->excluder ? survey->excluder : inquiry->program->reveal);
    if (inquiry_is_proved(inquiry) && !examples->unfinished) {
        verdict.kind = VERDICT_WORKS;
        return verdict;
    }
    verdict.rules = NULL;
    verdict.methods = inquiry->methods_tried;
    verdict.witnesses[0] = survey->sightings[FINDING_UNFINISHED].spectators[0];
    verdict.obstacle = obstacle(inquiry, examples);
    return verdict;
}
