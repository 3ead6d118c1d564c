/* Two spectators in one condition: the second has a copy of the variables, at higher indices. */
#ifndef BACHET_PROVE_PAIR_H
#define BACHET_PROVE_PAIR_H

#include "prove/claim.h"

typedef struct Portrait {
    Role role;
    const Term *finishes;
    Form known, targets; /* lists: what the performer knows, and must announce */
} Portrait;

/* Of the cases in which somebody may finish, as the first spectator and as the second. */
typedef struct Portraits {
    ARRAY(Portrait) first, second;
} Portraits;

Portraits portraits_of(Arena *arena, Model *model);
/* The condition that both finish, look alike, and differ in a target. NULL if one tells any count of digits.
 */
const Term *portraits_confused(TermGraph *graph, const Portrait *first, const Portrait *second);

#endif
