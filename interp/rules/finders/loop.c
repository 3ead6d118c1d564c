/* One rule for all the items of a list. Each item becomes a row of a new dataset, in which the name of the
 * loop is one more known. */
#include "rules/finders/finders.h"

enum { MOST_LOOP_ROWS = 240 };

static void add_knowns(Dataset *loop, Exprs knowns) {
    for (size_t i = 0; i < knowns.count; i++) dataset_add_known(loop, knowns.items[i]);
}

/* What a rule for one item may read besides the loop's name, y, which is a place or an item. */
static void add_loop_knowns(Dataset *loop, const Dataset *outer, Expr *name, bool is_place) {
    dataset_add_known(loop, name);
    for (size_t i = 0; i < outer->lists.count && i < MOST_LISTS; i++) {
        const Blanks blanks = {outer->lists.items[i]->expr, .y = name};
        const size_t before = loop->knowns.count;
        dataset_add_known(loop, formula(loop, "x[y]", blanks));
        const bool indexed = loop->knowns.count > before;
        add_knowns(loop, formulas(loop, "position(y, x), sum(x), length(x)", blanks));
        if (!is_place) continue;
        /* Of a grid, the columns as well as the lines. */
        dataset_add_known(loop, formula(outer, "[l[y] for l in x]", blanks));
        /* A list that is shorter than the goal may be gone through again and again, like a cipher's key. One
         * that is as long may be read as a running total, or one place behind or ahead. */
        add_knowns(loop,
                   formulas(loop,
                            indexed ? "sum(x[1..y]), ([0] + x)[y], x[y + 1]" : "x[(y - 1) mod length(x) + 1]",
                            blanks));
    }
    for (size_t i = 0; i < outer->numbers.count; i++) dataset_add_known(loop, outer->numbers.items[i]->expr);
}

/* Each item of the goal becomes a row, beside the item of the source that stands in its place. */
static const Column *spread_out(const Problem *problem, const Column *source, Dataset *loop) {
    const Dataset *data = problem->data;
    const size_t names = data->search->program->names.count;
    Value *items = ARENA_ARRAY(loop->arena, Value, MOST_LOOP_ROWS);
    loop->rows = ARENA_ARRAY(loop->arena, const Value *, MOST_LOOP_ROWS);
    for (size_t i = data->count; i-- > 0;) {
        const List *goal = problem->goal->values[i].list;
        if (source->values[i].list->count != goal->count) return NULL;
        /* Of long lists, a few items from each of many rows. */
        const size_t stride = goal->count / 6 + 1;
        for (size_t k = i % stride; k < goal->count && loop->count < MOST_LOOP_ROWS; k += stride) {
            Value *row = arena_copy(loop->arena, data->rows[i], names, sizeof *row);
            row[SLOT_IT] = source->values[i].list->items[k];
            items[loop->count] = goal->items[k];
            loop->rows[loop->count++] = row;
        }
    }
    return loop->count ? column_of_values(loop, items) : NULL;
}

void offer_loop(Problem *problem, Expr *over, bool is_place, Tier tier) {
    const Dataset *data = problem->data;
    const Cost limit = problem_allowance(problem, expr_cost(over) + COST_OF_NODE);
    const Column *source = limit > COST_OF_NODE ? column_of_expr(data, over) : NULL;
    if (!source) return;
    Arena arena = {0};
    Dataset loop = {.search = data->search, .arena = &arena, .in_loop = true};
    const Column *items = spread_out(problem, source, &loop);
    if (items) add_loop_knowns(&loop, data, expr_name(&arena, "it", SCOPE_GLOBAL, SLOT_IT), is_place);
    const Expr *item = solve_goal(&loop, items, tier, limit);
    if (item) {
        Expr *name = dataset_loop_name(data, is_place ? 'i' : 'c');
        Expr *named = expr_replace_name(data->arena, rule_moved_inwards(&arena, item), SLOT_IT, name);
        problem_offer(problem, expr_each(data->arena, named, name, over, NULL));
    }
    arena_free(&arena);
}
