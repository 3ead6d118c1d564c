#include "syntax/linear.h"

#include "syntax/cost.h"
#include "value/number.h"

enum { MOST_GROUPED = 40, LONGEST_CHAIN = 320 };

LinearForm linear_of_one(Arena *arena, Value weight, Expr *expr, Value constant) {
    LinearForm form = linear_constant(constant);
    linear_append(arena, &form, weight, expr);
    return form;
}

void linear_append(Arena *arena, LinearForm *form, Value weight, Expr *expr) {
    ARRAY_PUSH(arena, &form->addends, (Addend){weight, expr});
}

LinearForm linear_scaled(Arena *arena, LinearForm form, Value factor) {
    LinearForm scaled = linear_constant(number_multiply(arena, form.constant, factor));
    for (size_t i = 0; i < form.addends.count; i++) {
        const Addend addend = form.addends.items[i];
        linear_append(arena, &scaled, number_multiply(arena, addend.weight, factor), addend.expr);
    }
    return scaled;
}

Value linear_weight(LinearForm form, const Expr *expr) {
    for (size_t i = 0; i < form.addends.count; i++)
        if (expr_equal(form.addends.items[i].expr, expr)) return form.addends.items[i].weight;
    return value_small(0);
}

Value linear_denominator(Arena *arena, LinearForm form) {
    Value denominator = number_denominator(arena, form.constant);
    for (size_t i = 0; i < form.addends.count; i++)
        denominator = number_lcm(arena, denominator, number_denominator(arena, form.addends.items[i].weight));
    return denominator;
}

static bool is_sum(const Expr *expr) {
    return expr_is_operator(expr, OPERATOR_ADD) || expr_is_operator(expr, OPERATOR_SUBTRACT);
}

Addends linear_terms(Arena *arena, const Expr *expr) {
    Addends terms = is_sum(expr) ? linear_terms(arena, expr->parts.items[0]) : (Addends){0};
    Expr *last = is_sum(expr) ? expr->parts.items[1] : arena_copy(arena, expr, 1, sizeof *expr);
    ARRAY_PUSH(arena, &terms,
               (Addend){value_small(expr_is_operator(expr, OPERATOR_SUBTRACT) ? -1 : 1), last});
    return terms;
}

static LinearForm read_term(Arena *arena, Expr *term) {
    Expr *const *parts = term->parts.items;
    if (term->kind == EXPR_CONSTANT && term->value.kind != VALUE_TEXT) return linear_constant(term->value);
    if (is_sum(term)) return linear_read(arena, term);
    if (term->kind == EXPR_NEGATE) return linear_scaled(arena, read_term(arena, parts[0]), value_small(-1));
    if (expr_is_operator(term, OPERATOR_MULTIPLY) || expr_is_operator(term, OPERATOR_DIVIDE)) {
        const LinearForm left = read_term(arena, parts[0]);
        const LinearForm right = read_term(arena, parts[1]);
        if (right.addends.count == 0)
            return linear_scaled(arena, left,
                                 operator_apply(arena, term->operation, value_small(1), right.constant));
        if (left.addends.count == 0 && term->operation == OPERATOR_MULTIPLY)
            return linear_scaled(arena, right, left.constant);
    }
    return linear_of_one(arena, value_small(1), term, value_small(0));
}

static void gather(Arena *arena, LinearForm *form, Addend addend) {
    for (size_t i = 0; i < form->addends.count; i++) {
        Addend *like = &form->addends.items[i];
        if (!expr_equal(like->expr, addend.expr)) continue;
        like->weight = number_add(arena, like->weight, addend.weight);
        return;
    }
    linear_append(arena, form, addend.weight, addend.expr);
}

