/* The words for a list of answers in which each has its own worth. */
#include "explain/recipe/wordings.h"

#include "explain/prose.h"
#include "resolve/locals.h"
#include "syntax/expr.h"
#include "value/number.h"

enum { MOST_BASE = 100, MOST_WEIGHTS = 12 };

typedef struct WeightedSum {
    const Expr *answers; /* a name; NULL if it is no such sum */
    const char *weights;
} WeightedSum;

/* number(reverse(bits), 2). Plain digits need no words. */
static WeightedSum by_powers(Arena *arena, const Program *program, const Expr *call) {
    const Expr *list = call->parts.items[0];
    const Value base = call->parts.count == 2 ? call->parts.items[1]->value : value_small(10);
    const bool from_first = expr_is_builtin(list, BUILTIN_REVERSE);
    if (from_first) list = list->parts.items[0];
    if (list->kind != EXPR_NAME || base.kind != VALUE_SMALL || base.small > MOST_BASE ||
        (value_is(base, 10) && !from_first && program_type_of(program, list).kind != TYPE_TRUTH))
        return (WeightedSum){0};
    return (WeightedSum){list,
                         format_string(arena, "1, %s, %s and so on, from the %s", value_string(arena, base),
                                       value_string(arena, number_multiply(arena, base, base)),
                                       from_first ? "first" : "last")};
}

/* The L of L[i], where i is the clause's name and L is of this kind; else NULL. */
static const Expr *indexed_by(const Expr *clause, const Expr *expr, ExprKind kind) {
    if (!expr_is_operator(expr, OPERATOR_INDEX) || expr->parts.items[0]->kind != kind) return NULL;
    const Expr *index = expr->parts.items[1];
    const bool is_clauses = index->kind == EXPR_NAME && index->variable.scope == SCOPE_LOCAL &&
                            index->variable.slot == clause->variable.slot;
    return is_clauses ? expr->parts.items[0] : NULL;
}

static bool counts_from_one(const Expr *range, size_t count) {
    return expr_is_operator(range, OPERATOR_RANGE) && expr_is_small(range->parts.items[0], 1) &&
           expr_is_small(range->parts.items[1], (int64_t)count);
}

/* [[1, 3, 1][i] * row[i] for i in 1..3], or [[1, 3, 1][i] for i in 1..3 where odds[i]] */
static WeightedSum by_list(Arena *arena, const Program *program, const Expr *each) {
    if (each->kind != EXPR_EACH || each->parts.count != 2) return (WeightedSum){0};
    const Expr *item = each->parts.items[0];
    const Expr *clause = each->parts.items[1];
    const bool selects = clause->parts.count == 2;
    if (!selects && !expr_is_operator(item, OPERATOR_MULTIPLY)) return (WeightedSum){0};
    const Expr *weights = indexed_by(clause, selects ? item : item->parts.items[0], EXPR_LIST);
    const Expr *answers = indexed_by(clause, (selects ? clause : item)->parts.items[1], EXPR_NAME);
    if (!weights || !answers || (selects && program_type_of(program, answers).kind != TYPE_TRUTH) ||
        locals_occur_in(weights) || weights->parts.count > MOST_WEIGHTS ||
        !counts_from_one(clause->parts.items[0], weights->parts.count))
        return (WeightedSum){0};
    Strings texts = {0};
    for (size_t i = 0; i < weights->parts.count; i++)
        ARRAY_PUSH(arena, &texts, expr_string(arena, weights->parts.items[i]));
    return (WeightedSum){answers,
                         format_string(arena, "%s, from the first", prose_list(arena, &texts, " and "))};
}

Strings weighted_sum_steps(Arena *arena, const Program *program, const Expr *expr) {
    WeightedSum sum = {0};
    if (expr_is_builtin(expr, BUILTIN_NUMBER)) sum = by_powers(arena, program, expr);
    if (expr_is_builtin(expr, BUILTIN_SUM)) sum = by_list(arena, program, expr->parts.items[0]);
    Strings steps = {0};
    if (!sum.answers) return steps;
    const bool counts = program_type_of(program, sum.answers).kind == TYPE_TRUTH;
    ARRAY_PUSH(
        arena, &steps,
        format_string(arena,
                      counts ? "give the answers in %s the values %s" : "multiply the numbers in %s by %s",
                      sum.answers->variable.name, sum.weights));
    ARRAY_PUSH(arena, &steps, counts ? "add up those that are yes" : "add them up");
    return steps;
}
