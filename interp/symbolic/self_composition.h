/* Two runs of a script in one condition. The second has a copy of the variables, at higher indices. */
#ifndef BACHET_SYMBOLIC_SELF_COMPOSITION_H
#define BACHET_SYMBOLIC_SELF_COMPOSITION_H

#include "symbolic/model.h"

/* The variables of one spectator: those of a case, with their indices moved up by `offset`. */
typedef struct SymbolicSpectator {
    const Case *in;
    size_t offset;
    Terms places; /* of its choices; NULL among the fractions */
} SymbolicSpectator;

/* One who has made the first `choice_count` choices of a case. */
SymbolicSpectator symbolic_spectator(Arena *arena, const Case *in, size_t choice_count);

typedef struct SymbolicRun {
    SymbolicSpectator spectator;
    const Term *finishes;
    Form known, targets; /* lists: what the performer knows, and must announce */
} SymbolicRun;

/* Each case in which somebody may finish, as the first run and as the second. */
typedef struct SelfComposition {
    ARRAY(SymbolicRun) first, second;
} SelfComposition;

SelfComposition self_composition_of(Arena *arena, Model *model);
/* The condition that both finish, look alike, and differ in a target. NULL if one tells a list of digits
 * whose length has no bound. */
const Term *runs_are_confused(TermGraph *graph, const SymbolicRun *first, const SymbolicRun *second);

#endif
