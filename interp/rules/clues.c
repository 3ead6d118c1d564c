#include "rules/clues.h"

#include "rules/constants.h"
#include "rules/linear.h"
#include "rules/summaries.h"
#include "value/number.h"

#include <stdlib.h>

enum {
    MOST_SECRETS = 12,
    MOST_ANSWERS = 8,
    MOST_TOLD = 32,
    MOST_PLAIN_CORES = 12,
    LARGEST_POWER_OF_TEN = 1000000000
};

static void add_secret(const Sample *sample, Columns *secrets, Expr *expr) {
    Column *secret = secrets->count < MOST_SECRETS ? column_of_expr(sample, expr) : NULL;
    if (!secret || secret->variety == 1) return;
    /* Nobody has to work it out, so none is dearer than another. */
    secret->cost = 0;
    if (secret->residues) ARRAY_PUSH(sample->arena, secrets, secret);
    const size_t length = column_is_list(sample, secret) ? column_common_length(sample, secret) : 0;
    for (size_t place = 1; length <= MOST_SECRETS && place <= length; place++)
        add_secret(sample, secrets, expr_with(sample->arena, expr, OPERATOR_INDEX, (int64_t)place));
}

static bool is_among(Columns columns, const Column *column) {
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i] == column) return true;
    return false;
}

static int by_falling_size(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first < second) - (first > second);
}

/* The factor that clears the fit of fractions, and makes its first secret count upwards. */
static Value clearing_factor(Arena *arena, const Fit *fit) {
    Value factor = number_denominator(arena, fit->constant);
    for (size_t i = 0; i < fit->columns.count; i++)
        factor = number_lcm(arena, factor, number_denominator(arena, fit->weights[i]));
    return number_sign(fit->weights[0]) < 0 ? number_negate(arena, factor) : factor;
}

static bool add_core(const Sample *sample, Clues *clues, const Column *answer, Columns columns) {
    Arena *arena = sample->arena;
    Fit fit;
    if (!linear_fit(sample, answer, columns, &fit) || fit.columns.count == 0) return false;
    const Value factor = clearing_factor(arena, &fit);
    const Value offset = number_negate(arena, number_multiply(arena, fit.constant, factor));
    if (!value_is_tame(offset)) return false;
    Core core = {.offset = offset.small};
    ARRAY_PUSH(arena, &core.addends, (Addend){factor, answer->expr});
    for (size_t i = 0; i < fit.columns.count; i++) {
        const Value weight = number_multiply(arena, fit.weights[i], factor);
        if (!value_is_tame(weight)) return false;
        if (is_among(clues->secrets, fit.columns.items[i]))
            wholes_include(arena, &core.weights, llabs(weight.small));
        else
            ARRAY_PUSH(arena, &core.addends,
                       (Addend){number_negate(arena, weight), fit.columns.items[i]->expr});
    }
    core.column = core.weights.count ? column_of_expr(sample, core_written(arena, &core, 1, 0)) : NULL;
    if (!core.column || !column_is_whole(core.column)) return false;
    qsort(core.weights.items, core.weights.count, sizeof(int64_t), by_falling_size);
    ARRAY_PUSH(arena, &clues->cores, core);
    return true;
}

static void add_cores(Sample *sample, Clues *clues) {
    Arena *arena = sample->arena;
    const Program *program = sample->search->evidence->program;
    for (size_t i = 0; i < program->targets.count; i++)
        add_secret(sample, &clues->secrets, program->targets.items[i]);
    const Columns targets = clues->secrets;
    for (size_t i = 0; i < program->choices.count; i++) {
        const Name *name = &program->names.items[program->choices.items[i]];
        if (name->is_secret && !name->is_answer)
            add_secret(sample, &clues->secrets, program_name_expr(arena, program, program->choices.items[i]));
    }
    Columns told = sample_plain(sample);
    if (told.count > MOST_TOLD) told.count = MOST_ANSWERS;
    for (size_t i = told.count < MOST_ANSWERS ? told.count : MOST_ANSWERS; i-- > 0;) {
        const Columns others = columns_without(arena, told, i);
        if (!add_core(sample, clues, told.items[i], columns_joined(arena, targets, others)))
            add_core(sample, clues, told.items[i], columns_joined(arena, clues->secrets, others));
    }
}

static void add_plain_cores(Sample *sample, Clues *clues) {
    Arena *arena = sample->arena;
    const Columns plain = columns_joined(
        arena, columns_joined(arena, sample->numbers, sample_summaries(sample)), sample->items);
    for (size_t i = 0, added = 0; i < plain.count && added < MOST_PLAIN_CORES; i++) {
        if (!plain.items[i]->wholes || plain.items[i]->variety < 3) continue;
        Core core = {.column = plain.items[i]};
        ARRAY_PUSH(arena, &core.addends, (Addend){value_small(core.column->scale), core.column->expr});
        ARRAY_PUSH(arena, &clues->cores, core);
        added++;
    }
}

static void add_divisors(Sample *sample, Clues *clues) {
    Arena *arena = sample->arena;
    for (size_t i = 0; i < clues->cores.count; i++) {
        const Wholes weights = clues->cores.items[i].weights;
        for (size_t k = 0; k < weights.count; k++) {
            wholes_include(arena, &clues->divisors, weights.items[k]);
            if (k > 0 && weights.items[k - 1] % weights.items[k] == 0)
                wholes_include(arena, &clues->divisors, weights.items[k - 1] / weights.items[k]);
        }
    }
    for (int64_t power = 10; power <= LARGEST_POWER_OF_TEN; power *= 10)
        wholes_include(arena, &clues->divisors, power);
    const Wholes written = search_constants(sample->search)->wholes;
    for (size_t i = 0; i < written.count; i++) wholes_include(arena, &clues->divisors, written.items[i]);
}

const Clues *sample_clues(Sample *sample) {
    if (sample->clues) return sample->clues;
    Clues *clues = ARENA_NEW(sample->arena, Clues);
    if (!sample->in_loop) add_cores(sample, clues);
    add_plain_cores(sample, clues);
    add_divisors(sample, clues);
    sample->clues = clues;
    return clues;
}

Expr *core_written(Arena *arena, const Core *core, int64_t multiple, int64_t constant) {
    LinearForm form =
        linear_scaled(arena, (LinearForm){core->addends, value_small(0)}, value_small(multiple));
    form.constant = value_small(constant);
    return linear_write(arena, form);
}
