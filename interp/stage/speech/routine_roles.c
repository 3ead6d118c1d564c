/* What each name is to the spectator, and which statements are the spectator's to carry out. */
#include "stage/speech/locals.h"
#include "stage/speech/routine.h"
#include "syntax/expr.h"

enum { LONGEST_PLAIN_LET = 12 };

typedef struct Caster {
    Arena *arena;
    Arena scratch;
    Routine *routine;
    const Budget *budget;
    size_t changes;
    bool *is_implied;   /* by slot: the script's own words, or the reveal, are about it */
    bool *is_named;     /* by slot: the stock sentence for a target, or a question, is just about it */
    bool *is_intricate; /* by slot: it would be a mouthful to say how to work it out */
    bool has_it;
    bool performer_reads_it; /* further down, in working that the spectator never hears */
} Caster;

static Shape option_shape(const Routine *routine, const DomainSyntax *domain) {
    if (domain->kind != DOMAIN_LIST) return SHAPE_NUMBER;
    const Expr *list = domain->list;
    if (expr_is_builtin(list, BUILTIN_PERMUTATIONS) || expr_is_builtin(list, BUILTIN_COMBINATIONS))
        return SHAPE_LIST;
    if ((list->kind != EXPR_LIST && list->kind != EXPR_EACH) || list->parts.count == 0) return SHAPE_NUMBER;
    return routine_shape(routine, list->parts.items[0], routine->roles[SLOT_IT].shape);
}

static void find_cards(Routine *routine, const Expr *expr) {
    if (!expr) return;
    if (expr_is_function(expr, "pile_of") || expr_is_builtin(expr, BUILTIN_POSITION)) {
        const Expr *card = expr->parts.items[0];
        if (card->kind == EXPR_NAME && card->variable.scope == SCOPE_GLOBAL)
            routine->roles[card->variable.slot].is_card = routine->has_cards;
    }
    for (size_t i = 0; i < expr->parts.count; i++) find_cards(routine, expr->parts.items[i]);
}

static bool is_intricate(Caster *caster, const Expr *value) {
    Indices slots = expr_slots_read(&caster->scratch, value);
    bool found = expr_size(value) > LONGEST_PLAIN_LET || locals_occur_in(value);
    for (size_t i = 0; i < slots.count; i++)
        found |= slots.items[i] != SLOT_IT && caster->is_intricate[slots.items[i]];
    return found;
}

static void find_shapes(Caster *caster, const Cues *cues) {
    Routine *routine = caster->routine;
    for (size_t i = 0; i < cues->count; i++) {
        Cue *cue = cues->items[i];
        const Statement *statement = &cue->statement;
        cue->it_shape = routine->roles[SLOT_IT].shape;
        cue->has_it = caster->has_it;
        find_cards(routine, statement->value);
        Shape shape = SHAPE_NUMBER;
        if (statement->kind == STATEMENT_CHOICE) shape = option_shape(routine, &statement->domain);
        if (statement->kind == STATEMENT_LET || statement->kind == STATEMENT_ASK)
            shape = routine_shape(routine, statement->value, cue->it_shape);
        if (statement->kind == STATEMENT_LET)
            caster->is_intricate[statement->variable.slot] |= is_intricate(caster, statement->value);
        /* How a script's own step rearranges a list is better told by its name. */
        if (statement->kind == STATEMENT_STEP)
            cue->is_spelt_out |=
                !statement->phrase->is_standard && !cue->own_words && cue->it_shape != SHAPE_LIST;
        Indices bound = cue_bound_slots(&caster->scratch, cue);
        for (size_t j = 0; j < bound.count; j++) {
            routine->roles[bound.items[j]].shape = shape;
            caster->has_it |= bound.items[j] == SLOT_IT;
        }
        find_shapes(caster, &cue->body);
        find_shapes(caster, &cue->otherwise);
    }
}

static void mark(Caster *caster, bool *flag) {
    caster->changes += !*flag;
    *flag = true;
}

static bool reads_private(Caster *caster, const Expr *expr) {
    ArenaMark start = arena_mark(&caster->scratch);
    Indices slots = expr_slots_read(&caster->scratch, expr);
    bool found = false;
    for (size_t i = 0; i < slots.count; i++) found |= caster->routine->roles[slots.items[i]].is_private;
    arena_release(&caster->scratch, start);
    return found;
}

static void spread_privacy(Caster *caster, const Cues *cues, bool under_private) {
    for (size_t i = 0; i < cues->count; i++) {
        const Cue *cue = cues->items[i];
        const Statement *statement = &cue->statement;
        bool is_private = under_private || reads_private(caster, statement->value);
        if (is_private && (statement->kind == STATEMENT_LET || statement->kind == STATEMENT_FOR))
            mark(caster, &caster->routine->roles[statement->variable.slot].is_private);
        spread_privacy(caster, &cue->body, is_private);
        spread_privacy(caster, &cue->otherwise, is_private);
    }
}

static void need(Caster *caster, const Expr *expr) {
    ArenaMark start = arena_mark(&caster->scratch);
    Indices slots = expr_slots_read(&caster->scratch, expr);
    for (size_t i = 0; i < slots.count; i++) mark(caster, &caster->routine->roles[slots.items[i]].is_needed);
    arena_release(&caster->scratch, start);
}

static void imply(Caster *caster, const Expr *expr) {
    ArenaMark start = arena_mark(&caster->scratch);
    Indices slots = expr_slots_read(&caster->scratch, expr);
    for (size_t i = 0; i < slots.count; i++) mark(caster, &caster->is_implied[slots.items[i]]);
    arena_release(&caster->scratch, start);
}

