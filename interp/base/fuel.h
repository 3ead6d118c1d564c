/* How much work a task may do. Work is counted, and shared out by that count, so that no result depends on
 * how busy the machine is. The clock is only the last stop. */
#ifndef BACHET_BASE_FUEL_H
#define BACHET_BASE_FUEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A unit takes a nanosecond or so on one core of a desktop computer. */
typedef uint64_t Work;

#define WORK_OF_MILLISECONDS(count) ((Work)(count)*1000000U)
#define ENDLESS_WORK UINT64_MAX

/* ENDLESS_WORK for an amount too large to count. */
Work work_of(double amount);

/* Whoever asked for the work. Either function may be NULL. */
typedef struct Supervisor {
    /* Called often, from any thread. */
    bool (*is_cancelled)(void *context);
    /* Called often, from the thread that began the work. `total` is 0 when it is not known. */
    void (*show_progress)(void *context, const char *activity, uint64_t done, uint64_t total);
    void *context;
    size_t stack_bytes; /* that there are for the work; 0 for LIMIT_STACK_BYTES */
} Supervisor;

/* The count of one thread's work. */
typedef struct Meter {
    Work burnt;
    Supervisor supervisor;
    uintptr_t stack_end; /* a stack grows downwards */
} Meter;

/* A right to go on until the meter reads `end`. Copies, and parts, burn from the same meter. */
typedef struct Fuel {
    Meter *meter;
    Work end;
    double deadline; /* on the clock of clock_seconds(); 0 for none */
} Fuel;

/* To be called on the thread that will use it, near the top of its stack. */
Meter meter_start(Supervisor supervisor);

static inline Fuel fuel_unlimited(Meter *meter) {
    return (Fuel){meter, ENDLESS_WORK, 0};
}

/* For work that is known to be brief. It lasts to the end of the block. */
#define UNLIMITED_FUEL (&(const Fuel){(Meter[]){meter_start((Supervisor){0})}, ENDLESS_WORK, 0})

/* The same fuel, ending after these seconds or after the work that a quiet machine does well within them. */
Fuel fuel_for_timeout(const Fuel *fuel, double seconds);
/* At most this much of it. */
Fuel fuel_part(const Fuel *fuel, Work most);
/* This fraction of the work that is left. For work that has no natural size. */
Fuel fuel_share(const Fuel *fuel, double fraction);
/* What is left and a little more, in work and in time: enough to put a result into words. */
Fuel fuel_for_wording(const Fuel *fuel);
/* With no end but the clock's. */
Fuel fuel_until_deadline(const Fuel *fuel);

static inline void fuel_burn(const Fuel *fuel, Work work) {
    fuel->meter->burnt += work;
}

/* For a recursion whose depth no other limit keeps small. */
static inline bool meter_has_stack(const Meter *meter) {
    return (uintptr_t)__builtin_frame_address(0) > meter->stack_end;
}

Work fuel_left(const Fuel *fuel);
/* Burnt, or past the deadline, or cancelled. Reads the clock, which takes about 20 ns. */
bool fuel_is_out(const Fuel *fuel);
/* Until the deadline. Only for work that cannot be interrupted. */
double fuel_seconds_left(const Fuel *fuel);
bool fuel_is_cancelled(const Fuel *fuel);
void fuel_report(const Fuel *fuel, const char *activity, uint64_t done, uint64_t total);

double clock_seconds(void);

#endif
