/* A rule as the user would get it: printed, and compiled again from that text. */
#ifndef BACHET_DERIVE_READ_BACK_H
#define BACHET_DERIVE_READ_BACK_H

#include "run/spectator.h"

/* NULL if the text is no rule that the performer could use. */
const Expr *read_back(Arena *arena, const Program *program, const Expr *rule);
/* Whether the rule, read back, is right for the first and the last few of these finished spectators. */
bool survives_printing(const Program *program, const Expr *rule, size_t target, const Spectators *spectators);

#endif
