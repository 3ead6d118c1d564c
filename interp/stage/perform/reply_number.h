/* Numbers as people type them in answer to a question. */
#ifndef BACHET_STAGE_PERFORM_REPLY_NUMBER_H
#define BACHET_STAGE_PERFORM_REPLY_NUMBER_H

#include "base/fuel.h"
#include "value/value.h"

/* "12", "-7/2", "3.5", "3 1/2", "3½", "1,089", "007", "minus twenty-one", in lower case. No value otherwise.
 */
Value reply_number(Arena *arena, const char *text, const Fuel *fuel);

/* Any constant of the language, or no value. */
Value reply_constant(Arena *arena, const char *text, const Fuel *fuel);

#endif
