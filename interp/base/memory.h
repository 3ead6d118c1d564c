/* The one allocator. It never returns NULL, so callers carry no failure paths. */
#ifndef BACHET_BASE_MEMORY_H
#define BACHET_BASE_MEMORY_H

#include <stddef.h>

/* Hands over to the host, which alone knows how to end. */
_Noreturn void memory_exhausted(void);

/* Zeroed. Release with free(). */
void *memory_allocate(size_t count, size_t size);
/* `block` may be NULL. The new part is not zeroed. */
void *memory_resize(void *block, size_t count, size_t size);
/* count * size, where an overflow counts as running out of memory. */
size_t memory_bytes(size_t count, size_t size);

#endif
