/* The finders, and the order in which they try a goal. */
#include "rules/finder.h"

typedef struct Finder {
    void (*find)(Task *task);
    Level level;
    unsigned smallest; /* it is not worth running to beat a rule of this size */
    bool is_slow;      /* nor to beat a rule that is snug */
} Finder;

static const Finder FINDERS[] = {
    {find_known, LEVEL_LINEAR, 0, false},
    {find_linear, LEVEL_LINEAR, 1, false},
    {find_place_value, LEVEL_ARITHMETIC, 2, false},
    {find_rounding, LEVEL_ARITHMETIC, 3, false},
    {find_congruence, LEVEL_ARITHMETIC, 3, false},
    {find_relation, LEVEL_ARITHMETIC, 3, false},
    {find_radix, LEVEL_ARITHMETIC, 3, false},
    {find_turns, LEVEL_ARITHMETIC, 4, false},
    {find_list, LEVEL_ARITHMETIC, 1, false},
    {find_exponent, LEVEL_SEARCH, 3, false},
    {find_power, LEVEL_SEARCH, 5, true},
    {find_index, LEVEL_SEARCH, 4, true},
    {find_table, LEVEL_SEARCH, 5, true},
    {find_steps, LEVEL_SEARCH, 10, true},
    {find_small, LEVEL_SEARCH, 3, false},
    {find_lie, LEVEL_ALL, 20, true},
    {find_by_inverse, LEVEL_ALL, 16, true},
    {find_by_open_choices, LEVEL_ALL, 9, true},
    {find_odd_one_out, LEVEL_ALL, 12, true},
    {find_by_stages, LEVEL_ALL, 7, true},
    {find_by_figures, LEVEL_ALL, 6, true},
    {find_cases, LEVEL_ALL, 4, true},
    {find_leftover, LEVEL_ALL, 9, true},
    {find_deep, LEVEL_ALL, 10, true},
};

void task_solve(Task *task) {
    for (size_t i = 0; i < COUNT_OF(FINDERS); i++) {
        const Finder *finder = &FINDERS[i];
        if (finder->is_slow && task_is_content(task)) continue;
        if (finder->level <= task->level && task->limit > cost_of_size(finder->smallest) &&
            task_wants(task, 1))
            finder->find(task);
    }
}

Expr *solve_goal(Sample *sample, const Column *goal, Level level, Cost limit) {
    if (!goal) return NULL;
    Task task = {.sample = sample, .goal = goal, .level = level, .limit = limit};
    task_solve(&task);
    return task.best;
}

Expr *solve_rows(const Sample *sample, const Column *goal, const Indices *rows, Level level, Cost limit) {
    if (rows->count == 0 || limit <= COST_OF_NODE || !search_spend(sample->search, rows->count)) return NULL;
    Arena arena = {0};
    Sample *part = sample_of_rows(&arena, sample, rows);
    Expr *rule = solve_goal(part, column_of_rows(part, goal, rows), level, limit);
    if (rule) rule = expr_copy(sample->arena, rule);
    arena_free(&arena);
    return rule;
}
