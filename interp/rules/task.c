/* Which of the rules that the finders offer is kept. */
#include "rules/finder.h"

enum { LARGEST_NEVER_FORCED = 12 };

static bool fits(const Task *task, const Expr *rule) {
    const Sample *sample = task->sample;
    size_t row = 0;
    while (row < sample->count && sample_row_fits(sample, row, rule, task->goal)) row++;
    if (row < sample->count) search_spend(sample->search, 4 * expr_size(rule) * (row + 1));
    return row == sample->count;
}

static bool is_refused(const Task *task, const Expr *rule) {
    for (size_t i = 0; task->refused && i < task->refused->count; i++)
        if (task->refused->items[i] == rule_form(rule)) return true;
    return false;
}

/* A formula that is longer than the table which it replaces fits by force, and explains nothing. */
static bool is_forced(const Task *task, const Expr *rule) {
    const Value first = task->goal->values[0];
    const size_t figures = task->sample->count * (first.kind == VALUE_LIST ? first.list->count : 1);
    const size_t size = expr_size(rule);
    const uint64_t rounding = rule_form_of(OPERATOR_DIV) | rule_form_of(OPERATOR_MOD) | RULE_FORM_CASES;
    return task->is_target && task->sample->complete && size > LARGEST_NEVER_FORCED &&
           2 * size > 3 * figures && (rule_form(rule) & rounding) && !rule_is_snug(rule);
}

/* Arithmetic gets from any two values to any other two, and an `if` is easier. */
static Cost doubt_about(const Task *task, const Expr *rule) {
    const Column *goal = task->goal;
    if (goal->variety != 2 || expr_size(rule) <= 3) return 0;
    const uint64_t form = rule_form(rule);
    if (form & RULE_FORM_CASES) return 0;
    const uint64_t forced =
        column_is_yes_or_no(goal) ? rule_form_of(OPERATOR_DIVIDE) | rule_form_of(OPERATOR_DIV) : UINT64_MAX;
    return form & forced ? 2 * COST_OF_NODE : 0;
}

bool task_offer_at(Task *task, Expr *rule, Cost cost) {
    if (rule && cost < task->limit) cost += doubt_about(task, rule);
    if (!rule || cost >= task->limit || is_refused(task, rule) || is_forced(task, rule) || !fits(task, rule))
        return false;
    task->best = rule;
    task->limit = cost;
    return true;
}

bool task_offer(Task *task, Expr *rule) {
    return rule && task_offer_at(task, rule, expr_cost(rule));
}

bool task_offer_trusted(Task *task, Expr *rule) {
    const bool kept = task_offer(task, rule);
    if (kept) task->trusted = rule;
    return kept;
}

void task_accept(Task *task, Expr *rule) {
    const Cost cost = rule ? expr_cost(rule) + doubt_about(task, rule) : task->limit;
    if (cost >= task->limit || is_refused(task, rule)) return;
    task->best = rule;
    task->limit = cost;
}

bool task_wants(const Task *task, size_t size) {
    return task->limit > size * COST_OF_NODE && task->sample->search->work_left > 0;
}

Cost task_allowance(const Task *task, Cost spent) {
    return task->limit > spent ? task->limit - spent : 0;
}

bool task_is_content(const Task *task) {
    if (!task->best || task->limit > expr_cost(task->best)) return false;
    return task->best == task->trusted || rule_is_snug(task->best);
}
