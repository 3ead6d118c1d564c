#include "base/memory.h"

#include "bachet.h"

#include <stdint.h>
#include <stdlib.h>

_Noreturn void memory_exhausted(void) {
    bachet_out_of_memory();
}

size_t memory_bytes(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2) memory_exhausted();
    return bytes;
}

void *memory_allocate(size_t count, size_t size) {
    const size_t bytes = memory_bytes(count, size);
    void *block = calloc(bytes ? bytes : 1, 1);
    if (!block) memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    const size_t bytes = memory_bytes(count, size);
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized) memory_exhausted();
    return resized;
}
