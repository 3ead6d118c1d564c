/* Elimination in the field of field.h. */
#ifndef BACHET_RULES_SPACE_H
#define BACHET_RULES_SPACE_H

#include "rules/field.h"

/* The space spanned by some independent vectors, its members. */
typedef struct Space {
    Arena *arena;
    size_t length, rank, capacity;
    size_t *pivots;    /* by member; at these places the members are still independent */
    Residue **reduced; /* by member: a vector that is 0 at earlier pivots and 1 at its own, then its recipe */
    Residue *spare;
} Space;

Space space_new(Arena *arena, size_t length, size_t capacity);
/* Whether the vector is a combination of the members. If so, `weights` (which may be NULL) gets one for
 * each member. */
bool space_contains(Space *space, const Residue *vector, Residue *weights);
/* Makes a member of the vector that space_contains has just refused. False if there is no room. */
bool space_admit(Space *space);
/* Sets the entries at the pivots so that the inner product of `probe` and every member is 0. */
void space_make_orthogonal(const Space *space, Residue *probe);

#endif
