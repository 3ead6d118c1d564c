/* What the files of the command line share. */
#ifndef BACHET_CLI_CLI_H
#define BACHET_CLI_CLI_H

#include "bachet.h"

#include <pthread.h>
#include <stdio.h>

/* arguments.c: argv */
typedef struct CommandLine {
    const BachetCommand *command;
    bool names_command; /* otherwise it is `derive`, or with no arguments the prompt */
    bool wants_help, wants_version;
    double timeout;       /* 0 if it is not given */
    char *mistake, *hint; /* the first, or NULL */
    BachetRequest request;

    /* What the request points to. */
    char *script;
    const char **operands, **options;
    size_t operand_count;
} CommandLine;

CommandLine arguments_read(int count, char **words);
void arguments_free(CommandLine *line);

/* The options that every command takes. */
enum { COMMON_EVAL, COMMON_JSON, COMMON_TIMEOUT, COMMON_HELP, COMMON_VERSION, COMMON_COUNT };
extern const BachetOption COMMON_OPTIONS[COMMON_COUNT];

/* help.c: --help */
/* To standard output. With NULL, the overview. */
void help_print(const BachetCommand *command);

/* process.c: signals, memory, the stack, and the ways to end */
/* From now on Ctrl-C sets a flag. It also makes a waiting read fail with EINTR, and a second Ctrl-C while
 * the flag is set ends the process at once. */
void process_start(void);
bool process_is_interrupted(void);
/* From now on, running out of memory is reported as JSON. */
void process_use_json(void);
/* Clears the flag, for a command that goes on after Ctrl-C. */
void process_forget_interrupt(void);
/* As the signal would have, so that a shell's loop stops too. */
_Noreturn void process_end_interrupted(void);

uint64_t process_fresh_seed(void);
size_t process_stack_bytes(void);

/* These end the program if memory has run out. The first gives the block, unless it is NULL. */
void *allocated(void *block);
void close_memory_stream(FILE *stream);
/* From malloc. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* terminal.c: the standard streams, and what the terminal behind them can show */
/* Whether this is a terminal that understands escape codes. */
bool terminal_can_redraw(FILE *stream);
/* Only on such a terminal, and never with NO_COLOR. */
bool terminal_wants_colour(FILE *stream);
/* For spoken lines; 0 where they are not to be broken. */
size_t terminal_width(FILE *stream);

/* Flushes the stream. Ends the program if anything that was meant for standard output is lost. */
void terminal_write(FILE *stream, const char *text);
/* A line of standard input without its end, from malloc. NULL at the end of the input, and after Ctrl-C. */
char *terminal_read_line(void);

/* progress.c: the line on standard error that shows work which has passed a second. Any thread may use it. */
typedef struct ProgressLine {
    bool is_wanted; /* standard error is a terminal; otherwise the rest is idle */
    _Atomic double next_drawing;
    pthread_mutex_t lock; /* over the rest */
    bool is_showing;
    double started;
    char activity[64];
    uint64_t done, total;
    /* The rate is measured from the first report of the present activity to the last. */
    double first_report, last_report;
    uint64_t first_done;
} ProgressLine;

void progress_start(ProgressLine *line);
void progress_report(ProgressLine *line, const char *activity, uint64_t done, uint64_t total);
/* Draws the line if that is due, so that it keeps going through work that has nothing to report. */
void progress_tick(ProgressLine *line);
/* Wipes the line, and starts the second anew. */
void progress_clear(ProgressLine *line);

/* files.c: the system's files, as the engine asks for them */
/* The wait for standard input does not count on the progress line. */
BachetFiles files_of_the_system(ProgressLine *progress);

/* line_editor.c: lines from a terminal, on libedit: editing, history, and completion on Tab */
typedef struct LineEditor LineEditor;

/* Standard input and output are a terminal. The call completes what is typed. */
LineEditor *line_editor_open(BachetCall *call);
/* It may be NULL. */
void line_editor_close(LineEditor *editor);

/* From malloc, without its line feed. NULL after Ctrl-D or Ctrl-C. */
char *line_editor_read(LineEditor *editor, const char *prompt);

#endif
