#include "rules/tidy.h"

#include "rules/sum.h"
#include "syntax/expr.h"
#include "value/number.h"

typedef struct Gathering {
    Arena *arena;
    Addends addends;
    Value constant;
} Gathering;

static bool is_number(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && value_is_number(expr->value);
}

static void add_term(Gathering *sum, Expr *term, Value weight) {
    for (size_t i = 0; i < sum->addends.count; i++) {
        Addend *like = &sum->addends.items[i];
        if (!expr_equal(like->expr, term)) continue;
        like->weight = number_add(sum->arena, like->weight, weight);
        return;
    }
    ARRAY_PUSH(sum->arena, &sum->addends, (Addend){weight, term});
}

static void gather(Gathering *sum, Expr *expr, Value weight) {
    Arena *arena = sum->arena;
    Expr *const *parts = expr->parts.items;
    if (is_number(expr)) {
        sum->constant = number_add(arena, sum->constant, number_multiply(arena, weight, expr->value));
    } else if (expr->kind == EXPR_NEGATE) {
        gather(sum, parts[0], number_negate(arena, weight));
    } else if (expr_is_operator(expr, OPERATOR_ADD) || expr_is_operator(expr, OPERATOR_SUBTRACT)) {
        gather(sum, parts[0], weight);
        gather(sum, parts[1], expr->operation == OPERATOR_ADD ? weight : number_negate(arena, weight));
    } else if (expr_is_operator(expr, OPERATOR_MULTIPLY) && is_number(parts[0])) {
        gather(sum, parts[1], number_multiply(arena, weight, parts[0]->value));
    } else if (expr_is_operator(expr, OPERATOR_DIVIDE) && is_number(parts[1])) {
        gather(sum, parts[0], number_divide(arena, weight, parts[1]->value));
    } else {
        add_term(sum, expr, weight);
    }
}

/* `modulus` may be no value. */
static Expr *gathered(Arena *arena, Expr *expr, Value modulus) {
    Gathering sum = {.arena = arena, .constant = value_small(0)};
    gather(&sum, expr, value_small(1));
    for (size_t i = 0; i <= sum.addends.count && number_is_whole(modulus); i++) {
        Value *weight = i < sum.addends.count ? &sum.addends.items[i].weight : &sum.constant;
        if (!value_is(*weight, -1)) *weight = number_mod(arena, *weight, modulus);
    }
    Expr *written = sum_written(arena, sum.addends, sum.constant);
    return written && rule_cost(written) < rule_cost(expr) ? written : expr;
}

Expr *tidy_sums(Arena *arena, Expr *expr) {
    const size_t count = expr->parts.count;
    if (count == 0 || expr->kind == EXPR_LIST) return expr;
    Expr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    Expr **parts = ARENA_ARRAY(arena, Expr *, count);
    copy->parts = (Exprs){parts, count, count};
    for (size_t i = 0; i < count; i++) parts[i] = tidy_sums(arena, expr->parts.items[i]);
    if (expr_is_operator(copy, OPERATOR_MOD) && is_number(parts[1]))
        parts[0] = gathered(arena, parts[0], parts[1]->value);
    return gathered(arena, copy, value_none());
}
