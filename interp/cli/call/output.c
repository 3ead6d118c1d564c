/* Standard output and standard error. */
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
    _exit(BACHET_ERROR);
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
