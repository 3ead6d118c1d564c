#include "explain/algebra/algebra.h"

#include "explain/algebra/operation.h"
#include "explain/prose.h"
#include "symbolic/traverse.h"

enum { MOST_ORIGINS = 64, MOST_LIST_ORIGINS = 9, TERMS_BETWEEN_CLOCKS = 256 };
/* No formula is freed until the end, so the memory that is used measures the work. */
enum { MOST_BYTES = 32 * 1024 * 1024 };

Letter *algebra_add_letter(Algebra *algebra, Letter letter, Interval range, bool whole) {
    letter.atom = (Term){.kind = TERM_VARIABLE,
                         .id = (uint32_t)algebra->letters.count,
                         .range = whole ? interval_snap(algebra->arena, range, value_small(1)) : range,
                         .denominator = whole ? value_small(1) : value_none()};
    if (letter.order == 0) letter.order = letter.atom.id;
    Letter *added = arena_copy(algebra->arena, &letter, 1, sizeof letter);
    ARRAY_PUSH(algebra->arena, &algebra->letters, added);
    return added;
}

Polynomial algebra_letter(const Algebra *algebra, const Letter *letter) {
    return polynomial_atom(algebra->arena, &letter->atom);
}

void algebra_replace(Algebra *algebra, const Letter *letter, Polynomial parts) {
    for (size_t i = 0; i < algebra->origins.count; i++) {
        Origin *origin = &algebra->origins.items[i];
        origin->parts = polynomial_substitute(algebra->arena, origin->parts, &letter->atom, parts);
    }
    algebra->stale = true;
}

static const Origin *origin_of(const Algebra *algebra, const Term *term) {
    for (size_t i = 0; i < algebra->origins.count; i++)
        if (algebra->origins.items[i].term == term) return &algebra->origins.items[i];
    return NULL;
}

static void add_origin(Algebra *algebra, Form value, const char *name, bool is_open) {
    if (value.kind != FORM_NUMBER || term_is_constant(value.term) || origin_of(algebra, value.term)) return;
    const Letter choice = {.name = name, .origin = algebra->origins.count, .is_open = is_open};
    const Letter *letter = algebra_add_letter(algebra, choice, value.term->range, term_is_whole(value.term));
    ARRAY_PUSH(algebra->arena, &algebra->origins,
               (Origin){value.term, letter, algebra_letter(algebra, letter)});
}

static void add_origins(Algebra *algebra) {
    Arena *arena = algebra->arena;
    const Program *program = algebra->setting->subject->program;
    size_t *made = ARENA_ARRAY(arena, size_t, program->names.count);
    for (size_t i = 0; i < algebra->setting->in->choices.count && algebra->origins.count < MOST_ORIGINS;
         i++) {
        const ModelChoice *choice = &algebra->setting->in->choices.items[i];
        const Name *name = &program->names.items[choice->slot];
        const char *text =
            name->repeated ? prose_subscript(arena, name->name, ++made[choice->slot]) : name->name;
        add_origin(algebra, choice->value, text, name->is_given);
        if (choice->value.kind != FORM_LIST || name->repeated || choice->value.count > MOST_LIST_ORIGINS)
            continue;
        for (size_t item = 0; item < choice->value.count; item++)
            add_origin(algebra, choice->value.items[item], prose_subscript(arena, text, item + 1),
                       name->is_given);
    }
}

Quotient algebra_formula(const Algebra *algebra, const Term *root) {
    return algebra->formulas[terms_place(&algebra->terms, root)];
}

static Quotient translate(Algebra *algebra, const Term *term) {
    const Origin *origin = origin_of(algebra, term);
    if (origin) return quotient_whole(algebra->arena, origin->parts);
    Quotient parts[3] = {0};
    for (size_t i = 0; i < term->count; i++) parts[i] = algebra_formula(algebra, term->parts[i]);
    return operation_formula(algebra, term, parts);
}

/* Stops early when a split makes the formulas stale. */
static void translate_all(Algebra *algebra, size_t bytes_at_start) {
    algebra->stale = false;
    for (size_t i = 0; i < algebra->terms.count && !algebra->stale; i++) {
        if (algebra->arena->bytes - bytes_at_start > MOST_BYTES ||
            ((i + 1) % TERMS_BETWEEN_CLOCKS == 0 && fuel_is_out(algebra->setting->subject->fuel)))
            algebra->gave_up = true;
        algebra->formulas[i] =
            algebra->gave_up ? quotient_too_large() : translate(algebra, algebra->terms.items[i]);
    }
}

Algebra *algebra_build(const AlgebraSetting *setting, const Terms *roots, size_t most_splits) {
    Arena *arena = setting->arena;
    Algebra *algebra = ARENA_NEW(arena, Algebra);
    *algebra = (Algebra){.arena = arena, .setting = setting, .splits_left = most_splits};
    add_origins(algebra);
    algebra->terms = terms_below(arena, roots->items, roots->count);
    algebra->formulas = ARENA_ARRAY(arena, Quotient, algebra->terms.count);
    const size_t bytes_at_start = arena->bytes;
    do translate_all(algebra, bytes_at_start);
    while (algebra->stale || !parts_name(algebra));
    return algebra;
}

const Value *algebra_chosen(const Algebra *algebra, const Value *variables) {
    Value *chosen = ARENA_ARRAY(algebra->arena, Value, algebra->origins.count);
    for (size_t i = 0; i < algebra->origins.count; i++) {
        const Term *term = algebra->origins.items[i].term;
        chosen[i] = term->kind == TERM_VARIABLE ? variables[term->index]
                                                : term_evaluate(algebra->arena, term, variables);
    }
    return chosen;
}

const Census *algebra_census(const Algebra *algebra) {
    static const Census NOBODY = {0};
    const AlgebraSetting *setting = algebra->setting;
    /* What is true only of one case's spectators would be taken as true of all. */
    if (!setting->census || !census_only_case(setting->subject->model)) return &NOBODY;
    if (!setting->census->is_taken) *setting->census = census_take(algebra->arena, setting->in);
    return setting->census;
}
