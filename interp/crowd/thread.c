#include "crowd/thread.h"

#include "base/limits.h"
#include "base/memory.h"

#include <stdlib.h>

#ifdef BACHET_THREADS

#include <pthread.h>
#include <stdbool.h>
#include <unistd.h>

enum { STACK_BYTES = LIMIT_STACK_BYTES + 1024 * 1024 };

struct Thread {
    pthread_t id;
};

unsigned thread_cores(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (unsigned)cores : 1;
}

Thread *thread_start(void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return NULL;
    Thread *thread = memory_allocate(1, sizeof *thread);
    const bool is_started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                            pthread_create(&thread->id, &attributes, run, argument) == 0;
    (void)pthread_attr_destroy(&attributes);
    if (is_started) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    (void)pthread_join(thread->id, NULL);
    free(thread);
}

#else

unsigned thread_cores(void) {
    return 1;
}

Thread *thread_start(void *(*run)(void *), void *argument) {
    (void)run, (void)argument;
    return NULL;
}

void thread_join(Thread *thread) {
    (void)thread;
}

#endif
