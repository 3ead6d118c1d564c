/* Makes the allocation whose number is in FAIL_ALLOCATION fail, and with FAIL_FROM_THEN_ON all after it. With
 * COUNT_ALLOCATIONS, it says at the end how many there were. With FAIL_THREADS, no thread can be started. The
 * linker's --wrap sends the calls here. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
int real_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                void *context) __asm__("__real_pthread_create");
int failing_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *context) __asm__("__wrap_pthread_create");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");

/* NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): malloc takes no context. */
static atomic_ulong allocations;
static atomic_bool ended; /* gcov allocates after that, and does not check */
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

static bool fails_now(void) {
    const unsigned long number = atomic_fetch_add(&allocations, 1) + 1;
    const char *setting = getenv("FAIL_ALLOCATION");
    if (!setting || atomic_load(&ended)) return false;
    const unsigned long first = strtoul(setting, NULL, 10);
    const bool fails = number == first || (number > first && getenv("FAIL_FROM_THEN_ON"));
    if (fails) errno = ENOMEM;
    return fails;
}

void *failing_malloc(size_t size) {
    return fails_now() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size) {
    return fails_now() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *block, size_t size) {
    return fails_now() ? NULL : real_realloc(block, size);
}

int failing_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *context) {
    return getenv("FAIL_THREADS") ? EAGAIN : real_create(thread, attributes, run, context);
}

__attribute__((destructor)) static void end(void) {
    atomic_store(&ended, true);
    if (getenv("COUNT_ALLOCATIONS")) (void)fprintf(stderr, "%lu\n", atomic_load(&allocations));
}
