/* Growable arrays in an arena. `typedef ARRAY(int) Ints; Ints ints = {0}; ARRAY_PUSH(arena, &ints, 7);` */
#ifndef BACHET_BASE_ARRAY_H
#define BACHET_BASE_ARRAY_H

#include "base/arena.h"

#include <stdbool.h>

#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* `array` is evaluated several times, and the item must not itself push to it. */
#define ARRAY_PUSH(arena, array, ...)                                                                        \
    do {                                                                                                     \
        (array)->items = array_make_room((arena), (void *)(array)->items, (array)->count,                    \
                                         &(array)->capacity, sizeof(*(array)->items));                       \
        (array)->items[(array)->count] = (__VA_ARGS__);                                                      \
        (array)->count++;                                                                                    \
    } while (0)

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

typedef ARRAY(size_t) Indices;
typedef ARRAY(const char *) Strings;

bool strings_contain(const Strings *strings, const char *string);

/* The items, moved if need be so that one more fits. */
void *array_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

#endif
