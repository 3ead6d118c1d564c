#include "explain/working/trace.h"

#include "explain/prose.h"

#include <string.h>

enum { MOST_STEPS = 65536, KEPT_TAIL = 64 };

typedef struct Watcher {
    Arena *arena;
    const Program *program;
    const Director *director;
    Trace trace;
} Watcher;

static bool is_constant(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (!is_constant(expr->parts.items[i])) return false;
    return expr->kind != EXPR_NAME && !expr->function;
}

bool trace_sees(const Program *program, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASK: return !program->asks_result;
    case STATEMENT_LET: return statement->variable.slot == SLOT_IT || !is_constant(statement->value);
    case STATEMENT_CHOICE:
    case STATEMENT_STEP:
    case STATEMENT_IF:
    case STATEMENT_WHILE: return true;
    default: return false;
    }
}

/* Drops most of the second half, so that the start and the end of any run are kept. */
static void thin_out(Trace *trace) {
    TraceStep *kept_tail = &trace->steps.items[MOST_STEPS - KEPT_TAIL];
    TraceStep *middle = &trace->steps.items[MOST_STEPS / 2];
    kept_tail->skipped = middle->skipped + (size_t)(kept_tail - middle);
    memmove(middle, kept_tail, KEPT_TAIL * sizeof *middle);
    trace->steps.count = MOST_STEPS / 2 + KEPT_TAIL;
    trace->has_gap = true;
}

/* The name that the statement is about; NULL if it is about the running number. */
static const Variable *variable_shown(const Statement *statement) {
    if (statement->kind == STATEMENT_CHOICE)
        return statement->verb == VERB_THINK ? NULL : statement->variables.items;
    const bool binds = statement->kind == STATEMENT_LET || statement->kind == STATEMENT_ASK;
    return binds && statement->variable.slot != SLOT_IT ? &statement->variable : NULL;
}

static Type type_shown(const Program *program, const Statement *statement, const Variable *variable) {
    if (!variable) return statement->it_after;
    return statement->kind == STATEMENT_CHOICE ? program_bound_type(program, variable->slot)
                                               : program_type_of(program, statement->value);
}

static const Expr *loop_name_in(const Program *program, const Expr *expr) {
    if (!expr) return NULL;
    if (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL) {
        const Statement *binding = program->names.items[expr->variable.slot].first_binding;
        if (binding && binding->kind == STATEMENT_FOR) return expr;
    }
    const Expr *found = NULL;
    for (size_t i = 0; i < expr->parts.count && !found; i++)
        found = loop_name_in(program, expr->parts.items[i]);
    return found;
}

static void note_loop_name(const Program *program, const Spectator *so_far, TraceStep *step) {
    const Statement *statement = step->statement;
    const Expr *found = loop_name_in(program, statement->value);
    if (!found) found = loop_name_in(program, statement->domain.low);
    for (size_t i = 0; i < statement->arguments.count && !found; i++)
        found = loop_name_in(program, statement->arguments.items[i]);
    if (!found) return;
    step->loop_name = found;
    step->loop_value = so_far->names[found->variable.slot];
}

static void watch(void *context, const Statement *statement, const Spectator *so_far) {
    Watcher *watcher = context;
    if (!trace_sees(watcher->program, statement)) return;
    const Variable *variable = variable_shown(statement);
    TraceStep step = {.statement = statement,
                      .value = so_far->names[variable ? variable->slot : SLOT_IT],
                      .type = type_in_figures(type_shown(watcher->program, statement, variable)),
                      .name = variable ? variable->name : NULL,
                      .picks_made = so_far->picks.count};
    if (variable && variable->repeated) {
        const List *all = step.value.list;
        step.value = all->items[all->count - 1];
        if (all->count < MOST_STEPS) step.name = prose_subscript(watcher->arena, variable->name, all->count);
    }
    note_loop_name(watcher->program, so_far, &step);
    if (watcher->trace.steps.count == MOST_STEPS) thin_out(&watcher->trace);
    ARRAY_PUSH(watcher->arena, &watcher->trace.steps, step);
}

static Value pass_choice_on(void *context, Arena *arena, const Statement *choice, size_t slot,
                            const Domain *domain, Value *place) {
    const Director *director = ((const Watcher *)context)->director;
    return director->choose(director->context, arena, choice, slot, domain, place);
}

Trace trace_run(Arena *arena, const Subject *subject, const Director *director) {
    Watcher watcher = {
        .arena = arena, .program = subject->program, .director = director, .trace.program = subject->program};
    const Director watching = {.choose = pass_choice_on, .watch = watch, .context = &watcher};
    const Spectator spectator = spectator_run(arena, subject->program, &watching, subject->fuel);
    watcher.trace.spectator = spectator;
    return watcher.trace;
}

typedef struct PickCursor {
    const Picks *picks;
    size_t next;
} PickCursor;

static Value choose_as_before(void *context, Arena *arena, const Statement *choice, size_t slot,
                              const Domain *domain, Value *place) {
    (void)choice;
    (void)slot;
    PickCursor *replay = context;
    if (replay->next < replay->picks->count) return replay->picks->items[replay->next++].value;
    /* The picks end where a `where` left no option. Offering any option gets the spectator stuck there again.
     */
    *place = value_small(0);
    return domain_option(arena, domain, *place);
}

Trace trace_replay(Arena *arena, const Subject *subject, const Spectator *spectator) {
    PickCursor replay = {&spectator->picks, 0};
    return trace_run(arena, subject, &(Director){.choose = choose_as_before, .context = &replay});
}
