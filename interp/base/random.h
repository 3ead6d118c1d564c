/* Seeded random numbers (SplitMix64), the same on every machine. `Random random = {seed}`. */
#ifndef BACHET_BASE_RANDOM_H
#define BACHET_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* From 0 to bound - 1; `bound` is not 0. */
static inline uint64_t random_below(Random *random, uint64_t bound) {
    return random_next(random) % bound;
}

static inline size_t random_index(Random *random, size_t count) {
    return (size_t)random_below(random, count);
}

/* The generator of one of many independent draws, so that threads can share them out in any way. */
static inline Random random_stream(uint64_t seed, uint64_t draw) {
    Random first = {seed};
    Random second = {random_next(&first) ^ draw};
    return (Random){random_next(&second)};
}

#endif
