/* What `run` found, as text and as JSON. */
#ifndef BACHET_REPORT_ONE_RUN_H
#define BACHET_REPORT_ONE_RUN_H

#include "report/report.h"

typedef struct SingleRun {
    Arena *arena;
    const Program *program;
    const Value *fixed; /* by global slot */
    bool all_are_named; /* so that nothing is drawn */
    uint64_t seed;
    bool seed_is_fresh;
    Fuel fuel;
    Verdict *verdict; /* NULL until it is needed */
    const Expr *const *rules;
    const Spectator *spectator;
    Values revealed; /* empty if the spectator stops short, or there is no rule */
} SingleRun;

json_t *report_run_json(const SingleRun *run, const Fuel *fuel);
void report_run_text(Layout *out, const SingleRun *run, const Fuel *fuel);

#endif
