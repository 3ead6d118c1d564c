/* What `simulate` found, as text and as JSON. */
#ifndef BACHET_CLI_REPORT_CROWD_H
#define BACHET_CLI_REPORT_CROWD_H

#include "cli/command.h"

typedef struct CrowdRun {
    Invocation *invocation;
    Arena *arena;
    Fuel preparing; /* --timeout, for all that comes before the crowd */
    Crowd crowd;
    Simulation simulation;
    Verdict *verdict; /* NULL unless it was needed, as it is with no rules or no spectators */
    bool has_rules;
    Tally tally;
} CrowdRun;

void report_crowd_json(const CrowdRun *run, const Fuel *fuel);
void report_crowd_text(const CrowdRun *run, const Fuel *fuel);

#endif
