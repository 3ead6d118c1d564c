/* The command line as a host of the engine: it makes one request, and answers from standard input. */
#include "cli/cli.h"

#include <stdlib.h>
#include <unistd.h>

static const char HELP_ON_KEYS[] = "Tab completes steps and names, the arrow keys bring back earlier lines,\n"
                                   "Ctrl-C drops what you are typing or stops long work, and Ctrl-D leaves.";

typedef struct Streams {
    FILE *talk; /* for the report's text: standard error, if standard output is kept for JSON */
    ProgressLine progress;
} Streams;

static bool is_cancelled(void *context) {
    progress_tick(&((Streams *)context)->progress);
    return process_is_interrupted();
}

static void show_progress(void *context, const char *activity, uint64_t done, uint64_t total) {
    progress_report(&((Streams *)context)->progress, activity, done, total);
}

static void show_text(void *context, const char *text, bool is_message) {
    Streams *streams = context;
    progress_clear(&streams->progress);
    terminal_write(is_message ? stderr : streams->talk, text);
}

static char *read_answer(const BachetHost *host, FILE *talk, const BachetQuestion *question) {
    if (process_is_interrupted()) return NULL;
    terminal_write(talk, question->prompt);
    char *line = terminal_read_line();
    /* Rubs out the request, and any secret that was typed after it. */
    if (line && host->is_live && question->kind == BACHET_ANSWER_READY && terminal_can_redraw(talk))
        terminal_write(talk, "\033[A\033[2K");
    return line;
}

static void converse(BachetCall *call, BachetHost *host, Streams *streams) {
    const BachetReport *report = bachet_report(call);
    LineEditor *editor =
        host->is_live && report->question.kind == BACHET_ANSWER_SCRIPT ? line_editor_open(call) : NULL;
    while (report->status == BACHET_WAITING) {
        progress_clear(&streams->progress);
        /* At the prompt, Ctrl-C stops only the turn in which it came. */
        if (editor) process_forget_interrupt();
        char *line = editor ? line_editor_read(editor, report->question.prompt)
                            : read_answer(host, streams->talk, &report->question);
        host->width = terminal_width(streams->talk);
        progress_clear(&streams->progress);
        bachet_answer(call, line);
        free(line);
    }
    line_editor_close(editor);
}

static BachetStatus serve(const CommandLine *line) {
    const BachetFormat format = line->request.format;
    Streams streams = {.talk = format == BACHET_AS_JSON ? stderr : stdout};
    progress_start(&streams.progress);
    const BachetFiles files = files_of_the_system(&streams.progress);
    BachetHost host = {.files = &files,
                       .is_cancelled = is_cancelled,
                       .show_progress = streams.progress.is_wanted ? show_progress : NULL,
                       .show_text = show_text,
                       .context = &streams,
                       .timeout = line->timeout,
                       .seed = process_fresh_seed(),
                       .stack_bytes = process_stack_bytes(),
                       .is_live = isatty(STDIN_FILENO) && isatty(fileno(streams.talk)),
                       .colour_text = terminal_wants_colour(streams.talk),
                       .colour_messages = terminal_wants_colour(stderr),
                       .width = terminal_width(streams.talk),
                       .help_on_keys = HELP_ON_KEYS};
    if (format == BACHET_AS_JSON) process_use_json();
    BachetCall *call = line->mistake ? bachet_refuse(&host, format, line->mistake, line->hint)
                                     : bachet_start(&host, &line->request);
    converse(call, &host, &streams);
    progress_clear(&streams.progress);
    const BachetReport *report = bachet_report(call);
    if (*report->json) {
        terminal_write(stdout, report->json);
        terminal_write(stdout, "\n");
    }
    if (process_is_interrupted()) process_end_interrupted();
    const BachetStatus status = report->status;
    bachet_end(call);
    return status;
}

int main(int count, char **words) {
    process_start();
    bachet_initialise();
    CommandLine line = arguments_read(count, words);
    BachetStatus status = BACHET_WORKS;
    if (line.wants_help)
        help_print(line.names_command ? line.command : NULL);
    else if (line.wants_version)
        printf("bachet %s\n", bachet_version());
    else
        status = serve(&line);
    terminal_write(stdout, "");
    arguments_free(&line);
    return (int)status;
}
