#include "prove/picture/integer_sets.h"

#include "base/memory.h"

#include <isl/options.h>
#include <isl/space.h>
#include <isl/val_gmp.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { TICK_NANOSECONDS = 5 * 1000 * 1000, SECOND_NANOSECONDS = 1000 * 1000 * 1000 };

struct IntegerSets {
    isl_ctx *context;
    pthread_t watchman;
    pthread_mutex_t lock; /* over the next two, and the context's abort flag */
    const Fuel *watched;
    bool closing;
    pthread_cond_t closed;
};

/* isl's count of operations does not bound its time; only isl_ctx_abort does. A context is for one thread,
 * but that call only sets a flag, which isl reads before each operation. */
static void *watch(void *argument) {
    IntegerSets *sets = argument;
    pthread_mutex_lock(&sets->lock);
    while (!sets->closing) {
        if (sets->watched && fuel_is_out(sets->watched)) isl_ctx_abort(sets->context);
        struct timespec until;
        (void)clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / SECOND_NANOSECONDS;
        until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % SECOND_NANOSECONDS;
        (void)pthread_cond_timedwait(&sets->closed, &sets->lock, &until);
    }
    pthread_mutex_unlock(&sets->lock);
    return NULL;
}

static void release(IntegerSets *sets) {
    isl_ctx_free(sets->context);
    pthread_cond_destroy(&sets->closed);
    pthread_mutex_destroy(&sets->lock);
    free(sets);
}

IntegerSets *integer_sets_open(void) {
    IntegerSets *sets = memory_allocate(1, sizeof *sets);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&sets->closed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&sets->lock, NULL);
    sets->context = isl_ctx_alloc();
    if (sets->context && isl_options_set_on_error(sets->context, ISL_ON_ERROR_CONTINUE) == isl_stat_ok &&
        pthread_create(&sets->watchman, NULL, watch, sets) == 0)
        return sets;
    release(sets);
    return NULL;
}

void integer_sets_close(IntegerSets *sets) {
    if (!sets) return;
    pthread_mutex_lock(&sets->lock);
    sets->closing = true;
    pthread_cond_signal(&sets->closed);
    pthread_mutex_unlock(&sets->lock);
    pthread_join(sets->watchman, NULL);
    release(sets);
}

isl_ctx *integer_sets_begin(IntegerSets *sets, const Fuel *fuel, unsigned long most_operations) {
    isl_ctx_reset_error(sets->context);
    isl_ctx_reset_operations(sets->context);
    isl_ctx_set_max_operations(sets->context, most_operations);
    pthread_mutex_lock(&sets->lock);
    sets->watched = fuel;
    pthread_mutex_unlock(&sets->lock);
    return sets->context;
}

bool integer_sets_end(IntegerSets *sets) {
    pthread_mutex_lock(&sets->lock);
    sets->watched = NULL;
    const bool aborted = isl_ctx_aborted(sets->context) != 0;
    isl_ctx_resume(sets->context);
    pthread_mutex_unlock(&sets->lock);
    return !aborted && isl_ctx_last_error(sets->context) == isl_error_none;
}

static isl_mat *set_entry(isl_ctx *context, isl_mat *matrix, int row, int column, Value entry) {
    if (entry.kind == VALUE_SMALL && entry.small >= INT_MIN && entry.small <= INT_MAX)
        return isl_mat_set_element_si(matrix, row, column, (int)entry.small);
    mpq_t number;
    mpq_init(number);
    number_to_mpq(number, entry);
    isl_val *whole = isl_val_int_from_gmp(context, mpq_numref(number));
    mpq_clear(number);
    return isl_mat_set_element_val(matrix, row, column, whole);
}

static unsigned columns_left(const Polyhedron *polyhedron) {
    return (unsigned)(polyhedron->columns.count - polyhedron->eliminated.count);
}

static isl_mat *matrix_of(isl_ctx *context, const Polyhedron *polyhedron, bool equations) {
    unsigned count = 0;
    for (size_t i = 0; i < polyhedron->rows.count; i++)
        count += (polyhedron->rows.items[i].signs == ZERO) == equations;
    isl_mat *matrix = isl_mat_alloc(context, count, columns_left(polyhedron) + 1);
    int next_row = 0;
    for (size_t i = 0; i < polyhedron->rows.count; i++) {
        const Row row = polyhedron->rows.items[i];
        if ((row.signs == ZERO) != equations) continue;
        int next_column = 0;
        for (size_t j = 0; j <= polyhedron->columns.count; j++)
            if (j == 0 || !polyhedron->columns.items[j - 1].eliminated)
                matrix = set_entry(context, matrix, next_row, next_column++, row.entries[j]);
        next_row++;
    }
    return matrix;
}

isl_basic_set *integer_set_of(isl_ctx *context, const Polyhedron *polyhedron) {
    isl_space *space = isl_space_set_alloc(context, 0, columns_left(polyhedron));
    isl_mat *equations = matrix_of(context, polyhedron, true);
    isl_mat *inequalities = matrix_of(context, polyhedron, false);
    return isl_basic_set_from_constraint_matrices(space, equations, inequalities, isl_dim_cst, isl_dim_set,
                                                  isl_dim_param, isl_dim_div);
}

Value integer_sets_number(Arena *arena, isl_val *number) {
    mpq_t fraction;
    mpq_init(fraction);
    const bool read = isl_val_is_rat(number) == isl_bool_true &&
                      isl_val_get_num_gmp(number, mpq_numref(fraction)) == 0 &&
                      isl_val_get_den_gmp(number, mpq_denref(fraction)) == 0;
    const Value value = read ? number_from_mpq(arena, fraction) : value_none();
    mpq_clear(fraction);
    isl_val_free(number);
    return value_is_number(value) ? value : value_none();
}

static Finding read_point(Polyhedron *polyhedron, isl_point *point) {
    const isl_bool is_void = isl_point_is_void(point);
    if (is_void != isl_bool_false) return is_void == isl_bool_true ? FINDING_NONE : FINDING_UNKNOWN;
    int next = 0;
    for (size_t i = 0; i < polyhedron->columns.count; i++) {
        Column *column = &polyhedron->columns.items[i];
        if (column->eliminated) continue;
        column->value =
            integer_sets_number(polyhedron->arena, isl_point_get_coordinate_val(point, isl_dim_set, next++));
        if (value_is_none(column->value)) return FINDING_UNKNOWN;
    }
    return FINDING_SOME;
}

Finding integer_sets_sample(IntegerSets *sets, Polyhedron *polyhedron, const Fuel *fuel,
                            unsigned long most_operations) {
    isl_ctx *context = integer_sets_begin(sets, fuel, most_operations);
    isl_point *point = isl_basic_set_sample_point(integer_set_of(context, polyhedron));
    const Finding finding = read_point(polyhedron, point);
    isl_point_free(point);
    return integer_sets_end(sets) ? finding : FINDING_UNKNOWN;
}
