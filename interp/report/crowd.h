/* What `simulate` found, as text and as JSON. */
#ifndef BACHET_REPORT_CROWD_H
#define BACHET_REPORT_CROWD_H

#include "report/report.h"

typedef struct CrowdRun {
    Arena *arena;
    Fuel preparing; /* --timeout, for all that comes before the crowd */
    Crowd crowd;
    Simulation simulation;
    Verdict *verdict; /* NULL unless it was needed, as it is with no rules or no spectators */
    bool has_rules, seed_is_fresh;
    Tally tally;
} CrowdRun;

json_t *report_crowd_json(const CrowdRun *run, const Fuel *fuel);
void report_crowd_text(Layout *out, const CrowdRun *run, const Fuel *fuel);

#endif
