/* Numbered tasks, shared among threads and started in order. Where no thread can be started, the caller runs
 * them all. */
#ifndef BACHET_CROWD_JOBS_H
#define BACHET_CROWD_JOBS_H

#include "base/fuel.h"

#include <stdatomic.h>

/* Puts this much between what two threads write, so that they do not contend for a cache line. */
enum { CACHE_LINE_BYTES = 64 };

typedef struct Team Team;

typedef struct Worker {
    unsigned index; /* 0 is the calling thread */
    Meter meter;    /* its own, which reports no progress */
    Fuel fuel;
    Team *team;
} Worker;

/* False if no later task need be started. */
typedef bool TaskFunction(void *context, const Worker *worker, uint64_t task);

typedef struct Tasks {
    TaskFunction *run;
    void *context;
    uint64_t tasks;
    unsigned jobs; /* at least 1 */
    bool is_long;  /* otherwise threads are started only once the work has lasted a while */
    const Fuel *fuel;
    uint64_t done, total; /* spectators, for the report of progress: before this work, and in all or 0 */
} Tasks;

/* The number of cores for 0. */
unsigned jobs_count(unsigned jobs);

/* False if the fuel ran out. Whether it does, and how much is burnt, is the same for any number of jobs;
 * which tasks had run by then is not. Nothing is burnt if a task ends the whole work early, since how many
 * later tasks had begun is chance too. */
bool work_share(const Tasks *work);
/* For a task to call now and then. False if the workers have burnt all the fuel between them. */
bool worker_has_run(const Worker *worker, uint64_t spectators);

#endif
