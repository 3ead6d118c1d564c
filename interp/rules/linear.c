/* The goal is a sum: `4nines + a + 2b`, `91 - sum(seen)`. */
#include "rules/linear.h"

#include "rules/finder.h"
#include "rules/sum.h"
#include "rules/summaries.h"

enum { FEW_COLUMNS = 12, SHORT_LIST = 3 };

/* Whether a list is read both as a whole and in some other way, where its items alone would be plainer: it is
 * short, or most of them are read anyway. */
static bool reads_list_twice(const Sample *sample, Columns columns) {
    for (size_t i = 0; i < columns.count; i++) {
        const Column *list = columns.items[i]->summed;
        if (!list || expr_is_builtin(columns.items[i]->expr, BUILTIN_SUM)) continue;
        size_t others = 0;
        for (size_t k = 0; k < columns.count; k++)
            others += k != i && (columns.items[k]->list == list || columns.items[k]->summed == list);
        const size_t length = column_common_length(sample, list);
        if (others > (length <= SHORT_LIST ? 0 : length / 2)) return true;
    }
    return false;
}

Expr *linear_rule(const Sample *sample, const Column *goal, Columns columns) {
    Fit fit;
    if (!linear_fit(sample, goal, columns, &fit)) return NULL;
    Fit plain;
    if (reads_list_twice(sample, fit.columns) && linear_fit(sample, goal, sample_plain(sample), &plain))
        fit = plain;
    return sum_of_columns(sample, fit.columns, fit.weights, fit.constant, 0);
}

Expr *linear_rule_with(const Sample *sample, const Column *goal, Expr *extra) {
    const Column *column = extra ? column_of_expr(sample, extra) : NULL;
    if (!column || !column->residues) return NULL;
    const Columns plain = sample_plain(sample);
    return linear_rule(sample, goal, columns_with(sample->arena, plain, column));
}

/* Whether three rows allow that the goal is a line in this column alone. */
static bool is_in_line(const Sample *sample, const Column *goal, const Column *column) {
    const Residue *x = column->residues;
    const Residue *y = goal->residues;
    const size_t middle = sample->count / 2;
    const size_t last = sample->count - 1;
    return field_multiply(field_subtract(x[middle], x[0]), field_subtract(y[last], y[0])) ==
           field_multiply(field_subtract(x[last], x[0]), field_subtract(y[middle], y[0]));
}

/* `(r - 3)/10` shows that nothing is left over, and is preferred to `r div 10`. */
static void offer_sum(Task *task, Columns columns) {
    Expr *rule = linear_rule(task->sample, task->goal, columns);
    if (!rule) return;
    const bool undoes =
        expr_size(rule) <= 5 && rule_form(rule) == rule_form_of(OPERATOR_DIVIDE) && task->goal->variety > 2;
    if (task_offer_at(task, rule, undoes ? cost_of_size(2) : expr_cost(rule)) &&
        task->sample->count > expr_size(rule))
        task->trusted = rule;
}

void find_linear(Task *task) {
    Sample *sample = task->sample;
    if (!task->goal->residues) return;
    for (size_t i = 0; sample->numbers.count > FEW_COLUMNS && i < sample->numbers.count; i++)
        if (sample->numbers.items[i]->variety == task->goal->variety &&
            is_in_line(sample, task->goal, sample->numbers.items[i]))
            offer_sum(task, columns_one(&sample->numbers.items[i]));
    if (!task->best) offer_sum(task, sample->numbers);
    if (sample->lists.count == 0 || !task_wants(task, 2)) return;
    const Columns summed = columns_joined(sample->arena, sample->numbers, sample_summaries(sample));
    offer_sum(task, summed);
    if (sample->items.count == 0 || !task_wants(task, 3)) return;
    offer_sum(task, sample_plain(sample));
    if (task_wants(task, 6)) offer_sum(task, columns_joined(sample->arena, summed, sample->items));
}
