#include "rules/loop.h"

enum { MOST_LOOP_ROWS = 240 };

/* What a rule for one item may read besides the loop's name, which is a place or an item. */
static void add_loop_knowns(Sample *loop, const Sample *outer, Expr *name, bool is_place) {
    Arena *arena = loop->arena;
    sample_add_known(loop, name);
    for (size_t i = 0; i < outer->lists.count && i < MOST_LISTS; i++) {
        Expr *list = outer->lists.items[i]->expr;
        Expr *length = expr_call_on(arena, BUILTIN_LENGTH, list);
        const size_t before = loop->knowns.count;
        sample_add_known(loop, expr_item(arena, list, name));
        const bool indexed = loop->knowns.count > before;
        sample_add_known(loop, expr_call_on_two(arena, BUILTIN_POSITION, name, list));
        sample_add_known(loop, expr_call_on(arena, BUILTIN_SUM, list));
        sample_add_known(loop, length);
        if (!is_place) continue;
        /* Of a grid, the columns as well as the lines. */
        Expr *line = make_loop_name(arena, &outer->search->names, "lw");
        sample_add_known(loop, expr_each(arena, expr_item(arena, line, name), line, list, NULL));
        /* A short key is used over and over; a list as long as the goal may be added up along the way. */
        Expr *turning =
            expr_shifted(arena, expr_operator(arena, OPERATOR_MOD, expr_shifted(arena, name, -1), length), 1);
        Expr *so_far = expr_call_on(arena, BUILTIN_SUM, expr_item(arena, list, make_range(arena, 1, name)));
        sample_add_known(loop, indexed ? so_far : expr_item(arena, list, turning));
        Expr *zero = expr_compound(arena, EXPR_LIST, (Expr *[]){expr_small(arena, 0)}, 1);
        if (indexed)
            sample_add_known(loop, expr_item(arena, expr_operator(arena, OPERATOR_ADD, zero, list), name));
        sample_add_known(loop, expr_item(arena, list, expr_shifted(arena, name, 1)));
    }
    for (size_t i = 0; i < outer->numbers.count; i++) sample_add_known(loop, outer->numbers.items[i]->expr);
}

/* Each item of the goal becomes a row, beside the item of the source that stands in its place. */
static const Column *spread_out(const Task *task, const Column *source, Sample *loop) {
    const Sample *sample = task->sample;
    const size_t names = sample->search->evidence->program->names.count;
    Value *items = ARENA_ARRAY(loop->arena, Value, MOST_LOOP_ROWS);
    loop->rows = ARENA_ARRAY(loop->arena, const Value *, MOST_LOOP_ROWS);
    for (size_t i = sample->count; i-- > 0;) {
        const List *goal = task->goal->values[i].list;
        if (source->values[i].list->count != goal->count) return NULL;
        /* Of long lists, a few items from each of many rows. */
        const size_t stride = goal->count / 6 + 1;
        for (size_t k = i % stride; k < goal->count && loop->count < MOST_LOOP_ROWS; k += stride) {
            Value *row = arena_copy(loop->arena, sample->rows[i], names, sizeof *row);
            row[SLOT_IT] = source->values[i].list->items[k];
            items[loop->count] = goal->items[k];
            loop->rows[loop->count++] = row;
        }
    }
    return loop->count ? column_of_values(loop, items) : NULL;
}

void loop_try(Task *task, Expr *over, bool is_place, Level level) {
    const Sample *sample = task->sample;
    const Cost limit = task_allowance(task, expr_cost(over) + COST_OF_NODE);
    const Column *source = limit > COST_OF_NODE ? column_of_expr(sample, over) : NULL;
    if (!source) return;
    Arena arena = {0};
    Sample loop = {.search = sample->search, .arena = &arena, .in_loop = true};
    const Column *items = spread_out(task, source, &loop);
    if (items) add_loop_knowns(&loop, sample, expr_name(&arena, "it", SCOPE_GLOBAL, SLOT_IT), is_place);
    const Expr *item = solve_goal(&loop, items, level, limit);
    if (item) {
        Expr *name = make_loop_name(sample->arena, &sample->search->names, is_place ? "ijk" : "cnv");
        Expr *named = expr_replace_name(sample->arena, make_moved_inwards(&arena, item), SLOT_IT, name);
        task_offer(task, expr_each(sample->arena, named, name, over, NULL));
    }
    arena_free(&arena);
}
