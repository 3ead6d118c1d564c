/* A trick on the digits of a four-digit number often works for any number, and is far easier to prove so:
 * there are then no digits to spell out. Every spectator of a script is also one of its widening, which has
 * no upper ends on its wide ranges. Private to interp/derive. */
#ifndef BACHET_DERIVE_WIDENING_H
#define BACHET_DERIVE_WIDENING_H

#include "prove/prove.h"

/* With no model, it proves nothing. */
typedef struct Widening {
    Model *model;
    Spectators larger; /* some who finish, to turn most false claims away at once */
} Widening;

/* `somebody` finishes the script. There is a model only if the widening takes an endless number apart. */
Widening widening_of(Arena *arena, const Program *program, const Spectator *somebody, const Fuel *fuel);

/* Each holds for the script if it holds for the widening; any other result says nothing of the script. */
Proof widening_prove_nobody_stuck(Arena *arena, Widening *widening, const Fuel *fuel);
Proof widening_prove_rule(Arena *arena, Widening *widening, size_t target, const Expr *rule,
                          const Fuel *fuel);

#endif
