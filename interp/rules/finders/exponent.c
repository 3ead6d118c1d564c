/* An open choice is an exponent: `r/2^k` after k doublings, or `root(r, k)`. Over a few values of k some
 * polynomial fits as well, but nobody would write it. */
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/linear.h"

enum { LARGEST_EXPONENT = 64, MOST_KNOWNS = 4, MOST_BASES = 6, WORK_FOR_A_ROW = 400 };

static bool could_be_an_exponent(const Sample *sample, const Column *column) {
    const Expr *name = column->expr;
    return name->kind == EXPR_NAME && name->variable.scope == SCOPE_GLOBAL &&
           sample->search->evidence->program->names.items[name->variable.slot].is_given &&
           column_is_whole(column) && !column->has_wild && column->low >= 0 && column->high >= 2 &&
           column->high <= LARGEST_EXPONENT;
}

static void offer_sum_with(Task *task, Expr *part) {
    if (search_spend(task->sample->search, task->sample->count * WORK_FOR_A_ROW))
        task_offer(task, linear_rule_with(task->sample, task->goal, part));
}

/* Those of `double` and `triple` are not in the script's text. */
static Wholes likely_bases(const Sample *sample) {
    Wholes bases = {0};
    wholes_include(sample->arena, &bases, 2);
    wholes_include(sample->arena, &bases, 3);
    const Wholes written = search_constants(sample->search)->wholes;
    for (size_t i = 0; i < written.count && bases.count < MOST_BASES; i++)
        wholes_include(sample->arena, &bases, written.items[i]);
    return bases;
}

static void try_exponent(Task *task, Expr *number, Expr *exponent) {
    Arena *arena = task->sample->arena;
    offer_sum_with(task, expr_call_on_two(arena, BUILTIN_ROOT, number, exponent));
    const Wholes bases = likely_bases(task->sample);
    for (size_t i = 0; i < bases.count && task_wants(task, 5); i++) {
        Expr *power = expr_operator(arena, OPERATOR_POWER, expr_small(arena, bases.items[i]), exponent);
        offer_sum_with(task, expr_operator(arena, OPERATOR_DIVIDE, number, power));
        offer_sum_with(task, expr_operator(arena, OPERATOR_MULTIPLY, number, power));
    }
}

void find_exponent(Task *task) {
    const Columns numbers = task->sample->numbers;
    if (!task->is_target || !task->goal->residues || numbers.count > MOST_KNOWNS) return;
    for (size_t k = 0; k < numbers.count; k++)
        for (size_t i = 0; i < numbers.count && could_be_an_exponent(task->sample, numbers.items[k]); i++)
            if (i != k) try_exponent(task, numbers.items[i]->expr, numbers.items[k]->expr);
}
