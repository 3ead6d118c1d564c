/* From what an inquiry has seen and proved to its verdict. Only this module ever says "works". */
#ifndef BACHET_DERIVE_CONCLUSION_H
#define BACHET_DERIVE_CONCLUSION_H

#include "derive/inquiry.h"

/* There are `as` rules, and all are proved. */
bool inquiry_holds_as_written(const Inquiry *inquiry);
/* Some rule is proved to exist for every target. */
bool inquiry_has_a_rule(const Inquiry *inquiry);
/* Nothing is left to prove: the trick works, or has nobody. */
bool inquiry_is_proved(const Inquiry *inquiry);

Verdict inquiry_conclude(const Inquiry *inquiry, const Examples *examples);

#endif
