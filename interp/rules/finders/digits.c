/* The goal is put together from its own digits, or from those of an answer: `10tens + units`,
 * `number([... for i in 1..5], 2)`, `max(digits(r))`, `reverse((r - 7)/2)`. */
#include "rules/finders/finders.h"
#include "value/small.h"

enum { LONGEST_SPELLING = 12, MOST_SPELT_ANSWERS = 2 };

static bool has_digits(const Column *goal, int64_t base) {
    return column_is_whole(goal) && goal->low >= 0 && goal->high >= base;
}

/* The goal read backwards may have a rule. A width other than 0 keeps the zeros at its end. */
static void try_reversed(Problem *problem, int64_t width) {
    Dataset *data = problem->data;
    const Column *widths = width ? column_constant(data, width) : NULL;
    Expr *rule = solve_goal(data, column_applied(data, BUILTIN_REVERSE, problem->goal, widths),
                            TIER_ARITHMETIC, problem_allowance(problem, COST_OF_NODE));
    problem_offer_formulas(problem, width ? "reverse(x, a)" : "reverse(x)", (Blanks){rule, .a = width});
}

/* The list of its digits may have a rule. */
static void try_spelt_out(Problem *problem, Dataset *data, int64_t base) {
    Arena *arena = data->arena;
    const Column *goal = problem->goal;
    if (!has_digits(goal, base) || goal->has_oversized || data->lists.count == 0) return;
    const size_t length = (size_t)small_digit_count(goal->high, base);
    if (length > LONGEST_SPELLING) return;
    Value *values = ARENA_ARRAY(arena, Value, data->count);
    for (size_t i = 0; i < data->count; i++) {
        Value *digits = ARENA_ARRAY(arena, Value, length);
        int64_t rest = goal->integers[i];
        for (size_t k = length; k-- > 0; rest /= base) digits[k] = value_small(rest % base);
        values[i] = value_list(arena, digits, length);
    }
    Expr *digits = solve_goal(data, column_of_values(data, values), TIER_ARITHMETIC,
                              problem_allowance(problem, COST_OF_NODE));
    problem_offer_formulas(problem, "number(x, b)", (Blanks){digits, .b = base});
}

static void try_digits_of_answers(Problem *problem) {
    const Dataset *data = problem->data;
    if (data->numbers.count > MOST_SPELT_ANSWERS) return;
    Dataset *wider = dataset_copy(data);
    for (size_t i = 0; i < data->numbers.count; i++)
        if (has_digits(data->numbers.items[i], 100))
            dataset_add_known(wider, expr_call_on(data->arena, BUILTIN_DIGITS, data->numbers.items[i]->expr));
    if (wider->knowns.count == data->knowns.count) return;
    problem_offer(problem, solve_goal(wider, problem->goal, TIER_ARITHMETIC, problem->limit));
    try_spelt_out(problem, wider, 10);
}

/* The last digits have one rule, and those before them another. */
static void try_in_two_parts(Problem *problem, int64_t unit) {
    Dataset *data = problem->data;
    if (!has_digits(problem->goal, 2 * unit)) return;
    const Column *units = column_constant(data, unit);
    Addend parts[] = {{value_small(unit), NULL}, {value_small(1), NULL}};
    Cost spent = 4 * COST_OF_NODE;
    for (size_t i = 2; i-- > 0;) {
        const Column *part = column_combined(data, problem->goal, i ? OPERATOR_MOD : OPERATOR_DIV, units);
        parts[i].expr = solve_goal(data, part, TIER_SEARCH, problem_allowance(problem, spent) / (i + 1));
        if (!parts[i].expr) return;
        spent += expr_cost(parts[i].expr);
    }
    problem_offer(problem, linear_write(data->arena, (LinearForm){{parts, 2, 2}, value_small(0)}));
}

void find_by_digits(Problem *problem) {
    if (problem->data->depth > 0 || problem->data->in_loop) return;
    if (has_digits(problem->goal, 10)) {
        try_reversed(problem, 0);
        if (problem_wants(problem, 4)) try_reversed(problem, small_digit_count(problem->goal->high, 10));
    }
    if (problem_wants(problem, 6)) try_digits_of_answers(problem);
    if (problem_wants(problem, 14)) try_spelt_out(problem, problem->data, 2);
    if (problem_wants(problem, 20)) try_in_two_parts(problem, 10);
}
