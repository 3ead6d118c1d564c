/* The algebra beside each sighting: the model's moments as formulas, checked before they are shown. */
#include "base/unicode.h"
#include "explain/algebra/binary_digit.h"
#include "explain/algebra/column.h"
#include "explain/prose.h"
#include "explain/working/trace.h"
#include "symbolic/traverse.h"
#include "syntax/expr.h"

#include <string.h>

enum { MOST_LABEL_COLUMNS = 5 };

/* The sightings of one spectator, each with its form. */
typedef struct Run {
    Arena *arena;
    const Subject *subject;
    const Case *in;
    Value *variables;
    Sightings sightings;
    Forms forms;
    size_t general; /* this many sightings have the same form in every case */
} Run;

static Form form_shown(const Case *in, const Moment *moment, const Sighting *sighting) {
    if (!sighting->name) return moment->it;
    if (moment->statement->kind != STATEMENT_CHOICE) return moment->bound;
    return in->choices.items[sighting->picks_made - moment->statement->variables.count].value;
}

/* In all that a row can show: of a list inside a list that is nothing. */
static bool same_form(Form a, Form b) {
    if (a.kind != b.kind || a.term != b.term || a.count != b.count) return false;
    for (size_t i = 0; a.items != b.items && i < a.count; i++)
        if (a.items[i].kind != b.items[i].kind || a.items[i].term != b.items[i].term) return false;
    return true;
}

static bool same_in_every_case(const Run *run, size_t at, const Sighting *sighting) {
    const Model *model = run->subject->model;
    const Moment *moment = &run->in->moments.items[at];
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *other = &model->cases.items[i];
        if (other == run->in || !census_may_finish(other)) continue;
        const Moment *twin = at < other->moments.count ? &other->moments.items[at] : NULL;
        if (!twin || twin->statement != moment->statement || sighting->picks_made > other->choices.count ||
            !same_form(form_shown(other, twin, sighting), form_shown(run->in, moment, sighting)))
            return false;
    }
    return true;
}

static bool lies_within(const Statement *inner, const Statement *outer) {
    return inner->span.start >= outer->span.start && inner->span.end <= outer->span.end;
}

/* False if the moments are not those of the sightings. */
static bool pair_with_moments(Run *run, const Sightings *seen) {
    size_t next = 0;
    for (size_t i = 0; i < run->in->moments.count; i++) {
        const Moment *moment = &run->in->moments.items[i];
        const Statement *statement = moment->statement;
        if (!trace_sees(run->subject->program, statement)) continue;
        Sighting sighting = {.statement = statement, .type = type_in_figures(statement->it_after)};
        if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            while (next < seen->count && lies_within(seen->items[next].statement, statement)) next++;
        } else {
            if (next == seen->count || seen->items[next].statement != statement) return false;
            sighting = seen->items[next++];
        }
        if (run->general == run->sightings.count && same_in_every_case(run, i, &sighting)) run->general++;
        ARRAY_PUSH(run->arena, &run->forms, form_shown(run->in, moment, &sighting));
        ARRAY_PUSH(run->arena, &run->sightings, sighting);
    }
    return next == seen->count;
}

/* Leaves no form where there will be no row. */
static void choose_forms(Run *run) {
    trace_abridge(run->subject->program, &run->sightings);
    for (size_t i = 0; i < run->forms.count; i++) {
        Form *form = &run->forms.items[i];
        if (!run->sightings.items[i].is_shown) *form = (Form){0};
        if (form->kind == FORM_NUMBER && form->term->kind == TERM_OR)
            form->term = binary_digit_of(run->subject->model->graph, form->term);
    }
}

/* A repeated name is cut to its first letter, so that added₂ gives a₂, unless that looks like a figure. */
static const char *short_name(const Run *run, const Sighting *sighting) {
    const Variable *variable = &sighting->statement->variable;
    if (unicode_width(sighting->name) <= (variable->repeated ? 2 : MOST_LABEL_COLUMNS)) return sighting->name;
    const char *initial = prose_initial(run->arena, variable->name);
    size_t slot;
    if (!variable->repeated || strchr("lo", *initial) ||
        program_find_name(run->subject->program, initial, &slot))
        return NULL;
    return format_string(run->arena, "%s%s", initial, prose_subscript_of(sighting->name));
}

