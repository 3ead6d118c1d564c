#include "explain/algebra/column.h"

#include "base/unicode.h"
#include "explain/algebra/outcomes.h"
#include "explain/prose.h"
#include "run/draw.h"
#include "symbolic/traverse.h"

enum {
    MOST_LIST_ITEMS = 6,
    LONG_LIST_END = 2, /* of a longer list, where a step has most often just written */
    MOST_LIST_COLUMNS = 44,
    MOST_SPLITS = 16,
    FEW_SPLITS = 4,
    CHECKED_DRAWS = 3,
    FEW_OUTCOMES = 2, /* say more than a formula with rounding in it */
    LISTED_OUTCOMES = 6,
    MERIT_OF_PLAIN = 2,
    MERIT_OF_ROUNDING = 1,
};

static Terms terms_shown(Arena *arena, Form form) {
    Terms terms = {0};
    if (form.kind == FORM_NUMBER) ARRAY_PUSH(arena, &terms, form.term);
    if (form.kind != FORM_LIST) return terms;
    const size_t count = form.count > MOST_LIST_ITEMS ? LONG_LIST_END : form.count;
    bool varies = false;
    for (size_t i = form.count - count; i < form.count; i++) {
        if (form.items[i].kind != FORM_NUMBER) return (Terms){0};
        ARRAY_PUSH(arena, &terms, form.items[i].term);
        varies = varies || !term_is_constant(form.items[i].term);
    }
    return varies ? terms : (Terms){0};
}

Quotient column_formula(const Column *column, const Term *root) {
    const Quotient formula = algebra_formula(column->algebra, root);
    return column->note ? formula : parts_rejoined(column->algebra, formula);
}

static const char *text_of(Column *column, Form form) {
    Arena *arena = column->algebra->arena;
    const Terms terms = terms_shown(arena, form);
    Strings items = {0};
    bool rounds = false;
    for (size_t i = 0; i < terms.count; i++) {
        const Quotient formula = column_formula(column, terms.items[i]);
        const char *text = letters_string(arena, formula);
        const Letter *choice = text ? NULL : letters_lone(parts_rejoined(column->algebra, formula));
        if (choice && choice->role == LETTER_CHOICE) text = choice->name;
        if (!text) return NULL;
        rounds = rounds || letters_include(formula, LETTER_WRITTEN_OUT);
        ARRAY_PUSH(arena, &items, text);
    }
    if (items.count == 0) return NULL;
    const char *text = items.items[0];
    if (form.kind == FORM_LIST) {
        text = format_string(arena, "[%s%s]", items.count < form.count ? "…, " : "",
                             prose_list(arena, &items, ", "));
        if (unicode_width(text) > MOST_LIST_COLUMNS || (rounds && items.count < form.count)) return NULL;
    }
    column->merit += rounds ? MERIT_OF_ROUNDING : MERIT_OF_PLAIN;
    return text;
}

static bool needs_parts(const Column *column) {
    for (size_t i = 0; i < column->roots.count && algebra_is_split(column->algebra); i++) {
        const Quotient formula = algebra_formula(column->algebra, column->roots.items[i]);
        if (!quotient_is_too_large(formula) &&
            quotient_is_too_large(parts_rejoined(column->algebra, formula)))
            return true;
    }
    return false;
}

static Column write_with(const AlgebraSetting *setting, const Forms *forms, Terms roots, size_t splits) {
    Column column = {.algebra = algebra_build(setting, &roots, splits),
                     .forms = forms,
                     .roots = roots,
                     .texts = ARENA_ARRAY(setting->arena, const char *, forms->count)};
    if (needs_parts(&column)) {
        column.note = parts_note(setting->arena, column.algebra);
        if (!column.note) return column;
    }
    for (size_t i = 0; i < forms->count; i++) column.texts[i] = text_of(&column, forms->items[i]);
    return column;
}

