#include "rules/math/kernel.h"

ModularKernel kernel_new(Arena *arena, size_t width, int64_t modulus) {
    const ModularKernel kernel = {width, modulus, ARENA_ARRAY(arena, int64_t *, width), width};
    for (size_t i = 0; i < width; i++) {
        kernel.generators[i] = ARENA_ARRAY(arena, int64_t, width);
        kernel.generators[i][i] = 1;
    }
    return kernel;
}

int64_t kernel_product(const ModularKernel *kernel, const int64_t *a, const int64_t *b) {
    int64_t sum = 0;
    for (size_t i = 0; i < kernel->width; i++) sum += a[i] * b[i];
    return small_mod(sum, kernel->modulus);
}

/* Euclid's algorithm on the generators' products with the row leaves all but the last at 0. That one is then
 * multiplied until its product is 0 too, and is dropped if nothing is left of it. */
void kernel_add_row(ModularKernel *kernel, const int64_t *row) {
    if (kernel->count == 0) return;
    int64_t **last = &kernel->generators[kernel->count - 1];
    int64_t divisor = kernel_product(kernel, *last, row);
    for (int64_t **other = kernel->generators; other < last; other++) {
        for (int64_t product = kernel_product(kernel, *other, row); product != 0;) {
            int64_t *reduced = *last;
            for (size_t i = 0; i < kernel->width; i++)
                reduced[i] = small_mod(reduced[i] - divisor / product * (*other)[i], kernel->modulus);
            const int64_t rest = divisor % product;
            *last = *other, divisor = product;
            *other = reduced, product = rest;
        }
    }
    const int64_t factor = kernel->modulus / small_gcd(divisor, kernel->modulus);
    bool is_zero = true;
    for (size_t i = 0; i < kernel->width; i++) {
        (*last)[i] = (*last)[i] * factor % kernel->modulus;
        is_zero = is_zero && (*last)[i] == 0;
    }
    kernel->count -= is_zero;
}
