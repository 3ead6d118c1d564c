/* Who fails and who does not, among everyone or, where that is too many, among some. The survey cannot
 * tell: it keeps only one of those who look alike. */
#ifndef BACHET_DERIVE_ADVICE_ROLL_CALL_H
#define BACHET_DERIVE_ADVICE_ROLL_CALL_H

#include "run/spectator.h"

/* A spectator fails by being stuck or by an `as` rule or, in a script without one, by looking like
 * somebody with another target. */
typedef struct Counted {
    const Value *names;
    bool fails;
} Counted;

typedef struct RollCall {
    ARRAY(Counted) counted;
    uint64_t failing;
    bool complete;
    const Spectator *misled; /* the smallest whom an `as` rule gets wrong */
    size_t misled_target;
} RollCall;

/* `witnesses` (two, either may be NULL) are counted too, if not everyone is. */
RollCall roll_call_take(Arena *arena, const Program *program, const Spectator *const *witnesses, bool endless,
                        const Fuel *fuel);

#endif
