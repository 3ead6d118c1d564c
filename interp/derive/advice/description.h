/* A short condition that tells those who fail from those who do not. */
#ifndef BACHET_DERIVE_ADVICE_DESCRIPTION_H
#define BACHET_DERIVE_ADVICE_DESCRIPTION_H

#include "decide/sample.h"

typedef struct Description {
    Expr *condition; /* on the choices; NULL if none was found */
    bool of_working; /* it holds for those who do not fail */
} Description;

/* Exact for the members that the sample lists, and only a guess for anyone else. */
Description describe_failures(Arena *arena, const Sample *sample, const Fuel *fuel);

#endif