static void add_label(const Run *run, size_t at, Labels *labels) {
    const Sighting *sighting = &run->sightings.items[at];
    if (!sighting->name || run->forms.items[at].kind != FORM_NUMBER) return;
    const bool is_answer = sighting->statement->kind == STATEMENT_ASK;
    ARRAY_PUSH(run->arena, labels, (Label){short_name(run, sighting), run->forms.items[at].term, is_answer});
}

/* Answers first. A name that is bound twice cannot stand for one number. */
static Labels labels_of(const Run *run) {
    Labels labels = {0};
    size_t *bindings = ARENA_ARRAY(run->arena, size_t, run->subject->program->names.count);
    for (size_t i = 0; i < run->sightings.count; i++) {
        const Statement *statement = run->sightings.items[i].statement;
        if (statement->kind == STATEMENT_LET) bindings[statement->variable.slot]++;
        if (statement->kind == STATEMENT_ASK) add_label(run, i, &labels);
    }
    for (size_t i = 0; i < run->sightings.count; i++) {
        const Statement *statement = run->sightings.items[i].statement;
        if (statement->kind == STATEMENT_LET && bindings[statement->variable.slot] == 1)
            add_label(run, i, &labels);
    }
    return labels;
}

/* Holds the terms against the plain interpreter's numbers, and gives merged blocks theirs. */
static bool fits_spectator(Run *run, const Column *column) {
    const Value *values = terms_evaluate(run->arena, &column->algebra->terms, run->variables);
    for (size_t i = 0; i < run->forms.count; i++) {
        Sighting *sighting = &run->sightings.items[i];
        if (run->forms.items[i].kind != FORM_NUMBER) {
            if (value_is_none(sighting->value) && sighting->is_shown)
                sighting->value =
                    model_value(run->arena, run->subject->model, run->forms.items[i], run->variables);
            continue;
        }
        const Value value = values[terms_place(&column->algebra->terms, run->forms.items[i].term)];
        if (value_is_none(sighting->value)) sighting->value = value;
        if (!value_equal(sighting->value, value)) return false;
    }
    return true;
}

static const Linear *linear_of(Arena *arena, Quotient formula) {
    if (!quotient_is_polynomial(formula) || polynomial_degree(formula.numerator) > 1) return NULL;
    Linear *linear = ARENA_NEW(arena, Linear);
    linear->units = polynomial_constant_part(formula.numerator);
    for (size_t i = 0; i < formula.numerator.count; i++) {
        const Monomial *monomial = &formula.numerator.monomials[i];
        if (monomial->count == 0) continue;
        const Letter *letter = letter_of(monomial->factors[0].atom);
        if (letter->role != LETTER_CHOICE) return NULL;
        ARRAY_PUSH(arena, &linear->shares, (Share){letter->name, monomial->coefficient});
    }
    return linear;
}

static void fill_in(Run *run, const Column *column, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Sighting *sighting = &run->sightings.items[i];
        const char *text = column->texts[i];
        if (!text || (sighting->name && sighting->statement->variables.count > 1)) continue;
        /* Formulas keep their fractions, but algebra that is only the number is written as that is. */
        if (sighting->type.is_decimal && strcmp(text, value_string(run->arena, sighting->value)) == 0)
            text = value_string_as(run->arena, sighting->value, sighting->type);
        const bool tells_more = sighting->name && strcmp(sighting->name, text) != 0;
        sighting->algebra = tells_more ? format_string(run->arena, "%s = %s", sighting->name, text) : text;
        if (run->forms.items[i].kind == FORM_NUMBER)
            sighting->linear = linear_of(run->arena, column_formula(column, run->forms.items[i].term));
    }
}

/* The choices of this kind that are constants only in this case: "k = 3". */
static Strings fixed_choices(const Run *run, bool open) {
    const Model *model = run->subject->model;
    Strings fixed = {0};
    for (size_t i = 0; i < run->in->choices.count; i++) {
        const ModelChoice *choice = &run->in->choices.items[i];
        const Name *name = &model->program->names.items[choice->slot];
        if (name->is_given != open || !term_is_constant(choice->variable)) continue;
        bool varies = false;
        for (size_t j = 0; j < model->cases.count && !varies; j++) {
            const Case *other = &model->cases.items[j];
            varies = i < other->choices.count && other->choices.items[i].variable != choice->variable;
        }
        if (!varies) continue;
        const Value value = model_value(run->arena, model, choice->value, run->variables);
        ARRAY_PUSH(run->arena, &fixed,
                   format_string(run->arena, "%s = %s", name->name,
                                 prose_value(run->arena, value, type_in_figures(name->type))));
    }
    return fixed;
}

