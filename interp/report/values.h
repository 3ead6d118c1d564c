/* Values as a report shows them. */
#ifndef BACHET_REPORT_VALUES_H
#define BACHET_REPORT_VALUES_H

#include "resolve/program.h"

/* "the only spectator", "both spectators", "all 3 spectators" */
const char *report_everyone(Arena *arena, uint64_t population);
/* With its middle left out, if it would swamp a sentence. */
const char *report_shortened(Arena *arena, const char *text);
const char *report_value(Arena *arena, Value value);
/* In decimals, if the script is. */
const char *report_value_in(Arena *arena, const Program *program, Value value);
/* A value of this target: yes or no, if the target is a condition. */
const char *report_target_value(Arena *arena, const Program *program, size_t target, Value value);

#endif
