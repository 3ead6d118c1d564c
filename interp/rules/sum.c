#include "rules/sum.h"

#include "value/number.h"

enum { MOST_GROUPED = 40, LONGEST_CHAIN = 320 };

static Addends without_zeros(Arena *arena, Addends addends) {
    Addends kept = {0};
    for (size_t i = 0; i < addends.count; i++)
        if (number_sign(addends.items[i].weight) != 0) ARRAY_PUSH(arena, &kept, addends.items[i]);
    return kept;
}

/* 3x rather than 3(x), and 3x * y rather than 3(x * y). */
static Expr *times(Arena *arena, Expr *factor, Expr *expr) {
    if (!expr_is_operator(expr, OPERATOR_MULTIPLY) && !expr_is_operator(expr, OPERATOR_DIVIDE))
        return expr_operator(arena, OPERATOR_MULTIPLY, factor, expr);
    Expr *left = expr->parts.items[0];
    if (left->kind == EXPR_CONSTANT) return expr_operator(arena, OPERATOR_MULTIPLY, factor, expr);
    return expr_operator(arena, expr->operation, times(arena, factor, left), expr->parts.items[1]);
}

/* An addend with no expression is the constant. */
static Expr *scaled(Arena *arena, Value weight, Expr *expr) {
    if (!expr) return expr_value(arena, weight);
    const Value above = number_numerator(arena, weight);
    const Value below = number_denominator(arena, weight);
    if (value_is(above, -1))
        expr = make_negation(arena, expr);
    else if (!value_is(above, 1))
        expr = times(arena, expr_value(arena, above), expr);
    return value_is(below, 1) ? expr : expr_operator(arena, OPERATOR_DIVIDE, expr, expr_value(arena, below));
}

static Expr *appended(Arena *arena, Expr *sum, Addend addend) {
    const Operator sign = number_sign(addend.weight) > 0 ? OPERATOR_ADD : OPERATOR_SUBTRACT;
    return expr_operator(arena, sign, sum, scaled(arena, number_abs(arena, addend.weight), addend.expr));
}

/* Halves a very long sum, so that no walk over it goes deep. */
static Expr *chained(Arena *arena, const Addend *addends, size_t count) {
    if (count > LONGEST_CHAIN) {
        Expr *front = chained(arena, addends, count / 2);
        return expr_operator(arena, OPERATOR_ADD, front,
                             chained(arena, addends + count / 2, count - count / 2));
    }
    size_t first = 0;
    while (first < count && number_sign(addends[first].weight) < 0) first++;
    if (first == count) first = 0;
    Expr *sum = scaled(arena, addends[first].weight, addends[first].expr);
    for (size_t i = 0; i < count; i++)
        if (i != first) sum = appended(arena, sum, addends[i]);
    return sum;
}

static bool has_positive(Addends addends) {
    for (size_t i = 0; i < addends.count; i++)
        if (number_sign(addends.items[i].weight) > 0) return true;
    return false;
}

static Addends divided(Arena *arena, Addends addends, Value divisor) {
    Addends result = {0};
    for (size_t i = 0; i < addends.count; i++)
        ARRAY_PUSH(arena, &result,
                   (Addend){number_divide(arena, addends.items[i].weight, divisor), addends.items[i].expr});
    return result;
}

/* Addends of one weight, whatever its sign, share it: 3(d - c). */
static Expr *grouped(Arena *arena, Addends addends) {
    if (addends.count < 2 || addends.count > MOST_GROUPED)
        return chained(arena, addends.items, addends.count);
    bool *taken = ARENA_ARRAY(arena, bool, addends.count);
    Addends groups = {0};
    for (size_t i = 0; i < addends.count; i++) {
        if (taken[i]) continue;
        Value weight = number_abs(arena, addends.items[i].weight);
        Addends members = {0};
        for (size_t k = i; k < addends.count && !value_is(weight, 1); k++) {
            if (!addends.items[k].expr || !value_equal(number_abs(arena, addends.items[k].weight), weight))
                continue;
            ARRAY_PUSH(arena, &members, addends.items[k]);
            taken[k] = true;
        }
        if (members.count < 2) {
            ARRAY_PUSH(arena, &groups, addends.items[i]);
            continue;
        }
        if (!has_positive(members)) weight = number_negate(arena, weight);
        members = divided(arena, members, weight);
        ARRAY_PUSH(arena, &groups, (Addend){weight, chained(arena, members.items, members.count)});
    }
    return chained(arena, groups.items, groups.count);
}

/* The largest number that goes into every weight a whole number of times. */
static Value common_factor(Arena *arena, const Addend *addends, size_t count) {
    Value above = value_small(0);
    Value below = value_small(1);
    for (size_t i = 0; i < count; i++) {
        above = number_gcd(arena, above, number_numerator(arena, addends[i].weight));
        below = number_lcm(arena, below, number_denominator(arena, addends[i].weight));
    }
    return number_divide(arena, above, below);
}

/* `factor` times the first `count` addends, and then the constant if it is not among them. */
static Expr *factored(Arena *arena, Addends addends, size_t count, Value factor) {
    const Addends front = {addends.items, count, count};
    if (!has_positive(front) && count < addends.count) factor = number_negate(arena, factor);
    const Addend parts[] = {{factor, grouped(arena, divided(arena, front, factor))},
                            addends.items[addends.count - 1]};
    return chained(arena, parts, count < addends.count ? 2 : 1);
}

static Expr *with_factor_pulled_out(Arena *arena, Addends addends, size_t count, Expr *plain) {
    const Value factor = common_factor(arena, addends.items, count);
    if (!value_is_number(factor) || value_is(factor, 1)) return plain;
    Expr *pulled = factored(arena, addends, count, factor);
    if (number_is_whole(factor)) return rule_cheaper(plain, pulled);
    const Value fraction = number_divide(arena, value_small(1), number_denominator(arena, factor));
    pulled = rule_cheaper(pulled, factored(arena, addends, count, fraction));
    /* Dividing last keeps the numbers whole, which is worth a longer constant. */
    size_t fractions = 0;
    for (size_t i = 0; i < count; i++) fractions += !number_is_whole(addends.items[i].weight);
    const bool is_worth_it = count == addends.count && (fractions > 1 || !addends.items[count - 1].expr);
    const Cost allowance = is_worth_it ? COST_OF_NODE / 2 : 0;
    return rule_cost(pulled) < rule_cost(plain) + allowance ? pulled : plain;
}

static bool all_numbers(Addends addends) {
    for (size_t i = 0; i < addends.count; i++)
        if (!value_is_number(addends.items[i].weight)) return false;
    return true;
}

Expr *sum_written(Arena *arena, Addends addends, Value constant) {
    if (!all_numbers(addends) || !value_is_number(constant)) return NULL;
    Addends all = without_zeros(arena, addends);
    const size_t varying = all.count;
    if (varying == 0) return expr_value(arena, constant);
    if (number_sign(constant) != 0) ARRAY_PUSH(arena, &all, (Addend){constant, NULL});
    Expr *best = grouped(arena, all);
    if (all.count == 1 || all.count > MOST_GROUPED) return best;
    if (varying > 1 && varying < all.count) best = with_factor_pulled_out(arena, all, varying, best);
    return with_factor_pulled_out(arena, all, all.count, best);
}

Expr *sum_of_one(Arena *arena, Value weight, Expr *expr, Value constant) {
    return sum_written(arena, (Addends){&(Addend){weight, expr}, 1, 1}, constant);
}
