/* Recipes that read the targets off the digits of one answer. Each is right for every spectator, because it
 * rests on the model's algebra and ranges, and not on the look of a rule. */
#ifndef BACHET_EXPLAIN_RECIPE_PLACE_VALUE_H
#define BACHET_EXPLAIN_RECIPE_PLACE_VALUE_H

#include "explain/subject.h"

/* For all targets at once, from the answer in this slot; NULL if they are not its digits. */
const char *place_value_recipe(Arena *arena, const Subject *subject, size_t answer);

#endif
