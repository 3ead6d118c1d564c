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

/* How many of the source pass the test, shifted to agree with the goal in the first row. */
static void offer_count(Task *task, Expr *name, Expr *source, Expr *test) {
    const Sample *sample = task->sample;
    Arena *arena = sample->arena;
    Expr *count = expr_call_on(arena, BUILTIN_LENGTH, expr_each(arena, name, name, source, test));
    const Value first =
        evaluate(arena, sample->search->evidence->program, count, sample->rows[0], sample->search->fuel);
    if (first.kind == VALUE_SMALL)
        task_offer(task, expr_shifted(arena, count, task->goal->wholes[0] - first.small));
}

/* The goal is how often one of the script's numbers goes into the known one, or that and once more. */
static void try_factors(Task *task, Expr *name, const Column *number) {
    Arena *arena = task->sample->arena;
    const Wholes factors = search_constants(task->sample->search)->wholes;
    for (size_t i = 0; i < factors.count && i < MOST_FACTORS; i++) {
        Expr *power = expr_operator(arena, OPERATOR_POWER, expr_small(arena, factors.items[i]), name);
        Expr *goes =
            expr_with(arena, expr_operator(arena, OPERATOR_MOD, number->expr, power), OPERATOR_EQUAL, 0);
        for (int64_t more = 0; more <= 1; more++)
            offer_count(task, name, make_range(arena, 1 - more, expr_small(arena, task->goal->high - more)),
                        goes);
    }
}

static void try_roots(Task *task, Expr *name, const Column *number) {
    Arena *arena = task->sample->arena;
    for (int64_t power = 2; power <= HIGHEST_POWER; power++) {
        Expr *passed = expr_operator(arena, OPERATOR_LESS_EQUAL,
                                     expr_with(arena, name, OPERATOR_POWER, power), number->expr);
        offer_count(task, name, make_range(arena, 1, expr_small(arena, task->goal->high)), passed);
    }
}

static void try_marks(Task *task, Expr *name, const Column *number, const Value *marks) {
    Arena *arena = task->sample->arena;
    const size_t skipped = task->goal->low != 1;
    Expr *list = expr_value(arena, value_list(arena, marks + skipped, task->goal->variety - skipped));
    offer_count(task, name, list, expr_operator(arena, OPERATOR_LESS_EQUAL, name, number->expr));
}

void find_steps(Task *task) {
    const Sample *sample = task->sample;
    const Column *goal = task->goal;
    if (sample->in_loop || !column_has_no_gaps(goal) || goal->variety < FEWEST_STEPS ||
        goal->variety > MOST_STEPS)
        return;
    const bool is_a_count = goal->low >= 0 && goal->high <= MOST_STEPS;
    Expr *name = make_loop_name(sample->arena, &sample->search->names, "nmk");
    for (size_t i = 0; i < sample->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *number = sample->numbers.items[i];
        if (is_a_count) try_factors(task, name, number);
        const Value *marks = marks_of(task, number);
        if (marks && is_a_count) try_roots(task, name, number);
        if (marks && number->variety >= 2 * goal->variety) try_marks(task, name, number, marks);
    }
}
