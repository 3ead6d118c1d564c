#include "base/fuel.h"

#include <math.h>
#include <time.h>

static const double SECONDS_FOR_WORDING = 0.4;

double clock_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Meter meter_start(Supervisor supervisor) {
    return (Meter){.supervisor = supervisor, .stack_start = (uintptr_t)__builtin_frame_address(0)};
}

static double seconds_left(const Fuel *fuel) {
    return fuel->deadline > 0 ? fmax(0, fuel->deadline - clock_seconds()) : HUGE_VAL;
}

Fuel fuel_for_timeout(const Fuel *fuel, double seconds) {
    Fuel part = *fuel;
    const double deadline = clock_seconds() + seconds;
    if (part.deadline <= 0 || deadline < part.deadline) part.deadline = deadline;
    return part;
}

Fuel fuel_part(const Fuel *fuel, Work most) {
    return fuel_for_timeout(fuel, (double)most / 1e9);
}

Fuel fuel_share(const Fuel *fuel, double fraction) {
    return fuel_for_timeout(fuel, seconds_left(fuel) * fraction);
}

Fuel fuel_for_wording(const Fuel *fuel) {
    const Fuel unlimited = fuel_unlimited(fuel->meter);
    return fuel_for_timeout(&unlimited, seconds_left(fuel) + SECONDS_FOR_WORDING);
}

Work fuel_left(const Fuel *fuel) {
    return seconds_left(fuel) < 1e9 ? (Work)(seconds_left(fuel) * 1e9) : ENDLESS_WORK;
}

bool fuel_is_cancelled(const Fuel *fuel) {
    const Supervisor *supervisor = &fuel->meter->supervisor;
    return supervisor->is_cancelled && supervisor->is_cancelled(supervisor->context);
}

bool fuel_is_out(const Fuel *fuel) {
    return fuel_is_cancelled(fuel) || seconds_left(fuel) <= 0;
}

void fuel_report(const Fuel *fuel, const char *activity, uint64_t done, uint64_t total) {
    const Supervisor *supervisor = &fuel->meter->supervisor;
    if (supervisor->show_progress) supervisor->show_progress(supervisor->context, activity, done, total);
}
