#include "stage/speech/routine.h"

#include "base/limits.h"
#include "stage/speech/locals.h"
#include "symbolic/model.h"
#include "syntax/expr.h"

#include <string.h>

enum { LONGEST_REPEATED_ARGUMENT = 40 };

typedef struct Builder {
    Arena *arena;
    Routine *routine;
    size_t cue_count, depth;
    bool too_long;
} Builder;

/* What stands for the locals of the phrase that is being written out. */
typedef struct Frame {
    Expr **locals;
    size_t count;
    const Statement *step; /* NULL at the top level */
} Frame;

static void add_block(Builder *builder, Cues *cues, const Block *block, const Frame *frame);

static Expr *in_frame(Builder *builder, Expr *expr, const Frame *frame) {
    return locals_replace(builder->arena, expr, frame->locals, frame->count);
}

static Expr *fresh_name(Builder *builder, const char *name) {
    Program *program = &builder->routine->program;
    ARRAY_PUSH(builder->arena, &program->names, (Name){.name = name});
    return expr_name(builder->arena, name, SCOPE_GLOBAL, program->names.count - 1);
}

static bool binds(const Statement *statement) {
    return statement->kind == STATEMENT_LET || statement->kind == STATEMENT_FOR;
}

/* Gives each local that the block binds a slot of its own. */
static void name_bound_locals(Builder *builder, const Block *block, Frame *frame) {
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        const Variable *variable = &statement->variable;
        if (binds(statement) && variable->scope == SCOPE_LOCAL && !frame->locals[variable->slot])
            frame->locals[variable->slot] = fresh_name(builder, variable->name);
        name_bound_locals(builder, &statement->body, frame);
        name_bound_locals(builder, &statement->otherwise, frame);
    }
}

/* Whether the argument means the same wherever the phrase reads its parameter. */
static bool can_stand_in(Builder *builder, const Phrase *phrase, const Expr *argument) {
    if (locals_occur_in(argument) || expr_size(argument) > LONGEST_REPEATED_ARGUMENT) return false;
    if (phrase->body.count == 1 && phrase->body.items[0]->kind == STATEMENT_LET) return true;
    Indices slots = expr_slots_read(builder->arena, argument);
    for (size_t i = 0; i < slots.count; i++)
        if (slots.items[i] == SLOT_IT || builder->routine->program.names.items[slots.items[i]].repeated)
            return false;
    return true;
}

static void add_let(Builder *builder, Cue *step, const Expr *name, Expr *value) {
    Cue *cue = ARENA_NEW(builder->arena, Cue);
    cue->written = step->written;
    cue->statement = (Statement){.kind = STATEMENT_LET, .variable = name->variable, .value = value};
    ARRAY_PUSH(builder->arena, &step->body, cue);
}

static void bind_parameters(Builder *builder, Cue *step, Frame *frame) {
    const Phrase *phrase = step->statement.phrase;
    size_t slot = 0;
    for (size_t i = 0; i < phrase->pattern.count; i++) {
        if (!phrase->pattern.items[i].is_parameter) continue;
        Expr *argument = step->statement.arguments.items[slot];
        Expr **local = &frame->locals[slot++];
        if (!*local && can_stand_in(builder, phrase, argument)) {
            *local = argument;
            continue;
        }
        if (!*local) *local = fresh_name(builder, phrase->pattern.items[i].word);
        add_let(builder, step, *local, argument);
    }
}

static bool any_involves_spectator(const Cues *cues) {
    for (size_t i = 0; i < cues->count; i++) {
        const Cue *cue = cues->items[i];
        StatementKind kind = cue->statement.kind;
        if (kind == STATEMENT_CHOICE || kind == STATEMENT_ASK || kind == STATEMENT_REQUIRE ||
            any_involves_spectator(&cue->body) || any_involves_spectator(&cue->otherwise))
            return true;
    }
    return false;
}

static Statement statement_in_frame(Builder *builder, const Statement *statement, const Frame *frame);

/* It is spoken before the phrase binds anything, so it reads the arguments themselves. */
static const Cue *own_words(Builder *builder, const Cue *step, const Statement *say, const Frame *frame) {
    Frame before = {arena_copy(builder->arena, (const void *)frame->locals, frame->count, sizeof(Expr *)),
                    frame->count, frame->step};
    for (size_t i = 0; i < step->statement.arguments.count; i++)
        if (!locals_occur_in(step->statement.arguments.items[i]))
            before.locals[i] = step->statement.arguments.items[i];
    Cue *cue = ARENA_NEW(builder->arena, Cue);
    cue->statement = statement_in_frame(builder, say, &before);
    return cue;
}

static void write_out_step(Builder *builder, Cue *step) {
    const Phrase *phrase = step->statement.phrase;
    Frame frame = {ARENA_ARRAY(builder->arena, Expr *, phrase->local_count), phrase->local_count,
                   step->written};
    name_bound_locals(builder, &phrase->body, &frame);
    bind_parameters(builder, step, &frame);
    for (size_t i = 0; i < phrase->shadows.count; i++) {
        Shadow shadow = phrase->shadows.items[i];
        add_let(builder, step, frame.locals[shadow.local],
                program_name_expr(builder->arena, &builder->routine->program, shadow.global));
    }

    add_block(builder, &step->body, &phrase->body, &frame);
    if (phrase->body.count > 0 && phrase->body.items[0]->kind == STATEMENT_SAY)
        step->own_words = own_words(builder, step, phrase->body.items[0], &frame);
    step->is_spelt_out = any_involves_spectator(&step->body);
}

