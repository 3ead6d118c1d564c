#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

static const double QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_DRAWINGS = 0.1;

static double seconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* printf groups thousands only in some locales. */
static void print_count(const char *before, uint64_t count, const char *after) {
    if (count >= 1000) print_count(before, count / 1000, ",");
    (void)fprintf(stderr, "%s%0*" PRIu64 "%s", count >= 1000 ? "" : before, count >= 1000 ? 3 : 1,
                  count % 1000, after);
}

static void draw(ProgressLine *line, double now) {
    line->next_drawing = now + SECONDS_BETWEEN_DRAWINGS;
    line->is_showing = true;
    const bool is_news = now - line->last_report < QUIET_SECONDS;
    /* With wrapping off, a narrow terminal cuts the line short and it can still be wiped. */
    (void)fprintf(stderr, "\r\033[?7l%.0f s: %s", now - line->started,
                  is_news ? line->activity : "looking for a proof");
    if (is_news && line->done) {
        print_count(", ", line->done, "");
        if (line->total) print_count(" of ", line->total, "");
        const double seconds = line->last_report - line->first_report;
        const double rate = seconds > 0.2 ? (double)(line->done - line->first_done) / seconds : 0;
        if (rate >= 1 && rate < 1e18) print_count(" (", (uint64_t)rate, " a second)");
    }
    (void)fputs("\033[K\033[?7h", stderr);
}

void progress_tick(ProgressLine *line) {
    if (!line->is_wanted || seconds_now() < line->next_drawing) return;
    (void)pthread_mutex_lock(&line->lock);
    const double now = seconds_now();
    if (now >= line->next_drawing) draw(line, now);
    (void)pthread_mutex_unlock(&line->lock);
}

void progress_report(ProgressLine *line, const char *activity, uint64_t done, uint64_t total) {
    (void)pthread_mutex_lock(&line->lock);
    line->last_report = seconds_now();
    if (done < line->done || strncmp(activity, line->activity, sizeof line->activity - 1) != 0) {
        (void)snprintf(line->activity, sizeof line->activity, "%s", activity);
        line->first_report = line->last_report;
        line->first_done = done;
    }
    line->done = done;
    line->total = total;
    (void)pthread_mutex_unlock(&line->lock);
    progress_tick(line);
}

void progress_clear(ProgressLine *line) {
    if (!line->is_wanted) return;
    (void)pthread_mutex_lock(&line->lock);
    if (line->is_showing) (void)fputs("\r\033[K", stderr);
    line->is_showing = false;
    line->activity[0] = '\0';
    line->last_report = 0;
    line->started = seconds_now();
    line->next_drawing = line->started + QUIET_SECONDS;
    (void)pthread_mutex_unlock(&line->lock);
}

void progress_start(ProgressLine *line) {
    *line = (ProgressLine){.is_wanted = terminal_can_redraw(stderr), .lock = PTHREAD_MUTEX_INITIALIZER};
    progress_clear(line);
}
