#include "crowd/jobs.h"

#include "base/limits.h"
#include "base/memory.h"
#include "crowd/thread.h"

#include <stdlib.h>

static const double SECONDS_ALONE = 0.0005;

typedef struct Helper {
    Worker worker;
    Thread *thread;
} Helper;

struct Team {
    const Tasks *work;
    _Atomic uint64_t next, done;
    Work allowance;
    _Atomic Work burnt;
    Work counted[LIMIT_JOBS]; /* of each worker's meter, the part that is in `burnt` */
    atomic_bool stopped;
    Helper *helpers;
    unsigned helper_count;
};

unsigned jobs_count(unsigned jobs) {
    const unsigned wanted = jobs ? jobs : thread_cores();
    return wanted < LIMIT_JOBS ? wanted : LIMIT_JOBS;
}

static void worker_start(Worker *worker, Meter meter) {
    const Team *team = worker->team;
    worker->meter = meter;
    worker->meter.burnt = 0;
    worker->meter.supervisor.show_progress = NULL;
    worker->fuel = (Fuel){&worker->meter, team->allowance, team->work->fuel->deadline};
}

static bool has_fuel_left(const Worker *worker) {
    Team *team = worker->team;
    const Work more = worker->meter.burnt - team->counted[worker->index];
    team->counted[worker->index] += more;
    return atomic_fetch_add(&team->burnt, more) + more < team->allowance;
}

/* A task that is taken is always run, so those that were run have no gaps. */
static bool run_next(const Worker *worker) {
    Team *team = worker->team;
    if (!has_fuel_left(worker) || atomic_load(&team->stopped) || fuel_is_out(&worker->fuel)) return false;
    const uint64_t task = atomic_fetch_add(&team->next, 1);
    if (task >= team->work->tasks) return false;
    if (!team->work->run(team->work->context, worker, task)) atomic_store(&team->stopped, true);
    return true;
}

static void *help(void *argument) {
    Worker *worker = argument;
    worker_start(worker, meter_start(worker->team->work->fuel->meter->supervisor));
    while (run_next(worker)) continue;
    return NULL;
}

/* A thread that cannot be had leaves its share to the others. */
static void start_helpers(Team *team) {
    team->helpers = memory_allocate(team->work->jobs, sizeof *team->helpers);
    for (unsigned index = 1; index < team->work->jobs && index < team->work->tasks; index++) {
        Helper *helper = &team->helpers[team->helper_count];
        helper->worker = (Worker){.index = index, .team = team};
        helper->thread = thread_start(help, &helper->worker);
        if (!helper->thread) break;
        team->helper_count++;
    }
}

bool work_share(const Tasks *work) {
    Team team = {.work = work, .allowance = fuel_left(work->fuel)};
    Worker first = {.team = &team};
    worker_start(&first, *work->fuel->meter);
    const double alone_until = work->is_long ? 0 : clock_seconds() + SECONDS_ALONE;
    do {
        if (work->jobs > 1 && !team.helpers && clock_seconds() >= alone_until) start_helpers(&team);
    } while (run_next(&first));
    for (unsigned i = 0; team.helpers && i < team.helper_count; i++) thread_join(team.helpers[i].thread);
    free(team.helpers);
    const Work burnt = atomic_load(&team.burnt);
    if (burnt >= team.allowance) {
        fuel_burn(work->fuel, team.allowance);
        return false;
    }
    if (atomic_load(&team.stopped)) return true;
    fuel_burn(work->fuel, burnt);
    return atomic_load(&team.next) >= work->tasks;
}

bool worker_has_run(const Worker *worker, uint64_t spectators) {
    const Tasks *work = worker->team->work;
    if (work->fuel->meter->supervisor.show_progress) {
        const uint64_t done = atomic_fetch_add(&worker->team->done, spectators) + spectators;
        if (worker->index == 0) fuel_report(work->fuel, "running spectators", work->done + done, work->total);
    }
    return has_fuel_left(worker);
}
