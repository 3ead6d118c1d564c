#include "base/fuel.h"

#include "base/limits.h"

#include <math.h>
#include <time.h>

/* Less than a quiet machine does in a second, so that the count, and not the clock, usually ends the work. */
static const double WORK_PER_SECOND = 7e8;
static const double SECONDS_FOR_WORDING = 0.3;

double clock_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Meter meter_start(Supervisor supervisor) {
    /* For GMP, and the other calls that come after the last check. */
    enum { RESERVE = 192 * 1024 };
    if (!supervisor.stack_bytes || supervisor.stack_bytes > LIMIT_STACK_BYTES)
        supervisor.stack_bytes = LIMIT_STACK_BYTES;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    const size_t usable = supervisor.stack_bytes > RESERVE ? supervisor.stack_bytes - RESERVE : 0;
    return (Meter){.supervisor = supervisor, .stack_end = here > usable ? here - usable : 0};
}

Work fuel_left(const Fuel *fuel) {
    if (fuel->end == ENDLESS_WORK) return ENDLESS_WORK;
    return fuel->end > fuel->meter->burnt ? fuel->end - fuel->meter->burnt : 0;
}

Fuel fuel_part(const Fuel *fuel, Work most) {
    Fuel part = *fuel;
    if (most < fuel_left(fuel) && most < ENDLESS_WORK - fuel->meter->burnt)
        part.end = fuel->meter->burnt + most;
    return part;
}

Work work_of(double amount) {
    return amount < (double)(ENDLESS_WORK / 2) ? (Work)fmax(amount, 0) : ENDLESS_WORK;
}

Fuel fuel_share(const Fuel *fuel, double fraction) {
    return fuel->end == ENDLESS_WORK ? *fuel : fuel_part(fuel, work_of((double)fuel_left(fuel) * fraction));
}

Fuel fuel_for_timeout(const Fuel *fuel, double seconds) {
    Fuel part = fuel_part(fuel, work_of(seconds * WORK_PER_SECOND));
    const double deadline = clock_seconds() + seconds;
    if (part.deadline <= 0 || deadline < part.deadline) part.deadline = deadline;
    return part;
}

Fuel fuel_for_wording(const Fuel *fuel) {
    Fuel more = *fuel;
    if (more.end != ENDLESS_WORK)
        more.end = fuel->meter->burnt + fuel_left(fuel) + work_of(SECONDS_FOR_WORDING * WORK_PER_SECOND);
    if (more.deadline > 0) more.deadline = fmax(more.deadline, clock_seconds()) + SECONDS_FOR_WORDING;
    return more;
}

Fuel fuel_until_deadline(const Fuel *fuel) {
    return (Fuel){fuel->meter, ENDLESS_WORK, fuel->deadline};
}

double fuel_seconds_left(const Fuel *fuel) {
    return fuel->deadline > 0 ? fuel->deadline - clock_seconds() : HUGE_VAL;
}

bool fuel_is_cancelled(const Fuel *fuel) {
    const Supervisor *supervisor = &fuel->meter->supervisor;
    return supervisor->is_cancelled && supervisor->is_cancelled(supervisor->context);
}

bool fuel_is_out(const Fuel *fuel) {
    return fuel->meter->burnt >= fuel->end || fuel_is_cancelled(fuel) || fuel_seconds_left(fuel) <= 0;
}

void fuel_report(const Fuel *fuel, const char *activity, uint64_t done, uint64_t total) {
    const Supervisor *supervisor = &fuel->meter->supervisor;
    if (supervisor->show_progress) supervisor->show_progress(supervisor->context, activity, done, total);
}
