#include "explain/column/outcomes.h"

#include "crowd/crowd.h"
#include "crowd/grid.h"
#include "symbolic/traverse.h"

#include <string.h>

/* Points times terms: a few milliseconds' work in machine words, and where exact numbers may be needed. */
enum { MOST_OPERATIONS = 8000000, MOST_SLOW_OPERATIONS = 100000 };
enum { MOST_POINTS = 20000, MOST_TERMS = 10000, WORK_PER_VALUE = 20, HIGHEST_ON_A_CARD = 255 };

typedef struct Outcomes {
    Arena *arena;
    const Fuel *fuel;
    Values *of_terms;
    bool *are_many;
    size_t count, still_few;
} Outcomes;

bool case_may_finish(const Case *in) {
    return in->targets && !term_is(in->finishes, 0);
}

const Case *only_finishing_case(const Model *model) {
    const Case *only = NULL;
    for (size_t i = 0; i < model->cases.count; i++) {
        if (!case_may_finish(&model->cases.items[i])) continue;
        if (only) return NULL;
        only = &model->cases.items[i];
    }
    return only;
}

/* Points times terms, with an axis for each variable below the roots. UINT64_MAX if either are too many. */
static uint64_t count_operations(Arena *arena, const Term *const *roots, size_t count, Axes *axes) {
    const Terms all = terms_below(arena, roots, count);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == TERM_VARIABLE && !axes_add(arena, axes, all.items[i])) return UINT64_MAX;
    return all.count > MOST_TERMS || axes_points(axes) > MOST_POINTS ? UINT64_MAX
                                                                     : axes_points(axes) * all.count;
}

bool is_quick_to_try(const Term *term) {
    Arena scratch = {0};
    const uint64_t operations = count_operations(&scratch, &term, 1, &(Axes){0});
    arena_free(&scratch);
    return operations <= MOST_OPERATIONS;
}

const Term *binary_digit_of(TermGraph *graph, const Term *condition, const Fuel *fuel) {
    Arena *arena = graph->arena;
    const Terms variables = term_variables(arena, condition);
    const Term *x = variables.count == 1 ? variables.items[0] : NULL;
    if (!x || !interval_at_least(x->range, 0) || !interval_at_most(x->range, HIGHEST_ON_A_CARD) ||
        !is_quick_to_try(condition))
        return condition;
    Value *point = ARENA_ARRAY(arena, Value, x->index + 1);
    for (int64_t weight = 1; weight <= HIGHEST_ON_A_CARD; weight *= 2) {
        const Term *shifted = term_binary(graph, TERM_DIV, x, term_small(graph, weight));
        const Term *digit = term_binary(graph, TERM_MOD, shifted, term_small(graph, 2));
        if (crowd_satisfy(arena, term_not(graph, term_equal(graph, condition, digit)), fuel, 1, point) ==
            CROWD_COMPLETE)
            return digit;
    }
    return condition;
}

/* False if that would make them too many. */
static bool insert(Arena *arena, Values *rising, Value value) {
    size_t low = 0;
    for (size_t high = rising->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = number_compare(rising->items[middle], value);
        if (order == 0) return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (rising->count == MOST_OUTCOMES) return false;
    ARRAY_PUSH(arena, rising, value);
    memmove(&rising->items[low + 1], &rising->items[low], (rising->count - 1 - low) * sizeof value);
    rising->items[low] = value_copy(arena, value);
    return true;
}

/* The first root is the condition for finishing, and the terms follow it. */
static bool note_batch(void *context, unsigned worker, uint64_t number, Batch *batch) {
    (void)worker;
    (void)number;
    Outcomes *outcomes = context;
    fuel_burn(outcomes->fuel, WORK_PER_VALUE * (Work)batch->count * (outcomes->still_few + 1));
    for (size_t lane = 0; lane < batch->count; lane++) {
        if (value_is(batch_value(batch, 0, lane), 0)) continue;
        for (size_t i = 0; i < outcomes->count; i++) {
            if (outcomes->are_many[i]) continue;
            const Value value = batch_value(batch, i + 1, lane);
            if (value_is_number(value) && insert(outcomes->arena, &outcomes->of_terms[i], value)) continue;
            outcomes->are_many[i] = true;
            if (--outcomes->still_few == 0) return false;
        }
    }
    return true;
}

/* NULL if it would be much work to run. */
static const Plan *quick_plan(Arena *arena, const Case *in, const Terms *terms) {
    Terms roots = {0};
    ARRAY_PUSH(arena, &roots, in->finishes);
    for (size_t i = 0; i < terms->count; i++) ARRAY_PUSH(arena, &roots, terms->items[i]);
    Axes axes = {0};
    const uint64_t operations = count_operations(arena, roots.items, roots.count, &axes);
    if (operations > MOST_OPERATIONS) return NULL;
    const Plan *plan = plan_compile(arena, &roots, &axes);
    return (plan->may_doubt || plan->exact_only) && operations > MOST_SLOW_OPERATIONS ? NULL : plan;
}

const Values *outcomes_of(Arena *arena, const Case *in, const Terms *terms, const Fuel *fuel) {
    Outcomes outcomes = {arena,
                         fuel,
                         ARENA_ARRAY(arena, Values, terms->count),
                         ARENA_ARRAY(arena, bool, terms->count),
                         terms->count,
                         terms->count};
    const GridRun grid = {.plan = terms->count ? quick_plan(arena, in, terms) : NULL,
                          .visit = note_batch,
                          .context = &outcomes,
                          .fuel = fuel,
                          .jobs = 1};
    const bool saw_all = grid.plan && grid_run(&grid) == CROWD_COMPLETE;
    for (size_t i = 0; i < terms->count; i++)
        if (!saw_all || outcomes.are_many[i]) outcomes.of_terms[i].count = 0;
    return outcomes.of_terms;
}