/* That x is x is no algebra. */
static bool tells_something(const Run *run, const Column *column, size_t count) {
    bool only_choices = true;
    for (size_t i = 0; i < run->sightings.count; i++) {
        if (run->sightings.items[i].statement->kind == STATEMENT_CHOICE) continue;
        if (i < count && column->texts[i]) return true;
        only_choices = false;
    }
    return only_choices && count > 0;
}

static const char *case_note(const Run *run) {
    const Strings fixed = fixed_choices(run, true);
    const char *values = prose_list(run->arena, &fixed, " and ");
    bool branches = fixed.count == 0;
    for (size_t i = 0; i < run->in->events.count; i++) {
        const Event *event = &run->in->events.items[i];
        branches = branches || (event->kind == EVENT_CASE && !term_is_constant(event->condition));
    }
    const char *others = branches ? "those who go through the same steps as this spectator" : "";
    return format_string(run->arena, "The algebra is for %s%s%s.", values,
                         branches && *values ? ", and " : "", others);
}

/* Algebra that holds for one case alone says so, and is left out where that case is one secret number. */
static void show_column(Run *run, const Column *column, Strings *notes) {
    size_t count = run->sightings.count;
    while (count > 0 && !column->texts[count - 1]) count--;
    if (count > run->general && fixed_choices(run, false).count > 0) count = run->general;
    if (!tells_something(run, column, count)) return;
    fill_in(run, column, count);
    if (column->note) ARRAY_PUSH(run->arena, notes, column->note);
    if (count > run->general) ARRAY_PUSH(run->arena, notes, case_note(run));
}

static const RowKind *row_kinds(const Run *run) {
    RowKind *kinds = ARENA_ARRAY(run->arena, RowKind, run->sightings.count);
    for (size_t i = 0; i < run->sightings.count; i++) {
        const Sighting *sighting = &run->sightings.items[i];
        if (sighting->name)
            kinds[i] = sighting->statement->kind == STATEMENT_ASK ? ROW_OF_ANSWER : ROW_OF_NAME;
    }
    return kinds;
}

static void add_from_model(Arena *arena, const Subject *subject, Trace *trace, Strings *notes) {
    Run run = {.arena = arena, .subject = subject};
    run.in = model_locate(arena, subject->model, &trace->spectator, &run.variables);
    if (!run.in || !pair_with_moments(&run, &trace->sightings)) return;
    choose_forms(&run);
    Census census = {0};
    const AlgebraSetting setting = {arena, subject, run.in, labels_of(&run), &census};
    Column column = column_write(&setting, &run.forms);
    if (!fits_spectator(&run, &column) || !column_is_true(&column, run.variables)) return;
    column_add_outcomes(&column, row_kinds(&run));
    show_column(&run, &column, notes);
    trace->sightings = run.sightings;
}

/* A `while` is what most often leaves a script with no model, and the steps before it still have algebra. */
static void add_before_loop(Arena *arena, const Subject *subject, Trace *trace, Strings *notes) {
    Program opening = *subject->program;
    opening.body.count = 0;
    while (opening.body.count < subject->program->body.count &&
           opening.body.items[opening.body.count]->kind != STATEMENT_WHILE)
        opening.body.count++;
    if (opening.body.count == subject->program->body.count) return;
    Expr *no_target = expr_small(arena, 0);
    opening.targets = (Exprs){&no_target, 1, 1};
    const Subject start = {.program = &opening,
                           .model = model_build(arena, &opening, subject->fuel, NULL),
                           .fuel = subject->fuel};
    Trace first = trace_replay(arena, &start, &trace->spectator);
    if (!start.model || first.spectator.outcome != OUTCOME_FINISHED) return;
    const size_t replaced = first.sightings.count;
    add_from_model(arena, &start, &first, notes);
    for (size_t i = replaced; i < trace->sightings.count; i++)
        ARRAY_PUSH(arena, &first.sightings, trace->sightings.items[i]);
    trace->sightings = first.sightings;
}

void trace_add_formulas(Arena *arena, const Subject *subject, Trace *trace, Strings *notes) {
    if (subject->model)
        add_from_model(arena, subject, trace, notes);
    else
        add_before_loop(arena, subject, trace, notes);
}
