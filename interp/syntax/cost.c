#include "syntax/cost.h"

#include "syntax/expr.h"
#include "value/number.h"

Cost cost_of_number(Value number) {
    if (number.kind != VALUE_SMALL)
        return (number_is_whole(number) ? COST_OF_NODE : 3 * COST_OF_NODE) + number_bits(number) / 2;
    int64_t rest = number.small;
    Cost cost = COST_OF_NODE;
    while (rest != 0 && rest % 10 == 0) rest /= 10;
    for (; rest / 10 != 0; rest /= 10) cost += 2;
    return cost;
}

static Cost operator_effort(Operator operation) {
    switch (operation) {
    case OPERATOR_MULTIPLY:
    case OPERATOR_DIVIDE: return 1;
    case OPERATOR_DIV: return 4;
    case OPERATOR_MOD: return 5;
    case OPERATOR_POWER: return 6;
    default: return 0;
    }
}

static Cost function_effort(BuiltinId id) {
    switch (id) {
    case BUILTIN_GCD:
    case BUILTIN_LCM:
    case BUILTIN_PRIME: return 40;
    case BUILTIN_ISQRT: return 25;
    case BUILTIN_DIGIT_SUM:
    case BUILTIN_DIGIT_ROOT:
    case BUILTIN_PRODUCT: return 12;
    case BUILTIN_MIN:
    case BUILTIN_MAX: return 22;
    case BUILTIN_SQRT:
    case BUILTIN_ROOT:
    case BUILTIN_ABS:
    case BUILTIN_DIGITS:
    case BUILTIN_NUMBER:
    case BUILTIN_REVERSE:
    case BUILTIN_POSITION: return 6;
    default: return 2;
    }
}

static bool is_comparison(const Expr *expr) {
    return expr->kind == EXPR_OPERATOR && expr->operation <= OPERATOR_IN;
}

/* The digits of something that has to be worked out first, in a base of their own. */
static bool is_in_another_base(const Expr *expr) {
    return expr_is_builtin(expr, BUILTIN_DIGITS) && expr->parts.count == 2 &&
           expr->parts.items[0]->parts.count > 0;
}

/* These read as riddles: arithmetic on a comparison, dividing a constant or a power by something that varies,
 * a power in which both parts have to be worked out, and sum(digits(63m - 1, 2)). */
static Cost oddness(const Expr *expr) {
    if (expr_is_builtin(expr, BUILTIN_SUM))
        return is_in_another_base(expr->parts.items[0]) ? 4 * COST_OF_NODE : 0;
    if (expr->kind != EXPR_OPERATOR) return 0;
    const Expr *left = expr->parts.items[0];
    const Expr *right = expr->parts.items[1];
    Cost cost = is_comparison(left) || is_comparison(right) ? 2 * COST_OF_NODE : 0;
    const bool rounds = expr->operation == OPERATOR_DIV || expr->operation == OPERATOR_MOD;
    if (rounds && left->kind == EXPR_CONSTANT) cost += 2 * COST_OF_NODE;
    if (rounds && right->kind != EXPR_CONSTANT && expr_is_operator(left, OPERATOR_POWER))
        cost += 3 * COST_OF_NODE;
    if (rounds && expr_is_operator(right, OPERATOR_SUBTRACT) && right->parts.items[0]->kind == EXPR_CONSTANT)
        cost += COST_OF_NODE / 2;
    if (expr->operation == OPERATOR_POWER && left->kind != EXPR_CONSTANT && right->parts.count > 0)
        cost += 5 * COST_OF_NODE;
    return cost;
}

Cost expr_cost(const Expr *expr) {
    Cost cost = COST_OF_NODE + oddness(expr);
    switch (expr->kind) {
    case EXPR_CONSTANT: return value_is_number(expr->value) ? cost_of_number(expr->value) : cost;
    case EXPR_CLAUSE: cost = 0; break;
    case EXPR_NEGATE: cost += expr->parts.items[0]->kind == EXPR_CONSTANT ? 8 : COST_OF_NODE + 8; break;
    case EXPR_CALL: cost += expr->builtin ? function_effort(expr->builtin->id) : 0; break;
    case EXPR_OPERATOR: cost += operator_effort(expr->operation); break;
    default: break;
    }
    for (size_t i = 0; i < expr->parts.count; i++) cost += expr_cost(expr->parts.items[i]);
    return cost;
}

Expr *expr_cheaper(Expr *first, Expr *second) {
    return !first || (second && expr_cost(second) < expr_cost(first)) ? second : first;
}

bool expr_is_obscure(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (expr_is_obscure(expr->parts.items[i])) return true;
    return oddness(expr) > COST_OF_NODE;
}
