#include "rules/cost.h"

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

Cost rule_cost(const Expr *rule) {
    Cost cost = COST_OF_NODE + oddness(rule);
    switch (rule->kind) {
    case EXPR_CONSTANT: return value_is_number(rule->value) ? cost_of_number(rule->value) : cost;
    case EXPR_CLAUSE: cost = 0; break;
    case EXPR_NEGATE: cost += rule->parts.items[0]->kind == EXPR_CONSTANT ? 8 : COST_OF_NODE + 8; break;
    case EXPR_CALL: cost += rule->builtin ? function_effort(rule->builtin->id) : 0; break;
    case EXPR_OPERATOR: cost += operator_effort(rule->operation); break;
    default: break;
    }
    for (size_t i = 0; i < rule->parts.count; i++) cost += rule_cost(rule->parts.items[i]);
    return cost;
}

Expr *rule_cheaper(Expr *first, Expr *second) {
    return !first || (second && rule_cost(second) < rule_cost(first)) ? second : first;
}

enum { MOST_READINGS = 64 };

typedef struct Readings {
    const Expr *items[MOST_READINGS];
    size_t count, allowance;
} Readings;

/* A name, an item of a list, or a function of a list, which may be one of weighted items. */
static bool is_reading(const Expr *expr) {
    if (expr->kind == EXPR_NAME) return expr->variable.scope == SCOPE_GLOBAL;
    if (expr->kind == EXPR_OPERATOR)
        return expr->operation == OPERATOR_INDEX && is_reading(expr->parts.items[0]) &&
               expr->parts.items[1]->parts.count == 0;
    if (expr_is_builtin(expr, BUILTIN_SUM) && expr->parts.items[0]->kind == EXPR_EACH) return true;
    return expr->kind == EXPR_CALL && expr->builtin && expr->builtin->id >= BUILTIN_SUM &&
           expr->builtin->id <= BUILTIN_LAST && is_reading(expr->parts.items[0]);
}

static void collect_readings(const Expr *expr, Readings *readings) {
    if (!is_reading(expr)) {
        for (size_t i = 0; i < expr->parts.count; i++) collect_readings(expr->parts.items[i], readings);
        return;
    }
    for (size_t i = 0; i < readings->count; i++)
        if (expr_equal(readings->items[i], expr)) return;
    if (readings->count < MOST_READINGS) readings->items[readings->count++] = expr;
    readings->allowance += expr_size(expr) + 3;
}

static bool has_riddle(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (has_riddle(expr->parts.items[i])) return true;
    return oddness(expr) > COST_OF_NODE;
}

bool rule_is_snug(const Expr *rule) {
    Readings readings = {.allowance = 3};
    collect_readings(rule, &readings);
    return expr_size(rule) <= readings.allowance && !has_riddle(rule);
}

uint64_t rule_form(const Expr *rule) {
    uint64_t form = 0;
    if (rule->kind == EXPR_CALL && rule->builtin) form = UINT64_C(1) << rule->builtin->id;
    if (rule->kind == EXPR_OPERATOR && rule->operation > OPERATOR_MULTIPLY)
        form = rule_form_of(rule->operation);
    if (rule->kind == EXPR_IF) form = RULE_FORM_CASES;
    if (rule->kind == EXPR_EACH) form = RULE_FORM_LOOP;
    for (size_t i = 0; i < rule->parts.count; i++) form |= rule_form(rule->parts.items[i]);
    return form;
}

int64_t cost_roundest_between(int64_t low, int64_t high) {
    if (low <= 0 && high >= 0) return 0;
    if (high < 0) return -cost_roundest_between(-high, -low);
    int64_t step = 1;
    while (step <= high / 10 && high / (step * 10) * (step * 10) >= low) step *= 10;
    return (low + step - 1) / step * step;
}
