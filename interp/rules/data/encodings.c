#include "rules/data/encodings.h"

#include "value/number.h"

#include <stdlib.h>

enum {
    MOST_SECRETS = 12,
    MOST_ANSWERS = 8,
    MOST_TOLD = 32,
    MOST_PLAIN_NUMBERS = 12,
    LARGEST_POWER_OF_TEN = 1000000000
};

static void add_secret(const Dataset *data, Columns *secrets, Expr *expr) {
    Column *secret = secrets->count < MOST_SECRETS ? column_of_expr(data, expr) : NULL;
    if (!secret || secret->distinct == 1) return;
    /* A secret never stands in a rule, so a fit has no reason to prefer one to another. */
    secret->cost = 0;
    if (secret->residues) ARRAY_PUSH(data->arena, secrets, secret);
    const size_t length = column_is_list(data, secret) ? column_common_length(data, secret) : 0;
    for (size_t place = 1; length <= MOST_SECRETS && place <= length; place++)
        add_secret(data, secrets, expr_with(data->arena, expr, OPERATOR_INDEX, (int64_t)place));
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

static bool add_encoding(const Dataset *data, Encodings *encodings, const Column *answer, Columns columns) {
    Arena *arena = data->arena;
    LinearFit fit;
    if (!linear_fit(data, answer, columns, &fit) || fit.columns.count == 0) return false;
    /* The factor clears the fit of fractions, and makes its first secret count upwards. */
    const Value factor = number_multiply(arena, linear_denominator(arena, fit_form(arena, fit)),
                                         value_small(number_sign(fit.weights[0])));
    const Value offset = number_negate(arena, number_multiply(arena, fit.constant, factor));
    if (!value_fits_word(offset)) return false;
    Encoding encoding = {.offset = offset.small};
    ARRAY_PUSH(arena, &encoding.addends, (Addend){factor, answer->expr});
    for (size_t i = 0; i < fit.columns.count; i++) {
        const Value weight = number_multiply(arena, fit.weights[i], factor);
        if (!value_fits_word(weight)) return false;
        if (is_among(encodings->secrets, fit.columns.items[i]))
            integers_include(arena, &encoding.weights, llabs(weight.small));
        else
            ARRAY_PUSH(arena, &encoding.addends,
                       (Addend){number_negate(arena, weight), fit.columns.items[i]->expr});
    }
    encoding.column =
        encoding.weights.count ? column_of_expr(data, encoding_written(arena, &encoding, 1, 0)) : NULL;
    if (!encoding.column || !column_is_whole(encoding.column)) return false;
    qsort(encoding.weights.items, encoding.weights.count, sizeof(int64_t), by_falling_size);
    ARRAY_PUSH(arena, &encodings->items, encoding);
    return true;
}

static void add_encodings(Dataset *data, Encodings *encodings) {
    Arena *arena = data->arena;
    const Hints *hints = &data->search->hints;
    for (size_t i = 0; i < data->search->program->targets.count; i++)
        add_secret(data, &encodings->secrets, data->search->program->targets.items[i]);
    const Columns targets = encodings->secrets;
    for (size_t i = 0; i < hints->secrets.count; i++)
        add_secret(data, &encodings->secrets,
                   program_name_expr(arena, data->search->program, hints->secrets.items[i]));
    Columns told = dataset_plain(data);
    if (told.count > MOST_TOLD) told.count = MOST_ANSWERS;
    for (size_t i = told.count < MOST_ANSWERS ? told.count : MOST_ANSWERS; i-- > 0;) {
        const Columns others = columns_without(arena, told, i);
        if (!add_encoding(data, encodings, told.items[i], columns_joined(arena, targets, others)))
            add_encoding(data, encodings, told.items[i], columns_joined(arena, encodings->secrets, others));
    }
}

static void add_plain_numbers(Dataset *data, Encodings *encodings) {
    Arena *arena = data->arena;
    const Columns plain =
        columns_joined(arena, columns_joined(arena, data->numbers, dataset_aggregates(data)), data->items);
    for (size_t i = 0, added = 0; i < plain.count && added < MOST_PLAIN_NUMBERS; i++) {
        if (!plain.items[i]->integers || plain.items[i]->distinct < 3) continue;
        Encoding encoding = {.column = plain.items[i]};
        ARRAY_PUSH(arena, &encoding.addends,
                   (Addend){value_small(encoding.column->scale), encoding.column->expr});
        ARRAY_PUSH(arena, &encodings->items, encoding);
        added++;
    }
}

static void add_divisors(Dataset *data, Encodings *encodings) {
    Arena *arena = data->arena;
    for (size_t i = 0; i < encodings->items.count; i++) {
        const Integers weights = encodings->items.items[i].weights;
        for (size_t k = 0; k < weights.count; k++) {
            integers_include(arena, &encodings->divisors, weights.items[k]);
            if (k > 0 && weights.items[k - 1] % weights.items[k] == 0)
                integers_include(arena, &encodings->divisors, weights.items[k - 1] / weights.items[k]);
        }
    }
    for (int64_t power = 10; power <= LARGEST_POWER_OF_TEN; power *= 10)
        integers_include(arena, &encodings->divisors, power);
    const Integers written = data->search->hints.numbers;
    for (size_t i = 0; i < written.count; i++)
        integers_include(arena, &encodings->divisors, written.items[i]);
}

const Encodings *dataset_encodings(Dataset *data) {
    if (data->encodings) return data->encodings;
    Encodings *encodings = ARENA_NEW(data->arena, Encodings);
    if (!data->in_loop) add_encodings(data, encodings);
    add_plain_numbers(data, encodings);
    add_divisors(data, encodings);
    data->encodings = encodings;
    return encodings;
}

Expr *encoding_written(Arena *arena, const Encoding *encoding, int64_t multiple, int64_t constant) {
    LinearForm form =
        linear_scaled(arena, (LinearForm){encoding->addends, value_small(0)}, value_small(multiple));
    form.constant = value_small(constant);
    return linear_write(arena, form);
}
