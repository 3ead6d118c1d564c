/* The kernel under a modulus, against trying every vector. */
#include "base/random.h"
#include "rules/math/kernel.h"
#include "support/support.h"

enum { WIDTH = 3, MOST_ROWS = 3, LARGEST_MODULUS = 12, TRIES = 20 };

static size_t read_digits(int64_t number, int64_t modulus, int64_t *vector) {
    for (size_t i = 0; i < WIDTH; i++, number /= modulus) vector[i] = number % modulus;
    return (size_t)number;
}

/* By the number that has the vector as its digits. */
static const bool *combinations_of(Arena *arena, const ModularKernel *kernel) {
    const int64_t modulus = kernel->modulus;
    bool *reached = ARENA_ARRAY(arena, bool, (size_t)(modulus * modulus * modulus));
    int64_t weights[WIDTH];
    for (int64_t number = 0; read_digits(number, modulus, weights) == 0; number++) {
        int64_t combination = 0;
        for (size_t k = WIDTH; k-- > 0;) {
            int64_t entry = 0;
            for (size_t i = 0; i < kernel->count && i < WIDTH; i++)
                entry += weights[i] * kernel->generators[i][k];
            combination = combination * modulus + entry % modulus;
        }
        reached[combination] = true;
    }
    return reached;
}

static void check_random_matrix(Arena *arena, Random *random, int64_t modulus) {
    ModularKernel kernel = kernel_new(arena, WIDTH, modulus);
    int64_t rows[MOST_ROWS][WIDTH];
    const size_t count = 1 + (size_t)random_below(random, MOST_ROWS);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < WIDTH; k++) rows[i][k] = (int64_t)random_below(random, (uint64_t)modulus);
        kernel_add_row(&kernel, rows[i]);
    }
    const bool *reached = combinations_of(arena, &kernel);
    int64_t vector[WIDTH];
    for (int64_t number = 0; read_digits(number, modulus, vector) == 0; number++) {
        size_t passed = 0;
        while (passed < count && kernel_product(&kernel, rows[passed], vector) == 0) passed++;
        assert_int_equal(reached[number], passed == count);
    }
}

static void the_generators_span_just_the_kernel(void **state) {
    Random random = {1};
    for (int64_t modulus = 2; modulus <= LARGEST_MODULUS; modulus++)
        for (size_t i = 0; i < TRIES; i++) check_random_matrix(*state, &random, modulus);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(the_generators_span_just_the_kernel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
