/* Holding a rule against one spectator. */
#ifndef BACHET_RUN_FIT_H
#define BACHET_RUN_FIT_H

#include "run/spectator.h"

typedef enum Fit { FIT_RIGHT, FIT_WRONG, FIT_UNKNOWN } Fit;

/* Whether the rule gives this spectator's target; unknown if it runs into a limit. */
Fit rule_fit(const Program *program, const Expr *rule, size_t target, const Spectator *spectator,
             const Budget *budget);

#endif
