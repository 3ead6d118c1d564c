#include "base/array.h"

#include <string.h>

void *array_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) return items;
    *capacity = count < 2 ? 4 : 2 * count;
    void *grown = arena_reserve(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

bool strings_contain(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0) return true;
    return false;
}
