/* The elimination of polyhedron.h, and the way back to a point. */
#include "solver/relaxation/polyhedron.h"

enum { FEW_NEW_ROWS = 8, MOST_NEW_ROWS = 400, MOST_ENTRY_BITS = 4096, MOST_SIMPLE_DENOMINATOR = 24 };

typedef struct Occurrences {
    size_t above, below;
    const Inequality *equation; /* with the coefficient 1 or -1, if any has it */
} Occurrences;

static Occurrences usage_of(const Polyhedron *polyhedron, size_t column) {
    Occurrences usage = {0};
    for (size_t i = 0; i < polyhedron->rows.count; i++) {
        const Inequality *row = &polyhedron->rows.items[i];
        const Value entry = row->entries[column + 1];
        if (value_is(entry, 0)) continue;
        if (row->signs != ZERO)
            ++*(number_sign(entry) > 0 ? &usage.below : &usage.above);
        else if (!usage.equation || value_is(entry, 1) || value_is(entry, -1))
            usage.equation = row;
    }
    return usage;
}

/* Fractions go first, so that the rows left can be rounded; then what an equation gives exactly. SIZE_MAX for
 * a column that is to stay. */
static size_t cost_of(const Polyhedron *polyhedron, size_t column, Elimination elimination) {
    const bool whole = polyhedron->columns.items[column].whole;
    if (polyhedron->columns.items[column].eliminated || (whole && elimination == ELIMINATE_FRACTIONS))
        return SIZE_MAX;
    const Occurrences usage = usage_of(polyhedron, column);
    const Value entry = usage.equation ? usage.equation->entries[column + 1] : value_none();
    const bool exact = value_is(entry, 1) || value_is(entry, -1);
    if (whole && !exact && elimination == ELIMINATE_EXACTLY) return SIZE_MAX;
    return (whole ? SIZE_MAX / 2 : 0) + (usage.equation ? (size_t)!exact : 2 + usage.above * usage.below);
}

/* `row` plus the multiple of `other` that clears the column; `row` itself is scaled by a positive number. */
static bool combine(Polyhedron *polyhedron, Inequalities *rows, Inequality row, Inequality other,
                    size_t column) {
    Arena *arena = polyhedron->arena;
    const Value pivot = other.entries[column + 1], own = number_abs(arena, pivot);
    const Value share =
        number_sign(pivot) > 0 ? number_negate(arena, row.entries[column + 1]) : row.entries[column + 1];
    Value *entries = arena_reserve(arena, polyhedron->columns.count + 1, sizeof *entries);
    for (size_t i = 0; i <= polyhedron->columns.count; i++) {
        entries[i] = number_add(arena, number_multiply(arena, own, row.entries[i]),
                                number_multiply(arena, share, other.entries[i]));
        if (entries[i].kind != VALUE_SMALL &&
            (!value_is_number(entries[i]) || number_bits(entries[i]) > MOST_ENTRY_BITS))
            return false;
    }
    polyhedron_add(polyhedron, rows, (Inequality){entries, other.signs == POSITIVE ? POSITIVE : row.signs});
    return true;
}

static bool eliminate_column(Polyhedron *polyhedron, size_t column, size_t most_rows) {
    Arena *arena = polyhedron->arena;
    const Occurrences usage = usage_of(polyhedron, column);
    if (!usage.equation &&
        polyhedron->rows.count + usage.above * usage.below > most_rows + usage.above + usage.below)
        return false;
    Inequalities kept = {0}, with = {0};
    for (size_t i = 0; i < polyhedron->rows.count; i++) {
        Inequalities *rows = value_is(polyhedron->rows.items[i].entries[column + 1], 0) ? &kept : &with;
        ARRAY_PUSH(arena, rows, polyhedron->rows.items[i]);
    }
    for (size_t i = 0; i < with.count; i++) {
        const Inequality row = with.items[i];
        if (usage.equation && !combine(polyhedron, &kept, row, *usage.equation, column)) return false;
        for (size_t j = 0; !usage.equation && j < i; j++)
            if (number_sign(row.entries[column + 1]) != number_sign(with.items[j].entries[column + 1]) &&
                !combine(polyhedron, &kept, row, with.items[j], column))
                return false;
    }
    polyhedron->rows = kept;
    polyhedron->columns.items[column].eliminated = true;
    polyhedron->columns.items[column].last_rows = with;
    ARRAY_PUSH(arena, &polyhedron->eliminated, column);
    return true;
}

