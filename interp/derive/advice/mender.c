#include "derive/advice/mender.h"

#include "derive/example.h"

#include <stdlib.h>

Edits one_edit(Arena *arena, Span span, const char *replacement) {
    Edits edits = {0};
    ARRAY_PUSH(arena, &edits, (Edit){span, replacement});
    return edits;
}

Span span_after(Span span) {
    return (Span){span.source, span.end, span.end};
}

static int by_place(const void *a, const void *b) {
    const Span first = ((const Edit *)a)->span, second = ((const Edit *)b)->span;
    const uint64_t left = (uint64_t)first.start + first.end, right = (uint64_t)second.start + second.end;
    return (left > right) - (left < right);
}

static const Source *edited(Arena *arena, const Source *source, const Edits *edits) {
    Edit *sorted = arena_copy(arena, edits->items, edits->count, sizeof(Edit));
    qsort(sorted, edits->count, sizeof(Edit), by_place);
    Buffer text = {.arena = arena};
    size_t at = 0;
    for (size_t i = 0; i < edits->count; at = sorted[i++].span.end) {
        buffer_add_bytes(&text, source->text + at, sorted[i].span.start - at);
        buffer_add(&text, sorted[i].replacement);
    }
    buffer_add_bytes(&text, source->text + at, source->length - at);
    Source *result = arena_copy(arena, source, 1, sizeof *source);
    result->text = buffer_string(&text);
    result->length = text.length;
    return result;
}

static const Program *without_examples(Arena *arena, const Program *program) {
    if (!program) return NULL;
    Program *copy = arena_copy(arena, program, 1, sizeof *program);
    copy->examples = (Block){0};
    copy->if_no_prediction = without_examples(arena, program->if_no_prediction);
    return copy;
}

static const Program *compile_edited(const Mender *mender, Arena *arena, const Edits *edits) {
    Diagnostics diagnostics = {.arena = arena};
    return program_compile(arena, edited(arena, mender->program->source, edits), &diagnostics);
}

Verdict mender_try(const Mender *mender, Arena *arena, const Edits *edits, Need need) {
    const Program *program = fuel_is_out(mender->fuel) ? NULL : compile_edited(mender, arena, edits);
    if (!program) return (Verdict){.kind = VERDICT_ERROR};
    const Fuel fuel = fuel_share(mender->fuel, 0.5);
    const DeriveOptions options = {.need = need, .jobs = mender->options.jobs, .stop_at_any_fault = true};
    return derive(arena, without_examples(arena, program), options, &fuel);
}

/* A worked example of the old trick need not be one of the new. */
static void drop_stale_examples(const Mender *mender, Arena *scratch, bool asks_result, Edits *edits,
                                Buffer *advice) {
    const Program *program = compile_edited(mender, scratch, edits);
    if (asks_result) program = program->if_no_prediction ? program->if_no_prediction : program;
    for (size_t i = 0; i < program->examples.count; i++) {
        if (example_run(scratch, program, program->examples.items[i], mender->fuel).result == EXAMPLE_RIGHT)
            continue;
        const Span stale = mender->program->examples.items[i]->span;
        if (edits->items[0].span.start >= stale.start && edits->items[0].span.start < stale.end)
            edits->items[0] = (Edit){stale, ""};
        else
            ARRAY_PUSH(mender->arena, edits, (Edit){stale, ""});
        buffer_format(advice, " The example on line %zu then has to go.", span_position(stale).line);
    }
}

bool mender_offer(const Mender *mender, MendKind kind, const Edits *edits, const char *change) {
    Arena *arena = mender->arena, scratch = {0};
    const Verdict verdict = mender_try(mender, &scratch, edits, NEED_VERDICT);
    if (verdict.kind == VERDICT_WORKS) {
        Edits all = {arena_copy(arena, edits->items, edits->count, sizeof(Edit)), edits->count, edits->count};
        Buffer advice = {.arena = arena};
        buffer_format(&advice, "On line %zu, %s.", span_position(all.items[0].span).line, change);
        drop_stale_examples(mender, &scratch, verdict.program->asks_result, &all, &advice);
        const Mend mend = {kind, all.items[0].span, all.items[0].replacement, buffer_string(&advice),
                           edited(arena, mender->program->source, &all)->text};
        ARRAY_PUSH(arena, &mender->advice->mends, mend);
    }
    arena_free(&scratch);
    return verdict.kind == VERDICT_WORKS;
}
