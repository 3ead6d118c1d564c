/* The goal is a power of a known number, under one of the script's own moduli: `sent^7 mod 33`. */
#include "rules/constants.h"
#include "rules/finder.h"
#include "value/number.h"

enum { LARGEST_MODULUS = 100000, LARGEST_EXPONENT = 2000, MOST_KNOWNS = 4, ROWS_COMPARED = 8 };

static void try_modulus(Task *task, const Column *number, int64_t modulus) {
    const Sample *sample = task->sample;
    const size_t count = sample->count < ROWS_COMPARED ? sample->count : ROWS_COMPARED;
    const int64_t *bases = number->wholes + sample->count - count;
    const int64_t *goals = task->goal->wholes + sample->count - count;
    int64_t powers[ROWS_COMPARED];
    for (size_t i = 0; i < count; i++) powers[i] = small_mod(bases[i], modulus);
    for (int64_t exponent = 2; exponent < modulus && exponent <= LARGEST_EXPONENT && task_wants(task, 5);
         exponent++) {
        bool fits = true;
        for (size_t i = 0; i < count; i++) {
            powers[i] = powers[i] * small_mod(bases[i], modulus) % modulus;
            fits = fits && powers[i] == goals[i];
        }
        if (fits)
            task_offer(task, expr_with(sample->arena,
                                       expr_with(sample->arena, number->expr, OPERATOR_POWER, exponent),
                                       OPERATOR_MOD, modulus));
    }
}

void find_power(Task *task) {
    const Sample *sample = task->sample;
    const Column *goal = task->goal;
    if (!column_is_whole(goal) || goal->has_wild || goal->low < 0) return;
    const Wholes moduli = search_constants(sample->search)->divisors;
    for (size_t i = 0; i < sample->numbers.count && i < MOST_KNOWNS; i++) {
        const Column *number = sample->numbers.items[i];
        if (!column_is_whole(number) || number->has_wild || number->variety < goal->variety) continue;
        for (size_t k = 0; k < moduli.count && search_spend(sample->search, 20000); k++)
            if (moduli.items[k] > goal->high && moduli.items[k] <= LARGEST_MODULUS)
                try_modulus(task, number, moduli.items[k]);
    }
}
