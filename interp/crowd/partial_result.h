/* A result in the making. Each thread keeps its own, and they add up alike in any order. */
#ifndef BACHET_CROWD_PARTIAL_RESULT_H
#define BACHET_CROWD_PARTIAL_RESULT_H

#include "crowd/crowd.h"
#include "crowd/jobs.h"

typedef enum Trouble { TROUBLE_WRONG, TROUBLE_STUCK, TROUBLE_UNFINISHED, TROUBLE_KINDS } Trouble;

typedef struct PartialResult {
    const Program *program;
    uint64_t right, troubled[TROUBLE_KINDS];
    const Spectator *smallest[TROUBLE_KINDS];
    Arena keeps[TROUBLE_KINDS]; /* one for each of the smallest */
    bool too_large;
    bool has_histogram; /* until it needs too many bins */
    Bins bins;
    Arena arena, scratch;
    char apart[CACHE_LINE_BYTES];
} PartialResult;

PartialResult *partial_results_new(const Program *program, const Simulation *simulation, unsigned jobs);
/* Adds them up and frees them. */
CrowdResult partial_results_finish(Arena *arena, PartialResult *counts, unsigned jobs, CrowdEnd end);

/* Applies the rules and counts the spectator, unless excluded. False if the crowd is to stop: the fuel ran
 * out, or a limit of size was passed, which is an error whatever the others do. */
bool partial_add(PartialResult *count, const Spectator *spectator, const Expr *const *rules,
                 const Fuel *fuel);
/* Keeps a copy if it is the smallest of its kind so far. */
void partial_offer(PartialResult *count, Trouble trouble, const Spectator *spectator);
/* The index of the bin for these targets, made if need be. False if there is no histogram any more. */
bool partial_find_bin(PartialResult *count, Value targets, size_t *bin);

/* For one who finished: 1 if the rules give the targets, 0 if not, or the fault of a limit that they pass. */
Value rules_are_right(Arena *arena, const Program *program, const Spectator *spectator,
                      const Expr *const *rules, const Fuel *fuel);

#endif
