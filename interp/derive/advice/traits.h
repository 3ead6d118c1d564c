/* What a person might notice about a spectator's choices: x, x mod 9, a + b, the last digit. */
#ifndef BACHET_DERIVE_ADVICE_TRAITS_H
#define BACHET_DERIVE_ADVICE_TRAITS_H

#include "resolve/program.h"

/* The choices themselves come first, in the order of Program.choices. */
Exprs traits_of_choices(Arena *arena, const Program *program);

#endif
