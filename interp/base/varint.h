/* Numbers in groups of seven bits, so that small ones take one byte. */
#ifndef BACHET_BASE_VARINT_H
#define BACHET_BASE_VARINT_H

#include <stddef.h>
#include <stdint.h>

enum { VARINT_MOST_BYTES = 10 };

/* Returns how many bytes it took. */
static inline size_t varint_write(uint8_t *bytes, uint64_t number) {
    size_t length = 0;
    for (; number >= 0x80; number >>= 7) bytes[length++] = (uint8_t)(number | 0x80);
    bytes[length++] = (uint8_t)number;
    return length;
}

/* Moves `*at` past it. */
static inline uint64_t varint_read(const uint8_t **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
}

#endif