/* Each split must earn its letters: of two columns with the same merit, that with fewer is taken. */
Column column_write(const AlgebraSetting *setting, const Forms *forms) {
    Terms roots = {0};
    size_t highest_merit = 0;
    for (size_t i = 0; i < forms->count; i++) {
        const Terms terms = terms_shown(setting->arena, forms->items[i]);
        for (size_t j = 0; j < terms.count; j++) ARRAY_PUSH(setting->arena, &roots, terms.items[j]);
        if (terms.count > 0) highest_merit += MERIT_OF_PLAIN;
    }
    Column best = write_with(setting, forms, roots, MOST_SPLITS);
    if (best.merit == highest_merit) return best;
    const size_t made = MOST_SPLITS - best.algebra->splits_left;
    for (size_t splits = made > FEW_SPLITS ? FEW_SPLITS + 1 : made; splits-- > 0;) {
        /* After so much work only one more attempt is made. */
        if (best.algebra->gave_up) splits = 0;
        const Column column = write_with(setting, forms, roots, splits);
        if (column.merit >= best.merit) best = column;
    }
    return best;
}

static bool agrees(const Column *column, const Value *variables) {
    const Algebra *algebra = column->algebra;
    const Value *values = terms_evaluate(algebra->arena, &algebra->terms, variables);
    const Value *chosen = algebra_chosen(algebra, variables);
    for (size_t i = 0; i < column->roots.count; i++) {
        const Quotient formula = column_formula(column, column->roots.items[i]);
        const Value wanted = values[terms_place(&algebra->terms, column->roots.items[i])];
        if (!quotient_is_too_large(formula) &&
            !value_equal(letters_evaluate(algebra->arena, formula, chosen), wanted))
            return false;
    }
    return true;
}

bool column_is_true(const Column *column, const Value *variables) {
    const Algebra *algebra = column->algebra;
    const Subject *subject = algebra->setting->subject;
    const bool only_multiplied_out =
        algebra->points_tried == 0 && algebra->letters.count == algebra->origins.count;
    Random random = {1};
    for (size_t i = 0; i < CHECKED_DRAWS && !only_multiplied_out; i++) {
        const Spectator other =
            spectator_draw(algebra->arena, subject->program, NULL, SPREAD_WIDE, &random, subject->fuel);
        Value *others;
        if (other.outcome == OUTCOME_FINISHED &&
            model_locate(algebra->arena, subject->model, &other, &others) == algebra->setting->in &&
            !agrees(column, others))
            return false;
    }
    return agrees(column, variables);
}

static const char *outcomes_words(Arena *arena, const Values *outcomes) {
    if (outcomes->count > LISTED_OUTCOMES) return format_string(arena, "one of %zu numbers", outcomes->count);
    Strings texts = {0};
    for (size_t i = 0; i < outcomes->count; i++)
        ARRAY_PUSH(arena, &texts, prose_value(arena, outcomes->items[i], type_plain(TYPE_NUMBER)));
    return prose_list(arena, &texts, " or ");
}

/* A mere count is worth showing only as the running number's falls, step by step, to a few outcomes. */
static void show_outcomes(Column *column, const RowKind *kinds, const Indices *rows, const Values *outcomes) {
    size_t next_count = 0;
    for (size_t i = rows->count; i-- > 0;) {
        const size_t count = outcomes[i].count;
        const char **text = &column->texts[rows->items[i]];
        const bool runs = kinds[rows->items[i]] == ROW_OF_RUNNING_NUMBER;
        const bool falls = runs && next_count > 0 && next_count < count;
        const bool is_shown =
            count > 0 && (*text ? count <= FEW_OUTCOMES : count <= LISTED_OUTCOMES || falls);
        if (runs) next_count = is_shown ? count : 0;
        if (is_shown) *text = outcomes_words(column->algebra->arena, &outcomes[i]);
    }
}

void column_add_outcomes(Column *column, const RowKind *kinds) {
    Arena *arena = column->algebra->arena;
    const AlgebraSetting *setting = column->algebra->setting;
    if (!census_only_case(setting->subject->model)) return;
    Terms terms = {0};
    Indices rows = {0};
    for (size_t i = 0; i < column->forms->count; i++) {
        const Form form = column->forms->items[i];
        if (form.kind != FORM_NUMBER || kinds[i] == ROW_OF_ANSWER) continue;
        if (column->texts[i] && !letters_include(column_formula(column, form.term), LETTER_WRITTEN_OUT))
            continue;
        ARRAY_PUSH(arena, &terms, form.term);
        ARRAY_PUSH(arena, &rows, i);
    }
    show_outcomes(column, kinds, &rows, outcomes_of(arena, setting->in, &terms, setting->subject->fuel));
}
