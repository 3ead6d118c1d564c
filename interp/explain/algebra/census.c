#include "explain/algebra/census.h"

#include "symbolic/traverse.h"

enum { MOST_POINTS = 10000, MOST_OPERATIONS = 100000 };

bool census_may_finish(const Case *in) {
    return in->targets && !term_is(in->finishes, 0);
}

const Case *census_only_case(const Model *model) {
    const Case *only = NULL;
    for (size_t i = 0; i < model->cases.count; i++) {
        if (!census_may_finish(&model->cases.items[i])) continue;
        if (only) return NULL;
        only = &model->cases.items[i];
    }
    return only;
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
