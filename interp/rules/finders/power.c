/* The goal is a power of a known number, under one of the script's own moduli: `sent^7 mod 33`. */
#include "rules/finders/finders.h"
#include "value/number.h"

enum { LARGEST_MODULUS = 100000, LARGEST_EXPONENT = 2000, MOST_KNOWNS = 4, ROWS_COMPARED = 8 };

static void try_modulus(Problem *problem, const Column *number, int64_t modulus) {
    const Dataset *data = problem->data;
    const size_t count = data->count < ROWS_COMPARED ? data->count : ROWS_COMPARED;
    const int64_t *bases = number->integers + data->count - count;
    const int64_t *goals = problem->goal->integers + data->count - count;
    int64_t powers[ROWS_COMPARED];
    for (size_t i = 0; i < count; i++) powers[i] = small_mod(bases[i], modulus);
    for (int64_t exponent = 2;
         exponent < modulus && exponent <= LARGEST_EXPONENT && problem_wants(problem, 5); exponent++) {
        bool fits = true;
        for (size_t i = 0; i < count; i++) {
            powers[i] = powers[i] * small_mod(bases[i], modulus) % modulus;
            fits = fits && powers[i] == goals[i];
        }
        if (fits)
            problem_offer(problem, expr_with(data->arena,
                                             expr_with(data->arena, number->expr, OPERATOR_POWER, exponent),
                                             OPERATOR_MOD, modulus));
    }
}

void find_power(Problem *problem) {
    const Dataset *data = problem->data;
    const Column *goal = problem->goal;
    if (!column_is_whole(goal) || goal->has_oversized || goal->low < 0) return;
    const Integers moduli = data->search->hints.divisors;
    for (size_t i = 0; i < data->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *number = data->numbers.items[i];
        if (!column_is_whole(number) || number->has_oversized || number->distinct < goal->distinct) continue;
        for (size_t k = 0; k < moduli.count && search_burn(data->search, 20000); k++)
            if (moduli.items[k] > goal->high && moduli.items[k] <= LARGEST_MODULUS)
                try_modulus(problem, number, moduli.items[k]);
    }
}
