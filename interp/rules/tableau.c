/* linear_fit: elimination on residues, then exchanges of columns towards the cheapest sum. */
#include "rules/linear.h"

#include "rules/space.h"
#include "value/number.h"

enum { SPARE_ROWS = 2, MOST_EXCHANGED = 48, MOST_EXCHANGES = 8, MOST_SOLVED_EXACTLY = 80 };

/* The goal and every spare column as combinations of a basis, whose first member is the constant 1. */
typedef struct Tableau {
    Arena *arena;
    Columns columns;
    size_t rank;
    size_t *members; /* places in `columns`, or SIZE_MAX for the constant */
    Residue *goal;
    Indices spares;
    ARRAY(Residue *) recipes; /* by spare */
} Tableau;

static const Column *column_at(const Tableau *tableau, size_t place) {
    return place == SIZE_MAX ? NULL : tableau->columns.items[place];
}

static bool build_tableau(const Sample *sample, const Column *goal, Tableau *tableau) {
    Arena *arena = tableau->arena;
    const size_t spare = sample->complete ? 0 : SPARE_ROWS;
    if (sample->count <= spare) return false;
    const size_t room = sample->count - spare;
    Space space =
        space_new(arena, sample->count, tableau->columns.count < room ? tableau->columns.count + 1 : room);
    tableau->members = ARENA_ARRAY(arena, size_t, space.capacity);
    tableau->goal = ARENA_ARRAY(arena, Residue, space.capacity);
    Residue *ones = arena_reserve(arena, sample->count, sizeof *ones);
    for (size_t i = 0; i < sample->count; i++) ones[i] = 1;
    space_contains(&space, ones, NULL);
    space_admit(&space);
    tableau->members[0] = SIZE_MAX;
    for (size_t i = 0; i < tableau->columns.count; i++) {
        if (!search_spend(sample->search, sample->count * space.rank)) return false;
        Residue *recipe = ARENA_ARRAY(arena, Residue, space.capacity);
        if (space_contains(&space, tableau->columns.items[i]->residues, recipe)) {
            ARRAY_PUSH(arena, &tableau->spares, i);
            ARRAY_PUSH(arena, &tableau->recipes, recipe);
        } else if (space_admit(&space)) {
            tableau->members[space.rank - 1] = i;
        }
    }
    tableau->rank = space.rank;
    return space_contains(&space, goal->residues, tableau->goal);
}

static Cost addend_cost(Arena *arena, const Column *column, Residue residue) {
    if (residue == 0) return 0;
    Value weight = field_to_number(arena, residue);
    /* Fractions mostly share one denominator. */
    const bool is_fraction = value_is_number(weight) && !number_is_whole(weight);
    if (is_fraction) weight = number_numerator(arena, weight);
    const Cost written = value_is_none(weight) ? 8 * COST_OF_NODE
                                               : cost_of_number(weight) + (number_sign(weight) < 0) +
                                                     (is_fraction ? COST_OF_NODE : 0);
    if (!column) return written + COST_OF_NODE;
    const bool bare = value_is(weight, 1) || value_is(weight, -1);
    return column->cost + written + (bare ? 0 : 2 * COST_OF_NODE);
}

/* Of the sum in which a spare column, if any, has this weight. */
static Cost cost_with(const Tableau *tableau, size_t spare, Residue weight) {
    Cost cost =
        weight ? addend_cost(tableau->arena, column_at(tableau, tableau->spares.items[spare]), weight) : 0;
    for (size_t i = 0; i < tableau->rank; i++) {
        const Residue moved = weight ? field_multiply(weight, tableau->recipes.items[spare][i]) : 0;
        cost += addend_cost(tableau->arena, column_at(tableau, tableau->members[i]),
                            field_subtract(tableau->goal[i], moved));
    }
    return cost;
}

/* The spare column enters the basis, and the member leaves it. */
static void exchange(Tableau *tableau, size_t spare, size_t member) {
    Residue *recipe = tableau->recipes.items[spare];
    const Residue inverse = field_inverse(recipe[member]);
    for (size_t i = 0; i <= tableau->spares.count; i++) {
        Residue *other = i < tableau->spares.count ? tableau->recipes.items[i] : tableau->goal;
        if (other == recipe) continue;
        const Residue weight = field_multiply(other[member], inverse);
        field_subtract_multiple(other, recipe, weight, tableau->rank);
        other[member] = weight;
    }
    for (size_t i = 0; i < tableau->rank; i++)
        recipe[i] = field_subtract(0, field_multiply(recipe[i], inverse));
    recipe[member] = inverse;
    const size_t entering = tableau->spares.items[spare];
    tableau->spares.items[spare] = tableau->members[member];
    tableau->members[member] = entering;
}

