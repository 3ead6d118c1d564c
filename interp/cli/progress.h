/* The line on standard error that shows work which has passed a second. Any thread may call these. */
#ifndef BACHET_CLI_PROGRESS_H
#define BACHET_CLI_PROGRESS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ProgressLine {
    bool is_wanted; /* standard error is a terminal; otherwise the rest is idle */
    _Atomic double next_drawing;
    pthread_mutex_t lock; /* over the rest */
    bool is_showing;
    double started;
    char activity[64];
    uint64_t done, total;
    /* The rate is measured from the first report of the present activity to the last. */
    double first_report, last_report;
    uint64_t first_done;
} ProgressLine;

void progress_start(ProgressLine *line);
void progress_report(ProgressLine *line, const char *activity, uint64_t done, uint64_t total);
/* Draws the line if that is due, so that it keeps going through work that has nothing to report. */
void progress_tick(ProgressLine *line);
/* Wipes the line, and starts the second anew. */
void progress_clear(ProgressLine *line);

#endif
