/* Numbers that sum up a list: its sum, its length, the number that has it as digits, and the like. */
#ifndef BACHET_RULES_SUMMARIES_H
#define BACHET_RULES_SUMMARIES_H

#include "rules/sample.h"

/* Of every list that the performer knows; no two are alike, and none is constant. */
Columns sample_summaries(Sample *sample);

#endif
