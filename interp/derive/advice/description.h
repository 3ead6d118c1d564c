/* A short condition that tells those who fail from those who do not. */
#ifndef BACHET_DERIVE_ADVICE_DESCRIPTION_H
#define BACHET_DERIVE_ADVICE_DESCRIPTION_H

#include "derive/advice/roll_call.h"

typedef struct Description {
    Expr *condition; /* on the choices; NULL if none was found */
    bool of_working; /* it holds for those who do not fail */
} Description;

/* Exact for everyone in the roll call, and only a guess for anyone else. */
Description describe_failures(Arena *arena, const Program *program, const RollCall *roll, const Fuel *fuel);

#endif
