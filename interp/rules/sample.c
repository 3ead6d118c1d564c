#include "rules/sample.h"

#include "rules/constants.h"

enum { MOST_ITEMS = 400, MOST_TEXTS = 64, MOST_TEXTS_TESTED = 7 };

bool search_spend(Search *search, uint64_t work) {
    search->work_left = work < search->work_left && !fuel_is_out(search->fuel) ? search->work_left - work : 0;
    return search->work_left > 0;
}

bool search_rule_gives(const Search *search, const Expr *rule, const Value *names, Value wanted) {
    const ArenaMark mark = arena_mark(search->scratch);
    const bool right =
        value_equal(evaluate(search->scratch, search->evidence->program, rule, names, search->fuel), wanted);
    arena_release(search->scratch, mark);
    return right;
}

static void add_number(Sample *sample, Columns *columns, Expr *expr) {
    const Column *column = column_of_expr(sample, expr);
    if (column && column->variety > 1) ARRAY_PUSH(sample->arena, columns, column);
}

/* A text counts as its place among the script's texts, and as whether it is each of them. */
static void add_text_tests(Sample *sample, Columns *columns, const Column *known) {
    if (known->variety > MOST_TEXTS) return;
    Arena *arena = sample->arena;
    const Values texts = column_texts(sample, known);
    if (texts.count > 2)
        add_number(sample, columns,
                   expr_call_on_two(arena, BUILTIN_POSITION, known->expr,
                                    expr_value(arena, value_list(arena, texts.items, texts.count))));
    for (size_t i = 0; i < texts.count && texts.count <= MOST_TEXTS_TESTED; i++)
        add_number(sample, columns,
                   expr_operator(arena, OPERATOR_EQUAL, known->expr, expr_value(arena, texts.items[i])));
}

static void add_items(Sample *sample, const Column *list) {
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < sample->count; i++)
        if (list->values[i].list->count < shortest) shortest = list->values[i].list->count;
    for (size_t place = 1; place <= shortest && place <= MOST_ITEMS; place++) {
        if (sample->items.count >= MOST_ITEMS || !search_spend(sample->search, sample->count)) return;
        const Column *item = column_of_item(sample, list, place);
        if (item->variety == 1) continue;
        if (item->residues) ARRAY_PUSH(sample->arena, &sample->items, item);
        if (item->values[0].kind == VALUE_TEXT && item->variety == 2)
            add_text_tests(sample, &sample->items, item);
        if (column_is_list(sample, item)) add_items(sample, item);
    }
}

void sample_add_known(Sample *sample, Expr *expr) {
    const Column *known = column_of_expr(sample, expr);
    if (!known || known->variety == 1) return;
    ARRAY_PUSH(sample->arena, &sample->knowns, known);
    if (known->residues) {
        ARRAY_PUSH(sample->arena, &sample->numbers, known);
    } else if (column_is_list(sample, known)) {
        ARRAY_PUSH(sample->arena, &sample->lists, known);
        add_items(sample, known);
    } else {
        add_text_tests(sample, &sample->numbers, known);
    }
}

Sample *sample_new(Arena *arena, Search *search, const Value **rows, size_t count) {
    const Program *program = search->evidence->program;
    Sample *sample = ARENA_NEW(arena, Sample);
    *sample = (Sample){.search = search, .arena = arena, .count = count, .rows = rows};
    for (size_t i = 0; i < program->known.count; i++)
        sample_add_known(sample, program_name_expr(arena, program, program->known.items[i]));
    return sample;
}

static Sample *sample_within(Arena *arena, const Sample *whole, const Value **rows, size_t count) {
    Sample *part = ARENA_NEW(arena, Sample);
    *part = (Sample){.search = whole->search,
                     .arena = arena,
                     .count = count,
                     .rows = rows,
                     .whole = whole,
                     .complete = whole->complete,
                     .depth = whole->depth + 1,
                     .in_loop = whole->in_loop};
    return part;
}

static Sample *with_knowns_of_whole(Sample *part) {
    for (size_t i = 0; i < part->whole->knowns.count; i++)
        sample_add_known(part, part->whole->knowns.items[i]->expr);
    return part;
}

Sample *sample_of_rows(Arena *arena, const Sample *whole, const Indices *rows) {
    const Value **taken = ARENA_ARRAY(arena, const Value *, rows->count);
    for (size_t i = 0; i < rows->count; i++) taken[i] = whole->rows[rows->items[i]];
    return with_knowns_of_whole(sample_within(arena, whole, taken, rows->count));
}

Sample *sample_knowing_nothing(const Sample *sample) {
    return sample_within(sample->arena, sample, sample->rows, sample->count);
}

Sample *sample_copy(const Sample *sample) {
    return with_knowns_of_whole(sample_knowing_nothing(sample));
}

Indices sample_tame_rows(const Sample *sample, const Column *goal, Columns columns) {
    Indices rows = {arena_reserve(sample->arena, sample->count, sizeof(size_t)), 0, sample->count};
    for (size_t i = 0; i < sample->count; i++) {
        bool tame = goal->wholes[i] != WILD;
        for (size_t k = 0; tame && k < columns.count; k++) tame = columns.items[k]->wholes[i] != WILD;
        if (tame) rows.items[rows.count++] = i;
    }
    return rows;
}

Columns sample_plain(const Sample *sample) {
    return columns_joined(sample->arena, sample->numbers, sample->items);
}

bool sample_row_fits(const Sample *sample, size_t row, const Expr *rule, const Column *goal) {
    return search_rule_gives(sample->search, rule, sample->rows[row], goal->values[row]);
}
