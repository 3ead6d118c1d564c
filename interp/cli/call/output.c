/* Standard output and standard error. */
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/system/process.h"
#include "cli/system/progress.h"
#include "cli/system/style.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No status but 2 may follow a result that was not delivered. */
static void deliver(const Invocation *invocation, const char *text) {
    progress_clear(&invocation->unlimited);
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0) return;
    if (errno == EINTR) process_end_interrupted();
    /* A reader such as `head` closes the pipe on purpose. */
    if (errno != EPIPE)
        (void)fprintf(stderr, "bachet: error: cannot write the output: %s\n", strerror(errno));
    _exit(STATUS_ERROR);
}

void output_text(Invocation *invocation, const char *text) {
    Arena scratch = {0};
    Buffer out = {.arena = &scratch};
    style_render(&out, text, invocation->colour);
    deliver(invocation, buffer_string(&out));
    arena_free(&scratch);
}

void output_messages(const Invocation *invocation, const char *text) {
    progress_clear(&invocation->unlimited);
    (void)fputs(text, stderr);
}

void output_remark(Invocation *invocation, const char *text) {
    Buffer out = {.arena = invocation->arena};
    style_render(&out, text, style_wanted(stderr));
    output_messages(invocation, buffer_string(&out));
}

void output_json(Invocation *invocation, json_t *object) {
    /* Escaping all but ASCII keeps a script's control characters from the terminal. */
    char *text = json_dumps(object, JSON_ENSURE_ASCII);
    json_decref(object);
    if (!text) abort();
    deliver(invocation, format_string(invocation->arena, "%s\n", text));
    free(text);
}

json_t *output_json_text(Invocation *invocation, const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    Buffer valid = {.arena = invocation->arena};
    unicode_add_printable(&valid, text, strlen(text));
    return json_string(buffer_string(&valid));
}

json_t *output_json_value(Invocation *invocation, Value value) {
    return output_json_text(invocation, value_string(invocation->arena, value));
}

json_t *output_json_values(Invocation *invocation, const Value *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, value_is_fault(values[i]) ? json_null()
                                                              : output_json_value(invocation, values[i]));
    return list;
}

json_t *output_json_texts(Invocation *invocation, const Strings *texts) {
    json_t *list = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(list, output_json_text(invocation, texts->items[i]));
    return list;
}

void output_set_text(Invocation *invocation, json_t *object, const char *key, const char *text) {
    if (text) json_object_set_new(object, key, output_json_text(invocation, text));
}

void output_set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer(count > INT64_MAX ? INT64_MAX : (json_int_t)count));
}