LinearForm linear_read(Arena *arena, const Expr *expr) {
    LinearForm form = linear_constant(value_small(0));
    const Addends terms = linear_terms(arena, expr);
    for (size_t i = 0; i < terms.count; i++) {
        const LinearForm term =
            linear_scaled(arena, read_term(arena, terms.items[i].expr), terms.items[i].weight);
        form.constant = number_add(arena, form.constant, term.constant);
        for (size_t k = 0; k < term.addends.count; k++) gather(arena, &form, term.addends.items[k]);
    }
    return form;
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
        expr = expr_negation(arena, expr);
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
        if (groups.count > 0 && taken[i]) continue;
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
    if (number_is_whole(factor)) return expr_cheaper(plain, pulled);
    const Value fraction = number_divide(arena, value_small(1), number_denominator(arena, factor));
    pulled = expr_cheaper(pulled, factored(arena, addends, count, fraction));
    /* Dividing last keeps the numbers whole, which is worth a longer constant. */
    size_t fractions = 0;
    for (size_t i = 0; i < count; i++) fractions += !number_is_whole(addends.items[i].weight);
    const bool is_worth_it = count == addends.count && (fractions > 1 || !addends.items[count - 1].expr);
    const Cost allowance = is_worth_it ? COST_OF_NODE / 2 : 0;
    return expr_cost(pulled) < expr_cost(plain) + allowance ? pulled : plain;
}

/* The addends that count, then the constant unless it is 0 beside them. None if one is not a number. */
static Addends terms_to_write(Arena *arena, LinearForm form) {
    Addends terms = {0};
    for (size_t i = 0; i <= form.addends.count; i++) {
        const Addend term = i < form.addends.count ? form.addends.items[i] : (Addend){form.constant, NULL};
        if (!value_is_number(term.weight)) return (Addends){0};
        if (number_sign(term.weight) != 0 || (!term.expr && terms.count == 0))
            ARRAY_PUSH(arena, &terms, term);
    }
    return terms;
}

Expr *linear_write_terms(Arena *arena, LinearForm form) {
    const Addends terms = terms_to_write(arena, form);
    return terms.count ? chained(arena, terms.items, terms.count) : NULL;
}

Expr *linear_write(Arena *arena, LinearForm form) {
    const Addends terms = terms_to_write(arena, form);
    if (terms.count == 0) return NULL;
    Expr *best = grouped(arena, terms);
    if (terms.count == 1 || terms.count > MOST_GROUPED) return best;
    if (terms.count > 2 && !terms.items[terms.count - 1].expr)
        best = with_factor_pulled_out(arena, terms, terms.count - 1, best);
    return with_factor_pulled_out(arena, terms, terms.count, best);
}

/* `modulus` may be no value. */
static Expr *rewritten(Arena *arena, Expr *expr, Value modulus) {
    LinearForm form = linear_read(arena, expr);
    for (size_t i = 0; i <= form.addends.count && number_is_whole(modulus); i++) {
        Value *weight = i < form.addends.count ? &form.addends.items[i].weight : &form.constant;
        if (!value_is(*weight, -1)) *weight = number_mod(arena, *weight, modulus);
    }
    return expr_cheaper(expr, linear_write(arena, form));
}

static Expr *tidy_node(void *context, Expr *copy) {
    Arena *arena = context;
    Expr **parts = copy->parts.items;
    if (copy->kind != EXPR_OPERATOR && copy->kind != EXPR_NEGATE) return copy;
    if (expr_is_operator(copy, OPERATOR_MOD) && parts[1]->kind == EXPR_CONSTANT)
        parts[0] = rewritten(arena, parts[0], parts[1]->value);
    /* `k = 3` for `k - 1 = 2`. */
    if (copy->kind == EXPR_OPERATOR && copy->operation < OPERATOR_IN && is_sum(parts[0]) &&
        parts[1]->kind == EXPR_CONSTANT) {
        LinearForm left = linear_read(arena, parts[0]);
        const Value right = number_subtract(arena, parts[1]->value, left.constant);
        left.constant = value_small(0);
        Expr *sum = value_is_number(right) ? linear_write(arena, left) : NULL;
        if (sum)
            return expr_cheaper(copy, expr_operator(arena, copy->operation, sum, expr_value(arena, right)));
    }
    return rewritten(arena, copy, value_none());
}

Expr *linear_tidy(Arena *arena, const Expr *expr) {
    return expr_substitute(arena, expr, tidy_node, arena);
}
