#include "cli/system/process.h"

#include "base/memory.h"
#include "cli/command.h"

#include <gmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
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

_Noreturn void memory_exhausted(void) {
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

static void *allocate(size_t size) {
    return memory_resize(NULL, size, 1);
}

static void *resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(block, size, 1);
}

void process_start(void) {
    mp_set_memory_functions(allocate, resize, NULL);
    json_set_alloc_funcs(allocate, free);
    /* Jansson would otherwise read a seed from the system, at the first object that any thread makes. */
    json_object_seed(1);

    /* A shell starts its background jobs with Ctrl-C ignored. */
    struct sigaction inherited;
    if (sigaction(SIGINT, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        set_handler(SIGINT, on_interrupt);
    /* These come back from `write` as errors instead. */
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

bool process_is_interrupted(void *context) {
    (void)context;
    return atomic_load(&interrupted);
}

void process_use_json(void) {
    atomic_store(&uses_json, true);
}

bool process_take_interrupt(void) {
    return atomic_exchange(&interrupted, false);
}
