#include "run/fit.h"

Fit rule_fit(const Program *program, const Expr *rule, size_t target, const Spectator *spectator,
             const Budget *budget) {
    Arena scratch = {0};
    const Value value = evaluate(&scratch, program, rule, spectator->names, budget);
    Fit fit = FIT_WRONG;
    if (!value_is_fault(value) && value_equal(value, spectator->targets[target])) fit = FIT_RIGHT;
    if (value_is_fault(value) && !fault_is_stuck(value.fault)) fit = FIT_UNKNOWN;
    arena_free(&scratch);
    return fit;
}
