/* The goal is a sum: `4nines + a + 2b`, `91 - sum(seen)`. */
#include "rules/finders/finders.h"

enum { FEW_COLUMNS = 12, SHORT_LIST = 3 };

/* Whether a list is read both as a whole and in some other way, where its items alone would be plainer: it is
 * short, or most of them are read anyway. */
static bool reads_list_twice(const Dataset *data, Columns columns) {
    for (size_t i = 0; i < columns.count; i++) {
        const Column *list = columns.items[i]->aggregated;
        if (!list || expr_is_builtin(columns.items[i]->expr, BUILTIN_SUM)) continue;
        size_t others = 0;
        for (size_t k = 0; k < columns.count; k++)
            others += k != i && (columns.items[k]->list == list || columns.items[k]->aggregated == list);
        const size_t length = column_common_length(data, list);
        if (others > (length <= SHORT_LIST ? 0 : length / 2)) return true;
    }
    return false;
}

Expr *linear_rule(const Dataset *data, const Column *goal, Columns columns) {
    LinearFit fit;
    if (!linear_fit(data, goal, columns, &fit)) return NULL;
    LinearFit plain;
    if (reads_list_twice(data, fit.columns) && linear_fit(data, goal, dataset_plain(data), &plain))
        fit = plain;
    return write_sum(data, fit);
}

Expr *linear_rule_with(const Dataset *data, const Column *goal, Expr *extra) {
    const Column *column = column_of_expr(data, extra);
    if (!column || !column->residues) return NULL;
    const Columns plain = dataset_plain(data);
    return linear_rule(data, goal, columns_with(data->arena, plain, column));
}

/* Whether three rows allow that the goal is a line in this column alone. */
static bool is_in_line(const Dataset *data, const Column *goal, const Column *column) {
    const Residue *x = column->residues;
    const Residue *y = goal->residues;
    const size_t middle = data->count / 2;
    const size_t last = data->count - 1;
    return field_multiply(field_subtract(x[middle], x[0]), field_subtract(y[last], y[0])) ==
           field_multiply(field_subtract(x[last], x[0]), field_subtract(y[middle], y[0]));
}

/* `(r - 3)/10` shows that nothing is left over, and is preferred to `r div 10`. */
static void offer_sum(Problem *problem, Columns columns) {
    Expr *rule = linear_rule(problem->data, problem->goal, columns);
    if (!rule) return;
    const bool undoes = expr_size(rule) <= 5 && rule_operations(rule) == uses_operator(OPERATOR_DIVIDE) &&
                        problem->goal->distinct > 2;
    if (problem_offer_at(problem, rule, undoes ? cost_of_size(2) : expr_cost(rule)) &&
        problem->data->count > expr_size(rule))
        problem->conclusive = rule;
}

void find_linear(Problem *problem) {
    Dataset *data = problem->data;
    if (!problem->goal->residues) return;
    for (size_t i = 0; data->numbers.count > FEW_COLUMNS && i < data->numbers.count; i++)
        if (data->numbers.items[i]->distinct == problem->goal->distinct &&
            is_in_line(data, problem->goal, data->numbers.items[i]))
            offer_sum(problem, columns_one(&data->numbers.items[i]));
    if (!problem->best) offer_sum(problem, data->numbers);
    if (data->lists.count == 0 || !problem_wants(problem, 2)) return;
    const Columns aggregated = columns_joined(data->arena, data->numbers, dataset_aggregates(data));
    offer_sum(problem, aggregated);
    if (data->items.count == 0 || !problem_wants(problem, 3)) return;
    offer_sum(problem, dataset_plain(data));
    if (problem_wants(problem, 6)) offer_sum(problem, columns_joined(data->arena, aggregated, data->items));
}
