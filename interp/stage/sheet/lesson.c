#include "stage/sheet/lesson.h"

#include "base/unicode.h"
#include "stage/sheet/sheet.h"
#include "syntax/expr.h"

#include <string.h>

enum { OTHERS_TRIED = 12, ROOMY_LINES = 13, PACKED_LINES = 26, BYTES_IN_A_LINE = 36 };

/* A table can do with the first sentence of a long choice or question, since the instructions have it all. */
static const char *shortened(Arena *arena, const SpokenLine *line) {
    const char *text = line->text;
    if ((line->kind != LINE_QUESTION && line->statement->kind != STATEMENT_CHOICE) ||
        strlen(text) <= BYTES_IN_A_LINE)
        return text;
    for (const char *at = text + BYTES_IN_A_LINE / 3; *at; at++)
        if ((*at == '.' || *at == '?') && at[1] == ' ')
            return arena_string(arena, text, (size_t)(at + 1 - text));
    return text;
}

/* The spoken lines that tell the spectator to do this statement. */
static Strings lines_for(const Lesson *lesson, const Statement *statement) {
    Strings lines = {0};
    for (size_t i = 0; i < lesson->transcript.lines.count; i++) {
        const SpokenLine *line = &lesson->transcript.lines.items[i];
        if (line->statement == statement && (line->kind == LINE_INSTRUCTION || line->kind == LINE_QUESTION))
            ARRAY_PUSH(lesson->arena, &lines, shortened(lesson->arena, line));
    }
    return lines;
}

/* NULL for the performer's own working. A loop that is written out has a line for each round. */
static const char *words_for(const Lesson *lesson, size_t at) {
    const WorkingRow *rows = lesson->working.rows.items;
    const Statement *statement = rows[at].statement;
    if (!statement) return rows[at].step;
    const Strings lines = lines_for(lesson, statement);
    if (lines.count == 0)
        return statement->kind == STATEMENT_LET && !rows[at].shows_it ? NULL : rows[at].step;
    size_t before = 0;
    size_t rounds = 0;
    for (size_t i = 0; i < lesson->working.rows.count; i++) {
        rounds += rows[i].statement == statement;
        before += rows[i].statement == statement && i < at;
    }
    const bool is_run_of_questions =
        statement->kind == STATEMENT_ASK &&
        ((at > 0 && rows[at - 1].statement == statement) ||
         (at + 1 < lesson->working.rows.count && rows[at + 1].statement == statement));
    if (lines.count == 1 || lines.count == rounds) {
        const char *words = lines.items[lines.count == 1 ? 0 : before];
        return is_run_of_questions && lines.count == rounds
                   ? format_string(lesson->arena, "%s (%zu)", words, before + 1)
                   : words;
    }
    return statement->kind == STATEMENT_CHOICE && rounds == 1 ? lines.items[0] : rows[at].step;
}

/* Has no rows unless someone else is found who takes the same steps. */
static Working other_working(const Lesson *lesson) {
    for (unsigned variant = 0; variant < OTHERS_TRIED && !budget_spent(lesson->subject.budget); variant++) {
        const Spectator *other = another_spectator(lesson->arena, &lesson->subject, lesson->example, variant);
        if (!other) break;
        const Working working = working_of(lesson->arena, &lesson->subject, other);
        if (workings_take_same_steps(&lesson->working, &working)) return working;
    }
    return (Working){0};
}

static Transcript transcript_as_written(const Lesson *lesson) {
    const Program *program = lesson->subject.program;
    Transcript transcript = {.targets = ARENA_ARRAY(lesson->arena, const char *, program->targets.count)};
    for (size_t i = 0; i < program->targets.count; i++)
        transcript.targets[i] = expr_string(lesson->arena, program->targets.items[i]);
    for (size_t i = 0; i < program->body.count && program->body.items[i] != program->reveal; i++) {
        const Statement *statement = program->body.items[i];
        if (statement->kind >= STATEMENT_SAY && statement->kind != STATEMENT_TO &&
            statement->kind != STATEMENT_DEFINE)
            continue;
        const char *text = program->asks_result && statement->kind == STATEMENT_ASK
                               ? "ask result"
                               : span_text(lesson->arena, statement->span);
        ARRAY_PUSH(lesson->arena, &transcript.lines,
                   (SpokenLine){.kind = LINE_INSTRUCTION, .text = text, .statement = statement});
    }
    return transcript;
}

static bool stands_alone(const Program *program, const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (!stands_alone(program, expr->parts.items[i])) return false;
    if (expr->kind != EXPR_NAME || expr->variable.scope == SCOPE_LOCAL) return !expr->function;
    const Name *name = &program->names.items[expr->variable.slot];
    return name->is_answer || name->is_given;
}

Need sheet_need(const Program *program) {
    for (size_t i = 0; i < program->rules.count; i++)
        if (!stands_alone(program, program->rules.items[i])) return NEED_BEST_RULE;
    return NEED_ANY_RULE;
}

const Lesson *lesson_prepare(Arena *arena, Verdict *verdict, const Budget *budget) {
    const Program *program = verdict->program;
    Lesson *lesson = ARENA_NEW(arena, Lesson);
    lesson->arena = arena;
    lesson->subject = (Subject){program, verdict_model(arena, verdict, budget), verdict->rules, budget};
    lesson->title = program->title ? program->title : "A number trick";
    lesson->example = pleasant_spectator(arena, &lesson->subject, &verdict->spectators);
    lesson->working = working_of(arena, &lesson->subject, lesson->example);
    if (!transcript_of_script(arena, program, NULL, budget, &lesson->transcript))
        lesson->transcript = transcript_as_written(lesson);
    const Working other = other_working(lesson);
    lesson->has_other_numbers = other.rows.count > 0;
    size_t lines = 0;
    size_t explained = 0;
    for (size_t i = 0; i < lesson->working.rows.count; i++) {
        const LessonRow row = {words_for(lesson, i), &lesson->working.rows.items[i],
                               other.rows.count ? other.rows.items[i].number : ""};
        if (!row.words) continue;
        ARRAY_PUSH(arena, &lesson->rows, row);
        explained += *row.working->algebra != 0;
        lines += 1 + strlen(row.words) / BYTES_IN_A_LINE;
        if (unicode_width(row.working->algebra) > lesson->widest_algebra)
            lesson->widest_algebra = unicode_width(row.working->algebra);
        lesson->has_places = lesson->has_places || row.working->places;
    }
    lesson->has_algebra = lesson->has_places ? explained > 0 : 2 * explained > lesson->rows.count;
    lesson->is_crowded = lines > ROOMY_LINES;
    lesson->is_packed = lines + lesson->transcript.lines.count > PACKED_LINES;
    return lesson;
}

bool lesson_is_prediction(const Lesson *lesson) {
    const Program *program = lesson->subject.program;
    for (size_t i = 0; i < program->targets.count; i++)
        for (size_t slot = 0; slot < program->names.count; slot++)
            if (!program->names.items[slot].is_given && expr_reads(lesson->subject.rules[i], slot))
                return false;
    return true;
}
