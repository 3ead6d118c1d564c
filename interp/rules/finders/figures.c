/* The goal is put together from its own figures, or from those of an answer: `10tens + units`,
 * `number([... for i in 1..5], 2)`, `max(digits(r))`, `reverse((r - 7)/2)`. */
#include "rules/finder.h"
#include "rules/sum.h"
#include "rules/whole.h"

enum { LONGEST_SPELLING = 12, MOST_SPELT_ANSWERS = 2 };

static bool has_figures(const Column *goal, int64_t base) {
    return column_is_whole(goal) && goal->low >= 0 && goal->high >= base;
}

/* With a width other than 0, noughts at the end of the goal come back. */
static void try_reversed(Task *task, size_t width) {
    Sample *sample = task->sample;
    const Column *widths = width ? column_constant(sample, value_small((int64_t)width)) : NULL;
    Expr *rule = solve_goal(sample, column_applied(sample, BUILTIN_REVERSE, task->goal, widths),
                            LEVEL_ARITHMETIC, task_allowance(task, COST_OF_NODE));
    if (!rule) return;
    Expr *arguments[] = {rule, expr_small(sample->arena, (int64_t)width)};
    task_offer(task, expr_call(sample->arena, BUILTIN_REVERSE, arguments, width ? 2 : 1));
}

/* Each figure may follow one rule. */
static void try_spelt_out(Task *task, Sample *sample, int64_t base) {
    Arena *arena = sample->arena;
    const Column *goal = task->goal;
    if (!has_figures(goal, base) || goal->has_wild || sample->lists.count == 0) return;
    const size_t length = (size_t)whole_digit_count(goal->high, base);
    if (length > LONGEST_SPELLING) return;
    Value *values = ARENA_ARRAY(arena, Value, sample->count);
    for (size_t i = 0; i < sample->count; i++) {
        Value *digits = ARENA_ARRAY(arena, Value, length);
        int64_t rest = goal->wholes[i];
        for (size_t k = length; k-- > 0; rest /= base) digits[k] = value_small(rest % base);
        values[i] = value_list(arena, digits, length);
    }
    Expr *digits = solve_goal(sample, column_of_values(sample, values), LEVEL_ARITHMETIC,
                              task_allowance(task, COST_OF_NODE));
    if (digits) task_offer(task, make_call_in_base(arena, BUILTIN_NUMBER, digits, base));
}

static void try_digits_of_answers(Task *task) {
    const Sample *sample = task->sample;
    if (sample->numbers.count > MOST_SPELT_ANSWERS) return;
    Sample *wider = sample_copy(sample);
    for (size_t i = 0; i < sample->numbers.count; i++)
        if (has_figures(sample->numbers.items[i], 100))
            sample_add_known(wider,
                             expr_call_on(sample->arena, BUILTIN_DIGITS, sample->numbers.items[i]->expr));
    if (wider->knowns.count == sample->knowns.count) return;
    task_offer(task, solve_goal(wider, task->goal, LEVEL_ARITHMETIC, task->limit));
    try_spelt_out(task, wider, 10);
}

/* The last figures have one rule, and those before them another. */
static void try_in_two_parts(Task *task, int64_t unit) {
    Sample *sample = task->sample;
    if (!has_figures(task->goal, 2 * unit)) return;
    const Column *units = column_constant(sample, value_small(unit));
    Addend parts[] = {{value_small(unit), NULL}, {value_small(1), NULL}};
    Cost spent = 4 * COST_OF_NODE;
    for (size_t i = 2; i-- > 0;) {
        const Column *part = column_combined(sample, task->goal, i ? OPERATOR_MOD : OPERATOR_DIV, units);
        parts[i].expr = solve_goal(sample, part, LEVEL_SEARCH, task_allowance(task, spent) / (i + 1));
        if (!parts[i].expr) return;
        spent += expr_cost(parts[i].expr);
    }
    task_offer(task, linear_write(sample->arena, (LinearForm){{parts, 2, 2}, value_small(0)}));
}

void find_by_figures(Task *task) {
    if (task->sample->depth > 0 || task->sample->in_loop) return;
    if (has_figures(task->goal, 10)) {
        try_reversed(task, 0);
        if (task_wants(task, 4)) try_reversed(task, (size_t)whole_digit_count(task->goal->high, 10));
    }
    if (task_wants(task, 6)) try_digits_of_answers(task);
    if (task_wants(task, 14)) try_spelt_out(task, task->sample, 2);
    if (task_wants(task, 20)) try_in_two_parts(task, 10);
}
