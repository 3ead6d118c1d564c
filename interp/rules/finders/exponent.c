/* An open choice is an exponent: `r/2^k` after k doublings, or `root(r, k)`. Over a few values of k some
 * polynomial fits as well, but nobody would write it. */
#include "rules/finders/finders.h"

enum { LARGEST_EXPONENT = 64, MOST_KNOWNS = 4, MOST_BASES = 6 };

static bool could_be_an_exponent(const Dataset *data, const Column *column) {
    return column_is_open_choice(data, column) && column_fits_words(column) && column->low >= 0 &&
           column->high >= 2 && column->high <= LARGEST_EXPONENT;
}

static void offer_sum_with(Problem *problem, Expr *part) {
    if (problem_wants(problem, 1))
        problem_offer(problem, linear_rule_with(problem->data, problem->goal, part));
}

/* Those of `double` and `triple` are not in the script's text. */
static Integers likely_bases(const Dataset *data) {
    Integers bases = {0};
    integers_include(data->arena, &bases, 2);
    integers_include(data->arena, &bases, 3);
    const Integers written = data->search->hints.numbers;
    for (size_t i = 0; i < written.count && bases.count < MOST_BASES; i++)
        integers_include(data->arena, &bases, written.items[i]);
    return bases;
}

static void try_exponent(Problem *problem, Expr *number, Expr *exponent) {
    Arena *arena = problem->data->arena;
    offer_sum_with(problem, expr_call_on_two(arena, BUILTIN_ROOT, number, exponent));
    const Integers bases = likely_bases(problem->data);
    for (size_t i = 0; i < bases.count && problem_wants(problem, 5); i++) {
        Expr *power = expr_operator(arena, OPERATOR_POWER, expr_small(arena, bases.items[i]), exponent);
        offer_sum_with(problem, expr_operator(arena, OPERATOR_DIVIDE, number, power));
        offer_sum_with(problem, expr_operator(arena, OPERATOR_MULTIPLY, number, power));
    }
}

void find_exponent(Problem *problem) {
    const Columns numbers = problem->data->numbers;
    if (!problem->is_target || !problem->goal->residues || numbers.count > MOST_KNOWNS) return;
    for (size_t k = 0; k < numbers.count; k++)
        for (size_t i = 0; i < numbers.count && could_be_an_exponent(problem->data, numbers.items[k]); i++)
            if (i != k) try_exponent(problem, numbers.items[i]->expr, numbers.items[k]->expr);
}
