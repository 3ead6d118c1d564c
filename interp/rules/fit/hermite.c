/* The fit under a modulus. Each row is a vector (1, columns, goal). A whole combination of rows that cancels
 * the columns leaves a multiple of the modulus in the goal's place. The least such multiple is the last entry
 * of the rows' Hermite normal form. */
#include "rules/fit/fit.h"

#include "value/number.h"
#include "value/small.h"

enum { SPARE_ROWS = 3, QUIET_ROWS = 60, LARGEST_MODULUS_BITS = 61, WORK_FOR_AN_ENTRY = 5 };

typedef struct Lattice {
    Arena *arena;
    size_t width;
    Value **basis; /* by the place of the first entry that is not 0, which is positive; or NULL */
} Lattice;

static void subtract_rows(const Lattice *lattice, Value *into, const Value *from, size_t lead) {
    const Value times = number_div(lattice->arena, into[lead], from[lead]);
    for (size_t k = lead; k < lattice->width && !value_is(times, 0); k++)
        if (!value_is(from[k], 0))
            into[k] =
                number_subtract(lattice->arena, into[k], number_multiply(lattice->arena, times, from[k]));
}

/* Keeps the entries small. */
static void reduce(const Lattice *lattice) {
    for (size_t row = lattice->width; row-- > 0;)
        for (size_t lead = row + 1; lattice->basis[row] && lead < lattice->width; lead++)
            if (lattice->basis[lead]) subtract_rows(lattice, lattice->basis[row], lattice->basis[lead], lead);
}

/* Whether the lattice grew. */
static bool insert(Lattice *lattice, Value *row) {
    bool grew = false;
    for (size_t lead = 0; lead < lattice->width && row; lead++) {
        if (lattice->basis[lead]) subtract_rows(lattice, row, lattice->basis[lead], lead);
        while (row && value_is_number(row[lead]) && !value_is(row[lead], 0)) {
            if (number_sign(row[lead]) < 0)
                for (size_t k = lead; k < lattice->width; k++) row[k] = number_negate(lattice->arena, row[k]);
            Value *displaced = lattice->basis[lead];
            lattice->basis[lead] = row;
            row = displaced;
            grew = true;
            if (row) subtract_rows(lattice, row, lattice->basis[lead], lead);
        }
    }
    if (grew) reduce(lattice);
    return grew;
}

/* The weight that makes pivot * weight leave the same remainder as `rest`. */
static Value weight_for(Arena *arena, Value pivot, Value rest, int64_t modulus) {
    const Value whole_modulus = value_small(modulus);
    rest = number_mod(arena, rest, whole_modulus);
    const Value common = number_gcd(arena, pivot, whole_modulus);
    const Value share = number_divide(arena, rest, common);
    if (!number_is_whole(share)) return number_divide(arena, rest, pivot);
    const int64_t inverse = small_inverse(number_mod(arena, pivot, whole_modulus).small, modulus);
    return number_mod(arena, number_multiply(arena, share, value_small(inverse)),
                      value_small(modulus / common.small));
}

static bool read_weights(const Dataset *data, const Lattice *lattice, Columns columns, LinearFit *fit) {
    Arena *arena = data->arena;
    Value *weights = ARENA_ARRAY(arena, Value, columns.count + 1);
    for (size_t lead = columns.count + 1; lead-- > 0;) {
        const Value *row = lattice->basis[lead];
        weights[lead] = value_small(0);
        if (!row) continue;
        Value rest = row[columns.count + 1];
        for (size_t k = lead + 1; k <= columns.count; k++)
            rest = number_subtract(arena, rest, number_multiply(arena, row[k], weights[k]));
        if (!value_is_number(rest)) return false;
        /* The weight may be an entry of the lattice, which is about to be released. */
        weights[lead] = value_copy(arena, weight_for(arena, row[lead], rest, fit->modulus));
    }
    for (size_t k = 0; k < columns.count; k++)
        weights[k + 1] = number_multiply(arena, weights[k + 1], value_small(columns.items[k]->scale));
    fit->columns = columns;
    fit->constant = weights[0];
    fit->weights = weights + 1;
    return true;
}

static Value *row_of(Arena *arena, const Column *goal, Columns columns, size_t place) {
    Value *row = ARENA_ARRAY(arena, Value, columns.count + 2);
    row[0] = value_small(1);
    for (size_t k = 0; k < columns.count; k++)
        row[k + 1] =
            number_multiply(arena, columns.items[k]->values[place], value_small(columns.items[k]->scale));
    row[columns.count + 1] = goal->values[place];
    return row;
}

bool congruence_fit(const Dataset *data, const Column *goal, Columns columns, LinearFit *fit) {
    Arena *scratch = data->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Lattice lattice = {scratch, columns.count + 2, ARENA_ARRAY(scratch, Value *, columns.count + 2)};
    const size_t last = columns.count + 1;
    bool possible = true;
    for (size_t i = 0, quiet = 0; i < data->count && possible && quiet < QUIET_ROWS; i++) {
        /* From both ends: the smallest spectators keep the numbers small, and the latest broke a rule. */
        const size_t place = i % 2 ? data->count - 1 - i / 2 : i / 2;
        const size_t before = scratch->bytes;
        quiet = insert(&lattice, row_of(scratch, goal, columns, place)) ? 0 : quiet + 1;
        possible =
            !(lattice.basis[last] && value_is(lattice.basis[last][last], 1)) &&
            search_burn(data->search, WORK_FOR_AN_ENTRY * (Work)(scratch->bytes - before + last * last));
    }
    size_t rank = 0;
    for (size_t lead = 0; lead < last; lead++) rank += lattice.basis[lead] != NULL;
    const Value modulus = lattice.basis[last] ? lattice.basis[last][last] : value_none();
    possible = possible && data->count >= rank + SPARE_ROWS && modulus.kind == VALUE_SMALL &&
               modulus.small >> LARGEST_MODULUS_BITS == 0;
    if (possible) fit->modulus = modulus.small;
    possible = possible && read_weights(data, &lattice, columns, fit);
    arena_release(scratch, mark);
    return possible;
}