static bool improve(Search *search, Tableau *tableau) {
    Cost lowest = cost_with(tableau, 0, 0);
    size_t best_spare = SIZE_MAX;
    size_t best_member = 0;
    for (size_t spare = 0; spare < tableau->spares.count; spare++) {
        for (size_t member = 0; member < tableau->rank; member++) {
            const Residue share = tableau->recipes.items[spare][member];
            if (share == 0 || tableau->goal[member] == 0) continue;
            if (!search_spend(search, 40 * tableau->rank)) return false;
            const Cost cost =
                cost_with(tableau, spare, field_multiply(tableau->goal[member], field_inverse(share)));
            if (cost < lowest) lowest = cost, best_spare = spare, best_member = member;
        }
    }
    if (best_spare != SIZE_MAX) exchange(tableau, best_spare, best_member);
    return best_spare != SIZE_MAX;
}

static void subtract_multiple(Arena *arena, Value *into, const Value *from, Value factor, size_t count) {
    for (size_t i = 0; i < count && !value_is(factor, 0); i++)
        into[i] = number_subtract(arena, into[i], number_multiply(arena, factor, from[i]));
}

/* The difference between a row and the first, which is free of the constant; the goal comes last. */
static Value *difference_of_rows(Arena *arena, const Column *goal, Columns columns, size_t row) {
    Value *difference = ARENA_ARRAY(arena, Value, columns.count + 1);
    for (size_t k = 0; k <= columns.count; k++) {
        const Value *values = k < columns.count ? columns.items[k]->values : goal->values;
        difference[k] = number_subtract(arena, values[row], values[0]);
    }
    return difference;
}

/* For weights too large to be told from their residues. */
static bool solve_exactly(const Sample *sample, const Column *goal, Fit *fit) {
    Arena *arena = sample->arena;
    const size_t count = fit->columns.count;
    Value **pivots = ARENA_ARRAY(arena, Value *, count);
    size_t found = 0;
    for (size_t row = 1; row < sample->count && found < count; row++) {
        const size_t before = arena->bytes;
        Value *rest = difference_of_rows(arena, goal, fit->columns, row);
        size_t lead = 0;
        for (; lead < count && (pivots[lead] || value_is(rest[lead], 0)); lead++)
            if (pivots[lead])
                subtract_multiple(arena, rest, pivots[lead],
                                  number_divide(arena, rest[lead], pivots[lead][lead]), count + 1);
        if (lead < count) pivots[lead] = rest, found++;
        if (!search_spend(sample->search, arena->bytes - before)) return false;
    }
    for (size_t k = count; found == count && k-- > 0;) {
        Value rest = pivots[k][count];
        for (size_t later = k + 1; later < count; later++)
            subtract_multiple(arena, &rest, &pivots[k][later], fit->weights[later], 1);
        fit->weights[k] = number_divide(arena, rest, pivots[k][k]);
    }
    return found == count;
}

static bool read_fit(const Sample *sample, const Column *goal, const Tableau *tableau, Fit *fit) {
    Arena *arena = sample->arena;
    Residue *weights = ARENA_ARRAY(tableau->arena, Residue, tableau->columns.count);
    for (size_t i = 0; i < tableau->rank; i++)
        if (tableau->members[i] != SIZE_MAX) weights[tableau->members[i]] = tableau->goal[i];
    *fit = (Fit){.weights = ARENA_ARRAY(arena, Value, tableau->rank), .constant = goal->values[0]};
    bool are_small = true;
    /* A yes or no comes after the numbers, as a correction to them. */
    for (size_t turn = 0; turn < 2 * tableau->columns.count; turn++) {
        const size_t i = turn % tableau->columns.count;
        if (weights[i] == 0 || (tableau->columns.items[i]->variety > 2) != (turn == i)) continue;
        fit->weights[fit->columns.count] = field_to_number(arena, weights[i]);
        are_small = are_small && !value_is_none(fit->weights[fit->columns.count]);
        ARRAY_PUSH(arena, &fit->columns, tableau->columns.items[i]);
    }
    /* Large weights that need nearly every row to settle them are a coincidence. */
    const bool credible = fit->columns.count <= MOST_SOLVED_EXACTLY && fit->columns.count + 2 < sample->count;
    if (!are_small && !(credible && solve_exactly(sample, goal, fit))) return false;
    for (size_t i = 0; i < fit->columns.count; i++)
        subtract_multiple(arena, &fit->constant, fit->columns.items[i]->values, fit->weights[i], 1);
    return value_is_number(fit->constant);
}

bool linear_fit(const Sample *sample, const Column *goal, Columns columns, Fit *fit) {
    if (!goal || !goal->residues) return false;
    Arena *scratch = sample->search->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Tableau tableau = {.arena = scratch, .columns = columns};
    bool found = build_tableau(sample, goal, &tableau);
    for (size_t i = 0; found && tableau.spares.count && tableau.rank <= MOST_EXCHANGED && i < MOST_EXCHANGES;
         i++)
        if (!improve(sample->search, &tableau)) break;
    found = found && read_fit(sample, goal, &tableau, fit);
    arena_release(scratch, mark);
    return found;
}
