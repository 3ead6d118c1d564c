/* The goal is a count: of the marks that a number has passed, as a root or a month is, or of the powers that
 * go into it. `length([n for n in 1..9 where n^3 <= r])` */
#include "rules/finders/finders.h"

enum { MOST_KNOWNS = 4, MOST_STEPS = 100, FEWEST_STEPS = 3, MOST_FACTORS = 16, HIGHEST_POWER = 7 };

/* The lowest value of the number at each value of the goal; NULL unless the goal rises with it. */
static Value *marks_of(const Problem *problem, const Column *number) {
    const Dataset *data = problem->data;
    const Column *goal = problem->goal;
    Value *marks = ARENA_ARRAY(data->arena, Value, goal->distinct);
    for (size_t row = 0; row < data->count; row++) {
        Value *mark = &marks[goal->integers[row] - goal->low];
        if (value_is_none(*mark) || value_order(number->values[row], *mark) < 0) *mark = number->values[row];
    }
    for (size_t row = 0; row < data->count; row++) {
        const size_t next = (size_t)(goal->integers[row] - goal->low) + 1;
        if (next < goal->distinct && value_order(number->values[row], marks[next]) >= 0) return NULL;
    }
    return marks;
}

/* How many of the source pass the test, shifted to agree with the goal in the first row. */
static void offer_count(Problem *problem, Expr *name, Expr *source, Expr *test) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    Expr *count = expr_call_on(arena, BUILTIN_LENGTH, expr_each(arena, name, name, source, test));
    const Value first = evaluate(arena, data->search->program, count, data->rows[0], &data->search->fuel);
    if (first.kind == VALUE_SMALL)
        problem_offer(problem, expr_shifted(arena, count, problem->goal->integers[0] - first.small));
}

/* The goal is how often one of the script's numbers goes into the known one, or that and once more. */
static void try_factors(Problem *problem, Expr *name, const Column *number) {
    Arena *arena = problem->data->arena;
    const Integers factors = problem->data->search->hints.numbers;
    for (size_t i = 0; i < factors.count && i < MOST_FACTORS; i++) {
        Expr *power = expr_operator(arena, OPERATOR_POWER, expr_small(arena, factors.items[i]), name);
        Expr *goes =
            expr_with(arena, expr_operator(arena, OPERATOR_MOD, number->expr, power), OPERATOR_EQUAL, 0);
        for (int64_t more = 0; more <= 1; more++)
            offer_count(problem, name,
                        rule_range(arena, 1 - more, expr_small(arena, problem->goal->high - more)), goes);
    }
}

static void try_roots(Problem *problem, Expr *name, const Column *number) {
    Arena *arena = problem->data->arena;
    for (int64_t power = 2; power <= HIGHEST_POWER; power++) {
        Expr *passed = expr_operator(arena, OPERATOR_LESS_EQUAL,
                                     expr_with(arena, name, OPERATOR_POWER, power), number->expr);
        offer_count(problem, name, rule_range(arena, 1, expr_small(arena, problem->goal->high)), passed);
    }
}

static void try_marks(Problem *problem, Expr *name, const Column *number, const Value *marks) {
    Arena *arena = problem->data->arena;
    const size_t skipped = problem->goal->low != 1;
    Expr *list = expr_value(arena, value_list(arena, marks + skipped, problem->goal->distinct - skipped));
    offer_count(problem, name, list, expr_operator(arena, OPERATOR_LESS_EQUAL, name, number->expr));
}

void find_by_counting(Problem *problem) {
    const Dataset *data = problem->data;
    const Column *goal = problem->goal;
    if (data->in_loop || !column_has_no_gaps(goal) || goal->distinct < FEWEST_STEPS ||
        goal->distinct > MOST_STEPS)
        return;
    const bool is_a_count = goal->low >= 0 && goal->high <= MOST_STEPS;
    Expr *name = dataset_loop_name(data, "nmk");
    for (size_t i = 0; i < data->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *number = data->numbers.items[i];
        if (is_a_count) try_factors(problem, name, number);
        const Value *marks = marks_of(problem, number);
        if (marks && is_a_count) try_roots(problem, name, number);
        if (marks && number->distinct >= 2 * goal->distinct) try_marks(problem, name, number, marks);
    }
}
