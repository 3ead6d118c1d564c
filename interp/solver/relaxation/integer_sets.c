#include "solver/relaxation/integer_sets.h"

#include <isl/options.h>
#include <isl/space.h>
#include <isl/val_gmp.h>
#include <limits.h>
#include <math.h>

enum { WORK_PER_ROW = 60, LEAST_OPERATIONS = 32, MOST_OPERATIONS = INT32_MAX };

/* An operation may take far longer than its estimate, so the first round allows for the slowest. */
static const double SLOWEST_SECONDS = 250e-6, SLOWEST_SECONDS_PER_WORK = 25e-9, FIRST_ROUND_SECONDS = 4;
static const double MOST_GROWTH = 8;

/* To within a quarter. isl does not tell its count, but refuses to make a number once that is past the quota.
 */
static Work operations_done(isl_ctx *context, Work most) {
    Work count = LEAST_OPERATIONS;
    for (; count < most; count += count / 4) {
        isl_ctx_set_max_operations(context, (unsigned long)count);
        isl_val *probe = isl_val_zero(context);
        const bool is_below = probe != NULL;
        isl_val_free(probe);
        if (is_below) break;
    }
    return count < most ? count : most;
}

/* In a context of its own, so that no round is affected by those before it. Sets how many operations it did.
 */
static bool run_round(IslComputation *compute, void *argument, Work quota, Work *done) {
    isl_ctx *context = isl_ctx_alloc();
    bool is_sound = context && isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE) == isl_stat_ok;
    *done = 0;
    if (is_sound) {
        isl_ctx_set_max_operations(context, (unsigned long)quota);
        compute(context, argument);
        is_sound = isl_ctx_last_error(context) == isl_error_none;
        *done = operations_done(context, is_sound ? MOST_OPERATIONS : quota);
    }
    isl_ctx_free(context);
    return is_sound;
}

/* isl cannot be interrupted, only given a quota of operations, and the fuel sets that. So as not to pass the
 * deadline, it is first tried with smaller quotas, and the clock is read in between. Only the last round
 * burns fuel, so the result does not depend on how many came before. */
bool integer_sets_run(IslComputation *compute, void *argument, Work per_operation, const Fuel *fuel) {
    const Work before = fuel->meter->burnt;
    const Work affordable = fuel_left(fuel) / per_operation + 1;
    const Work most = affordable < MOST_OPERATIONS ? affordable : MOST_OPERATIONS;
    double safe = fmin(FIRST_ROUND_SECONDS, fuel_seconds_left(fuel)) /
                  (SLOWEST_SECONDS + SLOWEST_SECONDS_PER_WORK * (double)per_operation);
    while (!fuel_is_out(fuel)) {
        const double start = clock_seconds();
        const Work quota = (Work)fmin(fmax(safe, LEAST_OPERATIONS), (double)most);
        Work done = 0;
        const bool is_sound = run_round(compute, argument, quota, &done);
        if (is_sound || done < quota || quota == most) {
            fuel_burn(fuel, per_operation * done);
            return is_sound;
        }
        fuel->meter->burnt = before;
        const double growth = fmin(MOST_GROWTH, fuel_seconds_left(fuel) / (clock_seconds() - start) / 2);
        if (growth <= 1) break;
        safe = (double)quota * growth;
    }
    fuel_burn(fuel, per_operation * most);
    return false;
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
        const Inequality row = polyhedron->rows.items[i];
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

static Satisfiability read_point(Polyhedron *polyhedron, isl_point *point) {
    const isl_bool is_void = isl_point_is_void(point);
    if (is_void != isl_bool_false) return is_void == isl_bool_true ? UNSATISFIABLE : UNSETTLED;
    int next = 0;
    for (size_t i = 0; i < polyhedron->columns.count; i++) {
        Unknown *column = &polyhedron->columns.items[i];
        if (column->eliminated) continue;
        column->value =
            integer_sets_number(polyhedron->arena, isl_point_get_coordinate_val(point, isl_dim_set, next++));
        if (value_is_none(column->value)) return UNSETTLED;
    }
    return SATISFIABLE;
}

typedef struct Sampling {
    Polyhedron *polyhedron;
    Satisfiability result;
} Sampling;

static void sample_point(isl_ctx *context, void *argument) {
    Sampling *sampling = argument;
    isl_point *point = isl_basic_set_sample_point(integer_set_of(context, sampling->polyhedron));
    sampling->result = read_point(sampling->polyhedron, point);
    isl_point_free(point);
}

/* An operation is at most a pivot, which changes every row. The formula is fitted to measurements. */
static Work work_per_operation(const Polyhedron *polyhedron) {
    size_t bits = 0;
    for (size_t i = 0; i < polyhedron->rows.count; i++)
        for (size_t j = 0; j <= polyhedron->columns.count; j++) {
            const size_t entry_bits = number_bits(polyhedron->rows.items[i].entries[j]);
            if (entry_bits > bits) bits = entry_bits;
        }
    return work_of(WORK_PER_ROW * (double)(polyhedron->rows.count + 1) * sqrt((double)bits + 1) *
                   (1 + (double)bits / 256));
}

Satisfiability integer_sets_sample(Polyhedron *polyhedron, const Fuel *fuel) {
    Sampling sampling = {polyhedron, UNSETTLED};
    return integer_sets_run(sample_point, &sampling, work_per_operation(polyhedron), fuel) ? sampling.result
                                                                                           : UNSETTLED;
}
