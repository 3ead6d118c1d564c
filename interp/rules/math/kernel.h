/* The kernel of a matrix under a modulus, which need not be prime. */
#ifndef BACHET_RULES_MATH_KERNEL_H
#define BACHET_RULES_MATH_KERNEL_H

#include "value/small.h"

/* Every vector whose inner product with each row so far is 0 is a combination of the generators. */
typedef struct ModularKernel {
    size_t width;
    int64_t modulus; /* below 2^20 */
    int64_t **generators;
    size_t count;
} ModularKernel;

/* Of a matrix with no rows yet. */
ModularKernel kernel_new(Arena *arena, size_t width, int64_t modulus);
void kernel_add_row(ModularKernel *kernel, const int64_t *row);
/* The inner product of two vectors of its width, from 0 up to the modulus. Entries are below 2^20 in size. */
int64_t kernel_product(const ModularKernel *kernel, const int64_t *a, const int64_t *b);

#endif
