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

/* Offers the count, shifted to agree with the goal in the first row. */
static void offer_count(Problem *problem, const char *text, Blanks blanks) {
    const Dataset *data = problem->data;
    Expr *count = formula(data, text, blanks);
    const Value first =
        evaluate(data->arena, data->search->program, count, data->rows[0], &data->search->fuel);
    if (first.kind == VALUE_SMALL)
        problem_offer(problem, expr_shifted(data->arena, count, problem->goal->integers[0] - first.small));
}

static void try_number(Problem *problem, const Column *number) {
    Arena *arena = problem->data->arena;
    const Column *goal = problem->goal;
    const bool is_a_count = goal->low >= 0 && goal->high <= MOST_STEPS;
    /* How often one of the script's numbers goes into the known one, or that and once more. */
    const Integers factors = problem->data->search->hints.numbers;
    for (size_t i = 0; is_a_count && i < factors.count && i < MOST_FACTORS; i++)
        for (int64_t more = 0; more <= 1; more++)
            offer_count(problem, "length([n for n in a..b where x mod m^n = 0])",
                        (Blanks){number->expr, .a = 1 - more, .b = goal->high - more, .m = factors.items[i]});
    const Value *marks = marks_of(problem, number);
    for (int64_t power = 2; marks && is_a_count && power <= HIGHEST_POWER; power++)
        offer_count(problem, "length([n for n in 1..b where n^m <= x])",
                    (Blanks){number->expr, .b = goal->high, .m = power});
    if (!marks || number->distinct < 2 * goal->distinct) return;
    const size_t skipped = goal->low != 1;
    Expr *list = expr_value(arena, value_list(arena, marks + skipped, goal->distinct - skipped));
    offer_count(problem, "length([n for n in y where n <= x])", (Blanks){number->expr, .y = list});
}

void find_by_counting(Problem *problem) {
    const Dataset *data = problem->data;
    const Column *goal = problem->goal;
    if (data->in_loop || !column_has_no_gaps(goal) || goal->distinct < FEWEST_STEPS ||
        goal->distinct > MOST_STEPS)
        return;
    for (size_t i = 0; i < data->numbers.count && i < MOST_KNOWNS; i++)
        try_number(problem, data->numbers.items[i]);
}
