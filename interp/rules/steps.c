/* The goal goes up by one each time a number passes a mark, as a root or a month does:
 * `length([n for n in 1..9 where n^3 <= r])`; or each time a factor goes into it. */
#include "rules/constants.h"
#include "rules/finder.h"

enum { MOST_KNOWNS = 4, MOST_STEPS = 100, FEWEST_STEPS = 3, MOST_FACTORS = 16, HIGHEST_POWER = 7 };

/* The lowest value of the number at each value of the goal; NULL unless the goal rises with it. */
static Value *marks_of(const Task *task, const Column *number) {
    const Sample *sample = task->sample;
    const Column *goal = task->goal;
    Value *marks = ARENA_ARRAY(sample->arena, Value, goal->variety);
    for (size_t row = 0; row < sample->count; row++) {
        Value *mark = &marks[goal->wholes[row] - goal->low];
        if (value_is_none(*mark) || value_order(number->values[row], *mark) < 0) *mark = number->values[row];
    }
    for (size_t row = 0; row < sample->count; row++) {
        const size_t next = (size_t)(goal->wholes[row] - goal->low) + 1;
        if (next < goal->variety && value_order(number->values[row], marks[next]) >= 0) return NULL;
    }
    return marks;
}

static Expr *counted(Arena *arena, Expr *name, Expr *source, Expr *mark, Expr *number) {
    Expr *passed = expr_operator(arena, OPERATOR_LESS_EQUAL, mark, number);
    return make_call(arena, BUILTIN_LENGTH, expr_each(arena, name, name, source, passed));
}

/* The goal is how often one of the script's numbers goes into the known one. */
static void try_factors(Task *task, Expr *name, const Column *number) {
    Arena *arena = task->sample->arena;
    const Wholes factors = search_constants(task->sample->search)->wholes;
    Expr *times = make_range(arena, 1, expr_small(arena, task->goal->high));
    for (size_t i = 0;
         i < factors.count && i < MOST_FACTORS && task->goal->low >= 0 && task->goal->high <= MOST_STEPS;
         i++) {
        Expr *power = expr_operator(arena, OPERATOR_POWER, expr_small(arena, factors.items[i]), name);
        Expr *goes =
            make_with(arena, expr_operator(arena, OPERATOR_MOD, number->expr, power), OPERATOR_EQUAL, 0);
        task_offer(task, make_call(arena, BUILTIN_LENGTH, expr_each(arena, name, name, times, goes)));
    }
}

void find_steps(Task *task) {
    const Sample *sample = task->sample;
    const Column *goal = task->goal;
    Arena *arena = sample->arena;
    if (sample->in_loop || !column_has_no_gaps(goal) || goal->variety < FEWEST_STEPS ||
        goal->variety > MOST_STEPS)
        return;
    Expr *name = make_loop_name(arena, &sample->search->names, "nmk");
    for (size_t i = 0; i < sample->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *number = sample->numbers.items[i];
        try_factors(task, name, number);
        const Value *marks = number->variety >= 2 * goal->variety ? marks_of(task, number) : NULL;
        if (!marks) continue;
        for (int64_t power = 2; power <= HIGHEST_POWER && goal->low >= 0 && goal->high <= MOST_STEPS;
             power++) {
            Expr *roots = make_range(arena, 1, expr_small(arena, goal->high));
            task_offer(task, counted(arena, name, roots, make_with(arena, name, OPERATOR_POWER, power),
                                     number->expr));
        }
        const size_t skipped = goal->low != 1;
        Expr *list = expr_value(arena, value_list(arena, marks + skipped, goal->variety - skipped));
        task_offer(task, make_shifted(arena, counted(arena, name, list, name, number->expr),
                                      skipped ? goal->low : 0));
    }
}
