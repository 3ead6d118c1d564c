/* What `run` found, as text and as JSON. */
#ifndef BACHET_CLI_REPORT_ONE_RUN_H
#define BACHET_CLI_REPORT_ONE_RUN_H

#include "cli/command.h"

typedef struct Run {
    Invocation *invocation;
    Arena *arena;
    const Program *program;
    const Value *fixed; /* by global slot */
    bool all_are_named; /* so that nothing is drawn */
    uint64_t seed;
    Fuel fuel;
    Verdict *verdict; /* NULL until it is needed */
    const Expr *const *rules;
    const Spectator *spectator;
    Values revealed; /* empty if the spectator stops short, or there is no rule */
} Run;

void report_run_json(const Run *run, const Fuel *fuel);
void report_run_text(const Run *run, const Fuel *fuel);

#endif
