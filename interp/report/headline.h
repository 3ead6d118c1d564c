/* The pieces of a headline that the lines under it need too. */
#ifndef BACHET_REPORT_HEADLINE_H
#define BACHET_REPORT_HEADLINE_H

#include "derive/advice/advice.h"

/* "algebra and casting out nines". `population` may be 0. */
const char *report_methods(Arena *arena, unsigned methods, uint64_t population);
/* For an ambiguous trick: "x = 1 and x = 2 both answer r = 3". */
const char *report_look_alikes(Arena *arena, const Verdict *verdict);
/* The spectator whom the author's rules get wrong, if a report is to lead with one. */
const Spectator *report_misled(const Verdict *verdict, const Advice *advice, size_t *target);

#endif
