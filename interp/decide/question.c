#include "decide/question.h"

#include "syntax/expr.h"

bool questions_are_equal(Question a, Question b) {
    return a.kind == b.kind && a.target == b.target &&
           (a.expr == b.expr || (a.expr && b.expr && expr_equal(a.expr, b.expr)));
}

bool question_is_on_authors_rule(const Program *program, Question question) {
    return question.kind == QUESTION_RULE_HOLDS && program->rules.count &&
           expr_equal(question.expr, program->rules.items[question.target]);
}

static Value meets_condition(const Program *program, const Expr *condition, const Spectator *spectator,
                             const Fuel *fuel) {
    Arena scratch = {0};
    const Value truth = evaluate(&scratch, program, condition, spectator->names, fuel);
    const bool holds = value_is_number(truth) && !value_is(truth, 0);
    arena_free(&scratch);
    return value_is_fault(truth) && !fault_is_stuck(truth.fault) ? truth : value_small(holds);
}

Value question_is_broken_by(const Program *program, Question question, Counterexample counterexample,
                            const Fuel *fuel) {
    const Spectator *spectator = counterexample.spectators[0];
    if (question.kind == QUESTION_ALL_FINISH && spectator->outcome != OUTCOME_UNFINISHED)
        return value_small(spectator->outcome == OUTCOME_STUCK || spectator->outcome == OUTCOME_TOO_LARGE);
    if (spectator_met_limit(spectator)) return value_fault(spectator->fault);
    if (spectator->outcome != OUTCOME_FINISHED) return value_small(0);
    if (question.kind == QUESTION_NO_LOOK_ALIKES)
        return value_small(spectators_are_confused(program, spectator, counterexample.spectators[1]));
    if (question.kind == QUESTION_NOBODY)
        return question.expr ? meets_condition(program, question.expr, spectator, fuel) : value_small(1);
    const RuleFit fit = rule_fit(program, question.expr, question.target, spectator, fuel);
    return fit == FIT_UNKNOWN ? value_fault(FAULT_OPERATIONS) : value_small(fit == FIT_WRONG);
}

Counterexample counterexample_of(const Spectator *first, const Spectator *second) {
    const bool in_order = !second || spectator_order(first, second) < 0;
    return (Counterexample){.spectators = {in_order ? first : second, in_order ? second : first}};
}

bool counterexample_precedes(Counterexample a, Counterexample b) {
    if (!counterexample_exists(a) || !counterexample_exists(b)) return counterexample_exists(a);
    const int order = spectator_order(counterexample_largest(a), counterexample_largest(b));
    return order ? order < 0 : spectator_order(a.spectators[0], b.spectators[0]) < 0;
}
