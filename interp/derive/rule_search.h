/* Between the finders and the provers. Private to interp/derive. */
#ifndef BACHET_DERIVE_RULE_SEARCH_H
#define BACHET_DERIVE_RULE_SEARCH_H

#include "derive/inquiry.h"

/* Looks for a proved rule for each target that has none yet. True if all now have one. */
bool inquiry_find_rules(Inquiry *inquiry, Effort effort);
/* The last resorts: the author's rule, and one read off the integer sets. */
bool inquiry_borrow_rules(Inquiry *inquiry);

#endif
