/* The pieces of wording that the reports share among themselves. */
#ifndef BACHET_CLI_REPORT_PARTS_H
#define BACHET_CLI_REPORT_PARTS_H

#include "derive/advice/advice.h"

/* With its middle left out, if it would swamp a sentence. */
const char *report_shortened(Arena *arena, const char *text);
const char *report_value(Arena *arena, Value value);
/* In decimals, if the script is. */
const char *report_value_in(Arena *arena, const Program *program, Value value);
/* A value of this target: yes or no, if the target is a condition. */
const char *report_target_value(Arena *arena, const Program *program, size_t target, Value value);
/* "algebra and casting out nines". `population` may be 0. */
const char *report_methods(Arena *arena, unsigned methods, uint64_t population);
/* For an ambiguous trick: "x = 1 and x = 2 both answer r = 3". */
const char *report_look_alikes(Arena *arena, const Verdict *verdict);
/* The spectator whom the author's rules get wrong, if a report is to lead with one. */
const Spectator *report_misled(const Verdict *verdict, const Advice *advice, size_t *target);
/* Whether this target is the running number. */
bool report_targets_it(const Program *program, size_t target);

#endif
