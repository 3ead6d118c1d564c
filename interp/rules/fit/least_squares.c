#include "rules/fit/fit.h"

static double inner_product(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static double *centred(Arena *arena, const Column *column, const Indices *rows) {
    double *vector = arena_reserve(arena, rows->count, sizeof *vector);
    double mean = 0;
    for (size_t i = 0; i < rows->count; i++)
        mean += (double)column->integers[rows->items[i]] / (double)rows->count;
    for (size_t i = 0; i < rows->count; i++) vector[i] = (double)column->integers[rows->items[i]] - mean;
    return vector;
}

/* By Gram-Schmidt, since the normal equations would lose a yes or no beside a number of twelve digits. */
double *least_squares(const Dataset *data, const Column *goal, Columns columns, const Indices *rows) {
    const size_t count = columns.count;
    double *slopes = ARENA_ARRAY(data->arena, double, count);
    Arena *scratch = data->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    double **vectors = ARENA_ARRAY(scratch, double *, count + 1);
    double *shares = ARENA_ARRAY(scratch, double, count *(count + 1));
    for (size_t k = 0; k <= count; k++)
        vectors[k] = centred(scratch, k < count ? columns.items[k] : goal, rows);
    for (size_t k = 0; k < count; k++) {
        /* Whole numbers that are independent at all are so by far more than this. */
        const double length = inner_product(vectors[k], vectors[k], rows->count);
        for (size_t later = k + 1; later <= count && length > 1e-2; later++) {
            const double share = inner_product(vectors[k], vectors[later], rows->count) / length;
            shares[k * (count + 1) + later] = share;
            for (size_t i = 0; i < rows->count; i++) vectors[later][i] -= share * vectors[k][i];
        }
    }
    for (size_t k = count; k-- > 0;) {
        slopes[k] = shares[k * (count + 1) + count];
        for (size_t later = k + 1; later < count; later++)
            slopes[k] -= shares[k * (count + 1) + later] * slopes[later];
    }
    arena_release(scratch, mark);
    search_burn(data->search, (Work)rows->count * (count + 2) * (count + 2));
    return slopes;
}
