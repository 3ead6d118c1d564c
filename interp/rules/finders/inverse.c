/* The goal is the figure that makes a check come out, where its weight varies with what the performer knows.
 * The weight is undone by its inverse: `[1, 6, 4, ...][place] * (check - sum(...)) mod 11`. */
#include "rules/finders/finders.h"
#include "value/small.h"

enum { MOST_WEIGHTS = 40, MOST_KNOWNS = 4, MOST_MODULI = 4 };

static Expr *inverse_of(Arena *arena, const Column *weight, int64_t modulus) {
    Expr *inverses = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (int64_t value = weight->low; value <= weight->high; value++)
        ARRAY_PUSH(arena, &inverses->parts, expr_small(arena, small_inverse(value, modulus)));
    return expr_item(arena, inverses, expr_shifted(arena, weight->expr, 1 - weight->low));
}

static void try_weight(Problem *problem, const Column *weight, int64_t modulus) {
    Dataset *data = problem->data;
    Arena *arena = data->arena;
    const Column *product = column_combined(data, weight, OPERATOR_MULTIPLY, problem->goal);
    if (product) product = column_with(data, product, OPERATOR_MOD, modulus);
    if (!product) return;
    Problem check = {.data = data, .goal = product, .limit = problem->limit};
    find_congruence(&check);
    if (!check.best) return;
    Expr *sum = expr_is_operator(check.best, OPERATOR_MOD) ? check.best->parts.items[0] : check.best;
    Expr *undone = expr_operator(arena, OPERATOR_MULTIPLY, inverse_of(arena, weight, modulus), sum);
    problem_offer_conclusive(problem, expr_with(arena, undone, OPERATOR_MOD, modulus));
}

void find_by_inverse(Problem *problem) {
    const Dataset *data = problem->data;
    if (data->depth > 0 || !column_is_whole(problem->goal) || problem->goal->low < 0) return;
    const Integers moduli = data->search->hints.divisors;
    for (size_t i = 0; i < data->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *weight = data->numbers.items[i];
        if (!column_has_no_gaps(weight) || weight->low < 1 || weight->distinct > MOST_WEIGHTS) continue;
        for (size_t k = 0; k < moduli.count && k < MOST_MODULI; k++)
            if (moduli.items[k] > problem->goal->high && moduli.items[k] > weight->high)
                try_weight(problem, weight, moduli.items[k]);
    }
}
