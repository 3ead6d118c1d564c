/* All that the engine asks of threads. It can do without them, as in WebAssembly. */
#ifndef BACHET_CROWD_THREAD_H
#define BACHET_CROWD_THREAD_H

typedef struct Thread Thread;

/* At least 1. */
unsigned thread_cores(void);
/* With room for LIMIT_STACK_BYTES of stack. NULL if none can be had. */
Thread *thread_start(void *(*run)(void *), void *argument);
/* Frees it too. */
void thread_join(Thread *thread);

#endif
