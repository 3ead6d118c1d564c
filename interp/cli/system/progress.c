#include "cli/system/progress.h"

#include "cli/system/style.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

static const double QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_DRAWINGS = 0.1;

typedef struct Line {
    double started, next_drawing;
    bool showing;
    char activity[64];
    uint64_t done, total;
    /* The rate is measured from the first report of the present activity to the last. */
    double first_report, last_report;
    uint64_t first_done;
} Line;

typedef struct Progress {
    pthread_mutex_t lock;
    Line line;
    bool ticking;
    pthread_cond_t ended;
    pthread_t ticker;
} Progress;

static void draw_if_due(Line *line, double now) {
    if (now < line->next_drawing) return;
    line->next_drawing = now + SECONDS_BETWEEN_DRAWINGS;
    line->showing = true;
    Arena arena = {0};
    Buffer text = {.arena = &arena};
    const bool is_news = now - line->last_report < QUIET_SECONDS;
    buffer_format(&text, "%.0f s: %s", now - line->started, is_news ? line->activity : "looking for a proof");
    if (is_news && line->done) {
        buffer_format(&text, ", %s", format_count(&arena, line->done));
        if (line->total) buffer_format(&text, " of %s", format_count(&arena, line->total));
        const double seconds = line->last_report - line->first_report;
        const double rate = seconds > 0.2 ? (double)(line->done - line->first_done) / seconds : 0;
        if (rate >= 1 && rate < 1e18)
            buffer_format(&text, " (%s a second)", format_count(&arena, (uint64_t)rate));
    }
    /* With wrapping off, a narrow terminal cuts the line short and it can still be wiped. */
    (void)fprintf(stderr, "\r\033[?7l%s\033[K\033[?7h", buffer_string(&text));
    arena_free(&arena);
}

static void show(void *context, const char *activity, uint64_t done, uint64_t total) {
    Progress *progress = context;
    Line *line = &progress->line;
    (void)pthread_mutex_lock(&progress->lock);
    line->last_report = clock_seconds();
    if (done < line->done || strncmp(activity, line->activity, sizeof line->activity - 1) != 0) {
        (void)snprintf(line->activity, sizeof line->activity, "%s", activity);
        line->first_report = line->last_report;
        line->first_done = done;
    }
    line->done = done;
    line->total = total;
    draw_if_due(line, line->last_report);
    (void)pthread_mutex_unlock(&progress->lock);
}

static Progress *progress_of(const Fuel *fuel) {
    const Supervisor *supervisor = &fuel->meter->supervisor;
    return supervisor->show_progress == show ? supervisor->context : NULL;
}

void progress_attach(Arena *arena, Fuel *fuel) {
    if (!style_can_redraw(stderr)) return;
    Progress *progress = ARENA_NEW(arena, Progress);
    *progress = (Progress){.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
    fuel->meter->supervisor.show_progress = show;
    fuel->meter->supervisor.context = progress;
    progress_clear(fuel);
}

void progress_clear(const Fuel *fuel) {
    Progress *progress = progress_of(fuel);
    if (!progress) return;
    (void)pthread_mutex_lock(&progress->lock);
    if (progress->line.showing) (void)fputs("\r\033[K", stderr);
    const double now = clock_seconds();
    progress->line = (Line){.started = now, .next_drawing = now + QUIET_SECONDS};
    (void)pthread_mutex_unlock(&progress->lock);
}

static void *tick(void *context) {
    Progress *progress = context;
    (void)pthread_mutex_lock(&progress->lock);
    while (progress->ticking) {
        draw_if_due(&progress->line, clock_seconds());
        struct timespec until;
        (void)clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec++;
        (void)pthread_cond_timedwait(&progress->ended, &progress->lock, &until);
    }
    (void)pthread_mutex_unlock(&progress->lock);
    return NULL;
}

void progress_begin(const Fuel *fuel) {
    Progress *progress = progress_of(fuel);
    if (!progress) return;
    (void)pthread_mutex_lock(&progress->lock);
    progress->ticking = pthread_create(&progress->ticker, NULL, tick, progress) == 0;
    (void)pthread_mutex_unlock(&progress->lock);
}

void progress_end(const Fuel *fuel) {
    Progress *progress = progress_of(fuel);
    if (!progress || !progress->ticking) return;
    (void)pthread_mutex_lock(&progress->lock);
    progress->ticking = false;
    (void)pthread_cond_signal(&progress->ended);
    (void)pthread_mutex_unlock(&progress->lock);
    (void)pthread_join(progress->ticker, NULL);
}