static Statement statement_in_frame(Builder *builder, const Statement *statement, const Frame *frame) {
    Statement copy = *statement;
    if (frame->count == 0) return copy;
    copy.value = in_frame(builder, copy.value, frame);
    copy.domain.list = in_frame(builder, copy.domain.list, frame);
    copy.domain.low = in_frame(builder, copy.domain.low, frame);
    copy.domain.high = in_frame(builder, copy.domain.high, frame);
    copy.arguments = (Exprs){0};
    for (size_t i = 0; i < statement->arguments.count; i++)
        ARRAY_PUSH(builder->arena, &copy.arguments, in_frame(builder, statement->arguments.items[i], frame));
    if (binds(statement) && copy.variable.scope == SCOPE_LOCAL)
        copy.variable = frame->locals[copy.variable.slot]->variable;
    return copy;
}

static bool any_asks(const Cues *cues) {
    for (size_t i = 0; i < cues->count; i++)
        if (cues->items[i]->asks) return true;
    return false;
}

static Cue *make_cue(Builder *builder, const Statement *statement, const Frame *frame) {
    Cue *cue = ARENA_NEW(builder->arena, Cue);
    cue->written = frame->step ? frame->step : statement;
    cue->statement = statement_in_frame(builder, statement, frame);
    if (statement->kind == STATEMENT_STEP) write_out_step(builder, cue);
    if (statement->kind == STATEMENT_USE &&
        (strcmp(statement->words, "cards") == 0 || strcmp(statement->words, "shuffles") == 0))
        builder->routine->has_cards = true;
    add_block(builder, &cue->body, &statement->body, frame);
    add_block(builder, &cue->otherwise, &statement->otherwise, frame);
    cue->asks = statement->kind == STATEMENT_ASK ||
                (statement->kind == STATEMENT_CHOICE && statement->verb == VERB_GIVEN) ||
                any_asks(&cue->body) || any_asks(&cue->otherwise);
    return cue;
}

static void add_block(Builder *builder, Cues *cues, const Block *block, const Frame *frame) {
    builder->cue_count += block->count;
    if (builder->cue_count > LIMIT_STAGED_STATEMENTS || builder->depth > LIMIT_CALL_DEPTH)
        builder->too_long = true;
    builder->depth++;
    for (size_t i = 0; i < block->count && !builder->too_long; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind == STATEMENT_REVEAL) cues = &builder->routine->afterword;
        if (statement->kind > STATEMENT_SAY) continue; /* it is neither run nor spoken */
        Cue *cue = make_cue(builder, statement, frame);
        ARRAY_PUSH(builder->arena, cues, cue);
    }
    builder->depth--;
}

static bool may_be_negative(Form form) {
    return form.kind == FORM_NUMBER && !interval_at_least(form.term->range, 0);
}

static bool has_negatives(const Program *program, const Fuel *fuel) {
    Arena scratch = {0};
    const Model *model = model_build_if_simple(&scratch, program, fuel);
    bool found = false;
    for (size_t i = 0; model && i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        for (size_t slot = 0; slot < program->names.count; slot++) found |= may_be_negative(in->names[slot]);
        for (size_t at = 0; at < in->moments.count; at++) found |= may_be_negative(in->moments.items[at].it);
    }
    arena_free(&scratch);
    return found;
}

const Routine *routine_build(Arena *arena, const Program *program, const Fuel *fuel) {
    Routine *routine = ARENA_NEW(arena, Routine);
    routine->script = program;
    routine->program = *program;
    routine->has_negatives = has_negatives(program, fuel);
    routine->program.names.items =
        arena_copy(arena, program->names.items, program->names.count, sizeof(Name));
    routine->program.names.capacity = program->names.count;
    Builder builder = {.arena = arena, .routine = routine};
    add_block(&builder, &routine->cues, &program->body, &(Frame){0});
    return !builder.too_long && routine_find_roles(arena, routine, fuel) ? routine : NULL;
}

bool cue_speaks(const Cue *cue, const Expr *expr) {
    for (size_t i = 0; cue->statement.kind == STATEMENT_SAY && i < cue->statement.arguments.count; i++)
        if (expr_equal(cue->statement.arguments.items[i], expr)) return true;
    return false;
}

static bool any_reads(const Cues *cues, size_t slot) {
    for (size_t i = 0; i < cues->count; i++)
        if (cue_reads(cues->items[i], slot)) return true;
    return false;
}

bool cue_reads(const Cue *cue, size_t slot) {
    return (cue->statement.value && expr_reads(cue->statement.value, slot)) || any_reads(&cue->body, slot) ||
           any_reads(&cue->otherwise, slot);
}

bool routine_announces(const Routine *routine, const Expr *target) {
    for (size_t i = 0; i < routine->afterword.count; i++)
        if (cue_speaks(routine->afterword.items[i], target)) return true;
    return false;
}

Indices cue_bound_slots(Arena *arena, const Cue *cue) {
    const Statement *statement = &cue->statement;
    Indices slots = {0};
    if (binds(statement) || statement->kind == STATEMENT_ASK)
        ARRAY_PUSH(arena, &slots, statement->variable.slot);
    if (statement->kind != STATEMENT_CHOICE) return slots;
    for (size_t i = 0; i < statement->variables.count; i++)
        ARRAY_PUSH(arena, &slots, statement->variables.items[i].slot);
    if (statement->verb == VERB_THINK) ARRAY_PUSH(arena, &slots, SLOT_IT);
    return slots;
}
