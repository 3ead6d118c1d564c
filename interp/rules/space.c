#include "rules/space.h"

#include <string.h>

Space space_new(Arena *arena, size_t length, size_t capacity) {
    if (capacity > length) capacity = length;
    return (Space){.arena = arena,
                   .length = length,
                   .capacity = capacity,
                   .pivots = ARENA_ARRAY(arena, size_t, capacity),
                   .reduced = ARENA_ARRAY(arena, Residue *, capacity),
                   .spare = ARENA_ARRAY(arena, Residue, length + capacity + 1)};
}

static size_t first_not_zero(const Residue *vector, size_t length) {
    size_t place = 0;
    while (place < length && vector[place] == 0) place++;
    return place;
}

bool space_contains(Space *space, const Residue *vector, Residue *weights) {
    Residue *rest = space->spare;
    Residue *recipe = rest + space->length;
    memcpy(rest, vector, space->length * sizeof *rest);
    memset(recipe, 0, space->rank * sizeof *rest);
    for (size_t i = 0; i < space->rank; i++)
        field_subtract_multiple(rest, space->reduced[i], rest[space->pivots[i]], space->length + i + 1);
    if (first_not_zero(rest, space->length) < space->length) return false;
    for (size_t i = 0; weights && i < space->rank; i++) weights[i] = field_subtract(0, recipe[i]);
    return true;
}

bool space_admit(Space *space) {
    if (space->rank == space->capacity) return false;
    const size_t size = space->length + space->rank + 1;
    space->spare[size - 1] = 1;
    Residue *member = arena_copy(space->arena, space->spare, size, sizeof *member);
    const size_t pivot = first_not_zero(member, space->length);
    const Residue scale = field_inverse(member[pivot]);
    for (size_t i = 0; i < size; i++) member[i] = field_multiply(member[i], scale);
    space->pivots[space->rank] = pivot;
    space->reduced[space->rank++] = member;
    return true;
}

void space_make_orthogonal(const Space *space, Residue *probe) {
    for (size_t i = space->rank; i-- > 0;) {
        Residue product = 0;
        for (size_t k = 0; k < space->length; k++)
            product = field_add(product, field_multiply(probe[k], space->reduced[i][k]));
        probe[space->pivots[i]] = field_subtract(probe[space->pivots[i]], product);
    }
}
