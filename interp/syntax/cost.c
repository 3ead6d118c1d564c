/* Every number, name, operator and call costs one node. A few points more stand for the effort of each, and
 * a few nodes more for each sign that the formula is obscure. */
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

static bool is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT;
}

static bool is_division(const Expr *expr) {
    return expr->kind == EXPR_OPERATOR &&
           (expr->operation == OPERATOR_DIV || expr->operation == OPERATOR_MOD);
}

/* A yes or no is for choosing, not for arithmetic: `r - 10(r > 5)`. */
static bool computes_with_a_truth(const Expr *expr) {
    for (size_t i = 0; expr->kind == EXPR_OPERATOR && i < expr->parts.count; i++)
        if (expr->parts.items[i]->kind == EXPR_OPERATOR && expr_is_condition(expr->parts.items[i]))
            return true;
    return false;
}

/* Division by something that varies takes apart what the spectator has put together. A constant or a power
 * is no such thing: `100 mod r`, `2^k mod n`. */
static bool divides_nothing_told(const Expr *expr) {
    Expr *const *parts = expr->parts.items;
    return is_division(expr) && !is_constant(parts[1]) &&
           (is_constant(parts[0]) || expr_is_operator(parts[0], OPERATOR_POWER));
}

/* A varying number is multiplied by itself a number of times that is at hand: not `a^(b mod 2)`. */
static bool counts_through_a_result(const Expr *expr) {
    return expr_is_operator(expr, OPERATOR_POWER) && !is_constant(expr->parts.items[0]) &&
           expr->parts.items[1]->parts.count > 0;
}

/* Writing a result in another base is worth the work only where the places matter, and these forget them:
 * `sum(digits(63m - 1, 2))`. */
static bool jumbles_the_digits_of_a_result(const Expr *expr) {
    static const BuiltinId IN_ANY_ORDER[] = {BUILTIN_SUM, BUILTIN_PRODUCT, BUILTIN_COUNT, BUILTIN_MIN,
                                             BUILTIN_MAX};
    for (size_t i = 0; expr->builtin && i < COUNT_OF(IN_ANY_ORDER); i++) {
        if (!expr_is_builtin(expr, IN_ANY_ORDER[i])) continue;
        const Expr *list = expr->parts.items[expr->parts.count - 1];
        return expr_is_builtin(list, BUILTIN_DIGITS) && list->parts.count == 2 &&
               list->parts.items[0]->parts.count > 0;
    }
    return false;
}

/* A short formula can be right by a coincidence that explains nothing. These are the signs of one. */
static Cost obscurity(const Expr *expr) {
    if (counts_through_a_result(expr) || jumbles_the_digits_of_a_result(expr)) return 5 * COST_OF_NODE;
    if (divides_nothing_told(expr)) return 3 * COST_OF_NODE;
    return computes_with_a_truth(expr) ? 2 * COST_OF_NODE : 0;
}

/* Numbers below zero are hard, and so is what looks like one: `-r`, `r div (1 - a)`. */
static Cost minus_effort(const Expr *expr) {
    Expr *const *parts = expr->parts.items;
    if (expr->kind == EXPR_NEGATE) return is_constant(parts[0]) ? 8 : COST_OF_NODE + 8;
    return is_division(expr) && expr_is_operator(parts[1], OPERATOR_SUBTRACT) &&
                   is_constant(parts[1]->parts.items[0])
               ? COST_OF_NODE / 2
               : 0;
}

Cost expr_cost(const Expr *expr) {
    if (is_constant(expr) && value_is_number(expr->value)) return cost_of_number(expr->value);
    if (expr->parts.count == 0) return COST_OF_NODE;
    Cost cost = expr->kind == EXPR_CLAUSE ? 0 : COST_OF_NODE + minus_effort(expr) + obscurity(expr);
    if (expr->kind == EXPR_CALL && expr->builtin) cost += function_effort(expr->builtin->id);
    if (expr->kind == EXPR_OPERATOR) cost += operator_effort(expr->operation);
    for (size_t i = 0; i < expr->parts.count; i++) cost += expr_cost(expr->parts.items[i]);
    return cost;
}

Expr *expr_cheaper(Expr *first, Expr *second) {
    return !first || (second && expr_cost(second) < expr_cost(first)) ? second : first;
}

bool expr_is_obscure(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (expr_is_obscure(expr->parts.items[i])) return true;
    return obscurity(expr) > 0;
}
