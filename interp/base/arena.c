#include "base/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, memory that is not handed out is poisoned and allocations keep a gap. The gap
 * is not counted, since some work is measured in bytes and has to be the same in every build. */
#ifdef BACHET_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { GAP = 0 };
#endif

enum { SMALLEST_BLOCK = 16 * 1024, LARGEST_USUAL_BLOCK = 1024 * 1024, ALIGNMENT = alignof(max_align_t) };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
};

static void add_block(Arena *arena, size_t needed) {
    ArenaBlock *block = arena->spare;
    if (block && block->capacity >= needed) {
        arena->spare = NULL;
    } else {
        size_t capacity = arena->bytes < LARGEST_USUAL_BLOCK ? arena->bytes : LARGEST_USUAL_BLOCK;
        if (capacity < SMALLEST_BLOCK) capacity = SMALLEST_BLOCK;
        if (capacity < needed) capacity = needed;
        block = memory_resize(NULL, 1, sizeof(ArenaBlock) + capacity);
        block->capacity = capacity;
        ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    }
    block->previous = arena->block;
    arena->block = block;
    arena->offset = 0;
}

void *arena_reserve(Arena *arena, size_t count, size_t size) {
    const size_t wanted = memory_bytes(count, size);
    const size_t needed = (wanted + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->block || arena->block->capacity - arena->offset < needed) add_block(arena, needed);
    void *start = arena->block->bytes + arena->offset;
    arena->offset += needed;
    arena->bytes += needed - GAP;
    ASAN_UNPOISON_MEMORY_REGION(start, wanted);
    return start;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    return memset(arena_reserve(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_reserve(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_reserve(arena, length + 1, 1);
    if (length) memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->block, arena->offset, arena->bytes};
}

void arena_release(Arena *arena, ArenaMark mark) {
    size_t used = arena->offset;
    while (arena->block != mark.block) {
        free(arena->spare);
        arena->spare = arena->block;
        arena->block = arena->block->previous;
        ASAN_POISON_MEMORY_REGION(arena->spare->bytes, arena->spare->capacity);
        used = arena->block ? arena->block->capacity : 0;
    }
    if (arena->block) ASAN_POISON_MEMORY_REGION(arena->block->bytes + mark.offset, used - mark.offset);
    arena->offset = mark.offset;
    arena->bytes = mark.bytes;
}

void arena_free(Arena *arena) {
    arena_release(arena, (ArenaMark){0});
    free(arena->spare);
    arena->spare = NULL;
}