static void note_performer_reading(Caster *caster, const Expr *expr) {
    ArenaMark start = arena_mark(&caster->scratch);
    Indices slots = expr_slots_read(&caster->scratch, expr);
    for (size_t i = 0; i < slots.count; i++) caster->performer_reads_it |= slots.items[i] == SLOT_IT;
    arena_release(&caster->scratch, start);
}

/* A step that nothing needs is still spoken, as a decoy, unless it feeds the performer's working. */
static bool is_spectators(const Caster *caster, size_t slot) {
    const Role *role = &caster->routine->roles[slot];
    if (role->is_needed) return true;
    if (slot == SLOT_IT) return caster->is_implied[slot] || !caster->performer_reads_it;
    return (caster->is_implied[slot] && role->is_card) ||
           (caster->is_named[slot] && !caster->is_intricate[slot]);
}

static bool find_heard(Caster *caster, const Cues *cues);

static bool find_heard_in_loop(Caster *caster, const Cue *loop) {
    bool is_heard = false;
    size_t changes = 0;
    do {
        changes = caster->changes;
        is_heard = find_heard(caster, &loop->body);
        if (is_heard) need(caster, loop->statement.value);
    } while (changes != caster->changes && !budget_spent(caster->budget));
    return is_heard;
}

static bool is_heard(Caster *caster, const Cue *cue) {
    switch (cue->statement.kind) {
    case STATEMENT_LET: return is_spectators(caster, cue->statement.variable.slot);
    case STATEMENT_STEP:
        return cue->is_spelt_out ? find_heard(caster, &cue->body) : is_spectators(caster, SLOT_IT);
    case STATEMENT_IF: {
        bool otherwise_is_heard = find_heard(caster, &cue->otherwise);
        return find_heard(caster, &cue->body) || otherwise_is_heard;
    }
    case STATEMENT_REPEAT:
    case STATEMENT_WHILE:
    case STATEMENT_FOR: return find_heard_in_loop(caster, cue);
    case STATEMENT_ENSURE:
    case STATEMENT_USE: return false;
    default: return true;
    }
}

static void note_reading(Caster *caster, const Cue *cue) {
    const Statement *statement = &cue->statement;
    bool has_own_words = cue->is_heard && statement->kind == STATEMENT_ASK && statement->words;
    if (has_own_words || (!cue->is_heard && statement->kind == STATEMENT_LET &&
                          caster->is_implied[statement->variable.slot])) {
        imply(caster, statement->value);
        if (has_own_words && statement->value->kind == EXPR_NAME)
            mark(caster, &caster->is_named[statement->value->variable.slot]);
    } else if (cue->is_heard) {
        const Expr *read[] = {statement->value, statement->domain.list, statement->domain.low,
                              statement->domain.high};
        for (size_t i = 0; i < COUNT_OF(read); i++) need(caster, read[i]);
        for (size_t i = 0; i < statement->arguments.count; i++)
            (cue->own_words ? imply : need)(caster, statement->arguments.items[i]);
        for (size_t i = 0; cue->own_words && i < cue->own_words->statement.arguments.count; i++)
            need(caster, cue->own_words->statement.arguments.items[i]);
        if (statement->kind == STATEMENT_STEP) mark(caster, &caster->routine->roles[SLOT_IT].is_needed);
    } else if (statement->kind != STATEMENT_ENSURE) {
        note_performer_reading(caster, statement->value);
    }
}

/* Backwards, since a statement is heard if a later one that is heard reads what it binds. */
static bool find_heard(Caster *caster, const Cues *cues) {
    bool any = false;
    for (size_t i = cues->count; i-- > 0;) {
        Cue *cue = cues->items[i];
        cue->is_heard = is_heard(caster, cue);
        any |= cue->is_heard;
        note_reading(caster, cue);
    }
    return any;
}

bool routine_cast(Arena *arena, Routine *routine, const Budget *budget) {
    const Program *program = &routine->program;
    Caster caster = {.arena = arena, .routine = routine, .budget = budget};
    caster.is_implied = ARENA_ARRAY(&caster.scratch, bool, program->names.count);
    caster.is_named = ARENA_ARRAY(&caster.scratch, bool, program->names.count);
    caster.is_intricate = ARENA_ARRAY(&caster.scratch, bool, program->names.count);
    routine->roles = ARENA_ARRAY(arena, Role, program->names.count);
    for (size_t slot = 0; slot < program->names.count; slot++)
        routine->roles[slot].is_private = slot == SLOT_IT || program->names.items[slot].is_secret;
    find_shapes(&caster, &routine->cues);

    do {
        caster.changes = 0;
        spread_privacy(&caster, &routine->cues, false);
    } while (caster.changes > 0 && !budget_spent(budget));

    for (size_t i = 0; i < program->targets.count; i++) {
        const Expr *target = program->targets.items[i];
        imply(&caster, target);
        find_cards(routine, target);
        Indices slots =
            routine_announces(routine, target) ? (Indices){0} : expr_slots_read(&caster.scratch, target);
        for (size_t j = 0; j < slots.count; j++) caster.is_named[slots.items[j]] = true;
    }
    for (size_t i = 0; i < program->rules.count; i++)
        note_performer_reading(&caster, program->rules.items[i]);
    find_heard(&caster, &routine->cues);
    for (size_t slot = 0; slot < program->names.count; slot++)
        routine->roles[slot].is_needed |= caster.is_named[slot];
    routine_name_roles(arena, routine);
    arena_free(&caster.scratch);
    return !budget_spent(budget);
}
