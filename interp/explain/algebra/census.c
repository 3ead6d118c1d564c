#include "explain/algebra/census.h"

#include "symbolic/traverse.h"

enum { MOST_POINTS = 10000, MOST_OPERATIONS = 100000, MOST_OUTCOMES = 6 };

bool census_may_finish(const Case *in) {
    return in->targets && !term_is(in->finishes, 0);
}

size_t census_finishing_cases(const Model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->cases.count; i++) count += census_may_finish(&model->cases.items[i]);
    return count;
}

uint64_t census_count_points(Arena *arena, const Terms *terms) {
    uint64_t points = 1;
    for (size_t i = 0; i < terms->count; i++) {
        const Term *term = terms->items[i];
        if (!term_is_whole(term) || !interval_is_bounded(term->range)) return UINT64_MAX;
        const uint64_t count = interval_count(arena, term->range);
        if (count > MOST_POINTS || points * count > MOST_POINTS) return UINT64_MAX;
        points *= count;
    }
    return points;
}

bool census_next_point(Arena *arena, const Terms *terms, Value *values) {
    for (size_t i = 0; i < terms->count; i++) {
        const Interval range = terms->items[i]->range;
        const bool wraps = number_compare(values[i], range.high) >= 0;
        values[i] = wraps ? range.low : number_add(arena, values[i], value_small(1));
        if (!wraps) return true;
    }
    return false;
}

static bool holds(Arena *arena, const Terms *condition, const Value *variables) {
    const ArenaMark mark = arena_mark(arena);
    const bool result = value_is(terms_evaluate(arena, condition, variables)[condition->count - 1], 1);
    arena_release(arena, mark);
    return result;
}

Census census_take(Arena *arena, const Case *in) {
    Census census = {.is_taken = true};
    Terms variables = {0};
    for (size_t i = 0; i < in->choices.count; i++)
        ARRAY_PUSH(arena, &variables, in->choices.items[i].variable);
    const uint64_t points = census_count_points(arena, &variables);
    if (points == UINT64_MAX) return census;
    const Terms finishes = terms_below(arena, &in->finishes, 1);
    if (points * finishes.count > MOST_OPERATIONS) return census;
    Value *point = ARENA_ARRAY(arena, Value, variables.count);
    for (size_t i = 0; i < variables.count; i++) point[i] = variables.items[i]->range.low;
    do {
        if (holds(arena, &finishes, point))
            ARRAY_PUSH(arena, &census.rows, arena_copy(arena, point, variables.count, sizeof *point));
    } while (census_next_point(arena, &variables, point));
    return census;
}

/* Keeps the outcomes rising. One more than the most marks them as many. */
static void note_outcome(Arena *arena, Values *outcomes, Value value) {
    for (size_t i = 0; i < outcomes->count; i++)
        if (value_equal(outcomes->items[i], value)) return;
    ARRAY_PUSH(arena, outcomes, value_copy(arena, value));
    for (size_t i = outcomes->count - 1; i > 0 && value_order(outcomes->items[i - 1], value) > 0; i--) {
        const Value larger = outcomes->items[i - 1];
        outcomes->items[i - 1] = outcomes->items[i];
        outcomes->items[i] = larger;
    }
}

Values *census_outcomes(Arena *arena, const Census *census, const Terms *terms) {
    const Terms sorted = terms_below(arena, terms->items, terms->count);
    if (census->rows.count == 0 || census->rows.count * sorted.count > MOST_OPERATIONS) return NULL;
    Values *outcomes = ARENA_ARRAY(arena, Values, terms->count);
    Arena scratch = {0};
    const ArenaMark empty = arena_mark(&scratch);
    size_t open = terms->count;
    for (size_t row = 0; row < census->rows.count && open > 0; row++) {
        const Value *values = terms_evaluate(&scratch, &sorted, census->rows.items[row]);
        for (size_t i = 0; i < terms->count; i++) {
            if (outcomes[i].count > MOST_OUTCOMES) continue;
            const Value value = values[terms_place(&sorted, terms->items[i])];
            if (value_is_fault(value))
                outcomes[i].count = MOST_OUTCOMES + 1;
            else
                note_outcome(arena, &outcomes[i], value);
            open -= outcomes[i].count > MOST_OUTCOMES;
        }
        arena_release(&scratch, empty);
    }
    arena_free(&scratch);
    for (size_t i = 0; i < terms->count; i++)
        if (outcomes[i].count > MOST_OUTCOMES) outcomes[i].count = 0;
    return outcomes;
}
