#include "cli/cli.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* A signal handler and a failed allocation are given no context to find these in. */
/* NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables) */
static atomic_bool interrupted;
static atomic_bool uses_json;
static atomic_bool ending;
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

/* Without stdio, which may need memory, or be in use when a signal comes. */
static void write_last_words(int descriptor, const char *words) {
    if (isatty(descriptor) && write(descriptor, "\n", 1) < 0) return;
    if (write(descriptor, words, strlen(words)) < 0) return;
}

_Noreturn void bachet_out_of_memory(void) {
    /* Of several threads that run out together, the first speaks. */
    if (atomic_exchange(&ending, true))
        for (;;) pause();
    if (atomic_load(&uses_json))
        write_last_words(STDOUT_FILENO, "{\"verdict\": \"error\", \"diagnostics\": [{\"line\": null, "
                                        "\"column\": null, \"message\": \"out of memory\"}]}\n");
    else
        write_last_words(STDERR_FILENO, "bachet: error: out of memory\n");
    _exit(BACHET_ERROR);
}

static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

_Noreturn void process_end_interrupted(void) {
    write_last_words(STDERR_FILENO, "bachet: interrupted\n");
    set_handler(SIGINT, SIG_DFL);
    sigset_t none;
    (void)sigemptyset(&none);
    (void)pthread_sigmask(SIG_SETMASK, &none, NULL);
    (void)raise(SIGINT);
    _exit(128 + SIGINT);
}

static void on_interrupt(int number) {
    (void)number;
    if (atomic_exchange(&interrupted, true)) process_end_interrupted();
}

void process_start(void) {
    /* A shell starts its background jobs with Ctrl-C ignored. */
    struct sigaction inherited;
    if (sigaction(SIGINT, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        set_handler(SIGINT, on_interrupt);
    /* These come back from `write` as errors instead. */
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

bool process_is_interrupted(void) {
    return atomic_load(&interrupted);
}

void process_use_json(void) {
    atomic_store(&uses_json, true);
}

void process_forget_interrupt(void) {
    atomic_store(&interrupted, false);
}

uint64_t process_fresh_seed(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)getpid() << 42 ^ (uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec;
}

size_t process_stack_bytes(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur == RLIM_INFINITY || stack.rlim_cur > SIZE_MAX)
        return 0;
    /* The arguments and the environment may fill a quarter of it. */
    return (size_t)stack.rlim_cur / 4 * 3;
}

void *allocated(void *block) {
    if (!block) bachet_out_of_memory();
    return block;
}

void close_memory_stream(FILE *stream) {
    if (ferror(stream) || fclose(stream) != 0) bachet_out_of_memory();
}

char *formatted(const char *format, ...) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = allocated(open_memstream(&text, &length));
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stream, format, arguments);
    va_end(arguments);
    close_memory_stream(stream);
    return allocated(text);
}