bool polyhedron_eliminate(Polyhedron *polyhedron, Elimination elimination, const Fuel *fuel) {
    const size_t most_rows =
        polyhedron->rows.count + (elimination == ELIMINATE_CHEAPLY ? FEW_NEW_ROWS : MOST_NEW_ROWS);
    while (!polyhedron->empty) {
        size_t best = 0, least = SIZE_MAX;
        for (size_t i = 0; i < polyhedron->columns.count; i++) {
            const size_t cost = cost_of(polyhedron, i, elimination);
            if (cost >= least) continue;
            best = i;
            least = cost;
        }
        if (least == SIZE_MAX) break;
        /* Each new row is compared with those before it. */
        const Work rows = polyhedron->rows.count;
        fuel_burn(fuel, rows * (2 * rows + 4 * polyhedron->columns.count));
        if (fuel_is_out(fuel) || !eliminate_column(polyhedron, best, most_rows)) return polyhedron->empty;
    }
    return true;
}

Polyhedron polyhedron_copy(const Polyhedron *polyhedron) {
    Polyhedron copy = *polyhedron;
    copy.columns.items = arena_copy(copy.arena, copy.columns.items, copy.columns.count, sizeof(Unknown));
    copy.columns.capacity = copy.columns.count;
    copy.eliminated.capacity = copy.eliminated.count;
    return copy;
}

/* Where the row leaves the column, given the values of the others. */
static bool confine(const Polyhedron *polyhedron, Inequality row, size_t column, Bound *room) {
    Arena *arena = polyhedron->arena;
    Value rest = row.entries[0];
    for (size_t i = 0; i < polyhedron->columns.count; i++)
        if (i != column && !value_is(row.entries[i + 1], 0))
            rest = number_add(arena, rest,
                              number_multiply(arena, row.entries[i + 1], polyhedron->columns.items[i].value));
    const Value end = number_divide(arena, number_negate(arena, rest), row.entries[column + 1]);
    if (!value_is_number(end)) return false;
    const int side = row.signs == ZERO ? 0 : number_sign(row.entries[column + 1]);
    room->range = interval_meet(room->range,
                                (Interval){side >= 0 ? end : value_none(), side <= 0 ? end : value_none()});
    if (row.signs == POSITIVE) ARRAY_PUSH(arena, &room->excluded, end);
    return true;
}

static bool has_room(const Bound *room, Value number) {
    for (size_t i = 0; i < room->excluded.count; i++)
        if (value_equal(room->excluded.items[i], number)) return false;
    return value_is_number(number) && interval_contains(room->range, number);
}

/* Near 0, and with a small denominator. No value if there is none. */
static Value simplest(Arena *arena, const Bound *room, bool whole) {
    const Interval range = room->range;
    Value near = value_small(0);
    if (interval_at_least(range, 0)) near = range.low;
    if (interval_at_most(range, 0)) near = range.high;
    for (int64_t below = 1; below <= (whole ? 1 : MOST_SIMPLE_DENOMINATOR); below++) {
        const Value start = number_floor(arena, number_multiply(arena, near, value_small(below)));
        static const int steps[] = {0, 1, -1};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            const Value number =
                number_divide(arena, number_add(arena, start, value_small(steps[i])), value_small(below));
            if (has_room(room, number)) return number;
        }
    }
    if (whole || !interval_is_bounded(range)) return value_none();
    return number_divide(arena, number_add(arena, range.low, range.high), value_small(2));
}

bool polyhedron_complete(Polyhedron *polyhedron) {
    for (size_t i = polyhedron->eliminated.count; i-- > 0;) {
        const size_t index = polyhedron->eliminated.items[i];
        Unknown *column = &polyhedron->columns.items[index];
        Bound room = {0};
        for (size_t j = 0; j < column->last_rows.count; j++)
            if (!confine(polyhedron, column->last_rows.items[j], index, &room)) return false;
        column->value = simplest(polyhedron->arena, &room, column->whole);
        if (!value_is_number(column->value)) return false;
    }
    return true;
}
