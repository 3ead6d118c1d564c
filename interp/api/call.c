/* The functions of bachet.h: a call, and its turns. */
#include "api/call.h"

#include "base/limits.h"
#include "base/memory.h"
#include "syntax/nearest.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size) {
    return memory_resize(NULL, size, 1);
}

static void *resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(block, size, 1);
}

void bachet_initialise(void) {
    mp_set_memory_functions(allocate, resize, NULL);
    json_set_alloc_funcs(allocate, free);
    /* Jansson would otherwise read a seed from the system, at the first object that any thread makes. */
    json_object_seed(1);
}

const char *bachet_version(void) {
    return BACHET_VERSION;
}

const char *bachet_nearest(const char *typed, const char *const *words) {
    Nearest nearest = {.typed = typed};
    while (*words) nearest_offer(&nearest, *words++);
    return nearest.word;
}

static void begin_turn(BachetCall *call) {
    const BachetHost *host = call->host;
    /* Each turn may come from another depth of the host's stack, or from another thread. */
    const Work burnt = call->meter.burnt;
    call->meter = meter_start((Supervisor){.is_cancelled = host->is_cancelled,
                                           .show_progress = host->show_progress,
                                           .context = host->context,
                                           .stack_bytes = host->stack_bytes});
    call->meter.burnt = burnt;
    call->turn = (Arena){0};
    call->text = call->messages = (Buffer){.arena = &call->turn};
    call->out =
        (TextLayout){&call->turn, call->text, call->wants_text && call->wants_json ? json_array() : NULL};
    static const char *const no_options[] = {NULL};
    call->report = (BachetReport){.json = "", .parts = "", .question = {0, "", "", no_options, ""}};
}

static void end_turn(BachetCall *call, BachetStatus status) {
    output_flush(call);
    call->report.status = status != BACHET_WAITING && call_is_cancelled(call) ? BACHET_CANCELLED : status;
    call->report.text = buffer_string(&call->text);
    call->report.messages = buffer_string(&call->messages);
    if (call->out.parts) call->report.parts = report_json_string(&call->turn, call->out.parts);
}

static BachetCall *new_call(const BachetHost *host, BachetFormat format) {
    BachetCall *call = memory_allocate(1, sizeof *call);
    *call = (BachetCall){.host = host,
                         .arena = &call->lasting,
                         .wants_text = format != BACHET_AS_JSON,
                         .wants_json = format != BACHET_AS_TEXT,
                         .unlimited = fuel_unlimited(&call->meter)};
    begin_turn(call);
    return call;
}

static const char *copy_of(BachetCall *call, const char *text) {
    return text ? arena_string(call->arena, text, strlen(text)) : NULL;
}

static BachetStatus start(BachetCall *call, const BachetRequest *request) {
    call->command = command_find(request->command);
    if (!call->command) return output_error(call, "there is no command \"%s\"", request->command);
    call->script = copy_of(call, request->script);
    call->near_command = copy_of(call, request->near_command);
    for (const char *const *operand = request->operands; operand && *operand; operand++)
        ARRAY_PUSH(call->arena, &call->operands, copy_of(call, *operand));
    return call_take_options(call, request->options) ? call->command->start(call) : BACHET_ERROR;
}

BachetCall *bachet_start(const BachetHost *host, const BachetRequest *request) {
    BachetCall *call = new_call(host, request->format);
    end_turn(call, start(call, request));
    return call;
}

BachetCall *bachet_refuse(const BachetHost *host, BachetFormat format, const char *message,
                          const char *hint) {
    BachetCall *call = new_call(host, format);
    end_turn(call, output_error_at(call, (Span){0}, message, hint));
    return call;
}

const BachetReport *bachet_report(const BachetCall *call) {
    return &call->report;
}

void bachet_answer(BachetCall *call, const char *line) {
    if (call->report.status != BACHET_WAITING) return;
    /* The line may be one of the last turn's options. */
    Arena last_turn = call->turn;
    begin_turn(call);
    if (line && strlen(line) > LIMIT_SOURCE_BYTES) {
        output_remark(call, "bachet: error: a line of input may have %s bytes\n",
                      format_count(&call->turn, LIMIT_SOURCE_BYTES));
        line = NULL;
    }
    end_turn(call, call->command->answer(call, line));
    arena_free(&last_turn);
}

BachetCompletion bachet_complete(BachetCall *call, const char *typed) {
    const bool can_complete = call->report.question.kind == BACHET_ANSWER_SCRIPT;
    const Completion found =
        can_complete ? call->command->complete(call, typed) : (Completion){.insertion = ""};
    const TextColumns table = columns_of_list(&call->turn, &found.candidates);
    Buffer listing = {.arena = &call->turn};
    columns_print(&listing, &table);
    return (BachetCompletion){output_printable(call, found.insertion), output_list(call, &found.candidates),
                              output_printable(call, buffer_string(&listing))};
}

void bachet_end(BachetCall *call) {
    if (call->state && call->command->end) call->command->end(call->state);
    arena_free(&call->lasting);
    arena_free(&call->turn);
    free(call);
}
