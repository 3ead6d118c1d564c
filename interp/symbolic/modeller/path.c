/* The work that the modeller may do, and its way through the splits. */
#include "symbolic/modeller/modeller.h"

enum {
    WORK_PER_STEP = 100,
    MOST_NEW_TERMS = 300000,
    MOST_PATHS = 2048,
    MOST_TURNS = 128,
    WORK_BETWEEN_CLOCK_READINGS = 1024
};

static const char too_many_cases[] = "it falls into too many separate cases";

bool modeller_give_up(Modeller *m, const char *cause) {
    if (!m->toil->misfit.cause) m->toil->misfit = (Misfit){m->statement, cause};
    return false;
}

bool modeller_spend(Modeller *m, size_t work) {
    Toil *toil = m->toil;
    const bool read_clock = toil->work % WORK_BETWEEN_CLOCK_READINGS + work >= WORK_BETWEEN_CLOCK_READINGS;
    toil->work += work;
    fuel_burn(toil->fuel, WORK_PER_STEP * (Work)work);
    if (toil->work > toil->most_work || m->graph->terms.count - toil->first_term > MOST_NEW_TERMS)
        return modeller_give_up(m, "its algebra grows too large");
    if (read_clock && fuel_is_out(toil->fuel)) return modeller_give_up(m, "time ran out");
    return !toil->misfit.cause;
}

size_t path_take_turn(Modeller *m, size_t count) {
    Path *path = m->path;
    if (path->frozen || path->at >= MOST_TURNS) modeller_give_up(m, too_many_cases);
    if (path->at == path->turns.count) ARRAY_PUSH(m->arena, &path->turns, (Turn){0, count});
    return path->turns.items[path->at++].taken;
}

bool path_advance(Modeller *m) {
    Path *path = m->path;
    path->at = 0;
    while (path->turns.count && !m->toil->misfit.cause) {
        Turn *last = &path->turns.items[path->turns.count - 1];
        if (++last->taken < last->count)
            return ++path->finished < MOST_PATHS || modeller_give_up(m, too_many_cases);
        path->turns.count--;
    }
    return false;
}
