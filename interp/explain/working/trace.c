#include "explain/working/trace.h"

#include "explain/prose.h"
#include "syntax/expr.h"

#include <string.h>

enum { MOST_STEPS = 65536, KEPT_TAIL = 64 };

static bool may_vary(const void *context, const Expr *expr) {
    (void)context;
    return expr->kind == EXPR_NAME || expr->function;
}

bool trace_sees(const Program *program, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASK: return !program->asks_result;
    case STATEMENT_LET:
        return statement->variable.slot == SLOT_IT || expr_find(statement->value, may_vary, NULL);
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

static bool is_loop_name(const void *context, const Expr *expr) {
    const Program *program = context;
    const bool is_name = expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL;
    const Statement *binding = is_name ? program->names.items[expr->variable.slot].first_binding : NULL;
    return binding && binding->kind == STATEMENT_FOR;
}

static void note_loop_name(const Program *program, const Spectator *so_far, TraceStep *step) {
    const Statement *statement = step->statement;
    const Expr *found = expr_find(statement->value, is_loop_name, program);
    if (!found) found = expr_find(statement->domain.low, is_loop_name, program);
    for (size_t i = 0; i < statement->arguments.count && !found; i++)
        found = expr_find(statement->arguments.items[i], is_loop_name, program);
    if (!found) return;
    step->loop_name = found;
    step->loop_value = so_far->names[found->variable.slot];
}

static void watch(void *context, const Statement *statement, const Spectator *so_far) {
    Trace *trace = context;
    if (!trace_sees(trace->program, statement)) return;
    const Variable *variable = variable_shown(statement);
    TraceStep step = {.statement = statement,
                      .value = so_far->names[variable ? variable->slot : SLOT_IT],
                      .type = type_in_figures(type_shown(trace->program, statement, variable)),
                      .name = variable ? variable->name : NULL,
                      .picks_made = so_far->picks.count};
    if (variable && variable->repeated) {
        const List *all = step.value.list;
        step.value = all->items[all->count - 1];
        if (all->count < MOST_STEPS) step.name = prose_subscript(trace->arena, variable->name, all->count);
    }
    note_loop_name(trace->program, so_far, &step);
    if (trace->steps.count == MOST_STEPS) thin_out(trace);
    ARRAY_PUSH(trace->arena, &trace->steps, step);
}

Trace trace_run(Arena *arena, const Subject *subject, Director director) {
    Trace trace = {.arena = arena, .program = subject->program};
    director.watch = watch;
    director.watcher = &trace;
    trace.spectator = spectator_run(arena, subject->program, &director, subject->fuel);
    return trace;
}
