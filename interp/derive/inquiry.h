/* One trick under examination: what has been seen and proved so far. Private to interp/derive. */
#ifndef BACHET_DERIVE_INQUIRY_H
#define BACHET_DERIVE_INQUIRY_H

#include "derive/derive.h"
#include "derive/example.h"
#include "derive/survey.h"
#include "derive/widening.h"

/* What is known of one claim. */
typedef struct Claim {
    bool tried, holds;
    unsigned methods;
} Claim;

typedef struct Inquiry {
    Arena *arena;
    const Program *program;
    DeriveOptions options;
    const Fuel *fuel;
    Survey survey;
    bool model_tried, merging_tried;
    Misfit misfit;
    Widening widening;
    Claim nobody_stuck, no_look_alikes, nobody_at_all;
    Claim *as_written; /* for each target, if there are `as` rules */
    Claim *derived;    /* for each target */
    const Expr **rules;
    unsigned methods_tried;
    uint64_t most_run; /* by one run of the crowd */
} Inquiry;

/* Each of these asks the provers at most once, unless the survey already knows. A witness joins the survey.
 */
void inquire_nobody_stuck(Inquiry *inquiry);
void inquire_no_look_alikes(Inquiry *inquiry);
void inquire_somebody(Inquiry *inquiry);
void inquire_rule(Inquiry *inquiry, size_t target, const Expr *rule, Claim *claim);

/* Builds it when first asked. */
bool inquiry_has_model(Inquiry *inquiry);
/* For the provers, with this share of the time that is left, which is kept in `fuel`. */
Crowd inquiry_crowd(Inquiry *inquiry, double share, Fuel *fuel);

/* The first example that is wrong, and the first that could not be run to its end. */
typedef struct Examples {
    const Statement *wrong, *unfinished;
    ExampleRun run; /* of the wrong one */
} Examples;

Examples inquiry_try_examples(Inquiry *inquiry);

#endif
