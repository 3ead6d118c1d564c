/* The goal is the figure that makes a check come out, where its weight varies with what the performer knows.
 * The weight is undone by its inverse: `[1, 6, 4, ...][place] * (check - sum(...)) mod 11`. */
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/whole.h"

enum { MOST_WEIGHTS = 40, MOST_KNOWNS = 4, MOST_MODULI = 4 };

static Expr *inverse_of(Arena *arena, const Column *weight, int64_t modulus) {
    Expr *inverses = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (int64_t value = weight->low; value <= weight->high; value++)
        ARRAY_PUSH(arena, &inverses->parts, expr_small(arena, modular_inverse(value, modulus)));
    return expr_item(arena, inverses, expr_shifted(arena, weight->expr, 1 - weight->low));
}

static void try_weight(Task *task, const Column *weight, int64_t modulus) {
    Sample *sample = task->sample;
    Arena *arena = sample->arena;
    const Column *product = column_combined(sample, weight, OPERATOR_MULTIPLY, task->goal);
    if (product)
        product =
            column_combined(sample, product, OPERATOR_MOD, column_constant(sample, value_small(modulus)));
    if (!product) return;
    Task check = {.sample = sample, .goal = product, .limit = task->limit};
    find_congruence(&check);
    if (!check.best) return;
    Expr *sum = expr_is_operator(check.best, OPERATOR_MOD) ? check.best->parts.items[0] : check.best;
    Expr *undone = expr_operator(arena, OPERATOR_MULTIPLY, inverse_of(arena, weight, modulus), sum);
    task_offer_trusted(task, expr_with(arena, undone, OPERATOR_MOD, modulus));
}

void find_by_inverse(Task *task) {
    const Sample *sample = task->sample;
    if (sample->depth > 0 || !column_is_whole(task->goal) || task->goal->low < 0) return;
    const Wholes moduli = search_constants(sample->search)->divisors;
    for (size_t i = 0; i < sample->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *weight = sample->numbers.items[i];
        if (!column_has_no_gaps(weight) || weight->low < 1 || weight->variety > MOST_WEIGHTS) continue;
        for (size_t k = 0; k < moduli.count && k < MOST_MODULI; k++)
            if (moduli.items[k] > task->goal->high && moduli.items[k] > weight->high)
                try_weight(task, weight, moduli.items[k]);
    }
}
