/* Fitting a polynomial to an operation at every point that matters, by elimination. */
#include "explain/algebra/algebra.h"

#include "symbolic/traverse.h"

enum { MOST_LETTERS = 6, MOST_POINTS_IN_RANGES = 1000, MOST_POINTS_IN_ALL = 30000 };

typedef struct Fit {
    Arena *arena;
    const Term *operation;
    const Polynomial *parts;
    Terms atoms;
    ARRAY(Polynomial) columns; /* the monomials that the result may have, the simplest first */
    Value **equations; /* by their first column that is not 0, which is 1; the last item is the right side */
    Value *next;
} Fit;

static void add_atom(Fit *fit, const Term *atom) {
    for (size_t i = 0; i < fit->atoms.count; i++)
        if (fit->atoms.items[i] == atom) return;
    ARRAY_PUSH(fit->arena, &fit->atoms, atom);
}

static bool fit_begin(Fit *fit, const Algebra *algebra, const Term *operation, const Polynomial *parts) {
    Arena *arena = algebra->arena;
    *fit = (Fit){.arena = arena, .operation = operation, .parts = parts};
    if (algebra->points_tried > MOST_POINTS_IN_ALL) return false;
    for (size_t i = 0; i < operation->count; i++) {
        if (parts[i].too_large) return false;
        const Terms atoms = polynomial_atoms(arena, parts[i]);
        for (size_t j = 0; j < atoms.count; j++) add_atom(fit, atoms.items[j]);
    }
    if (fit->atoms.count > MOST_LETTERS) return false;
    ARRAY_PUSH(arena, &fit->columns, polynomial_constant(arena, value_small(1)));
    for (size_t i = 0; i < fit->atoms.count; i++)
        ARRAY_PUSH(arena, &fit->columns, polynomial_atom(arena, fit->atoms.items[i]));
    for (size_t i = 0; i < fit->atoms.count; i++)
        for (size_t j = 0; j < i; j++) {
            if (!letter_is_yes_or_no(fit->atoms.items[i]) || !letter_is_yes_or_no(fit->atoms.items[j]))
                continue;
            const Polynomial both =
                polynomial_multiply(arena, fit->columns.items[i + 1], fit->columns.items[j + 1]);
            ARRAY_PUSH(arena, &fit->columns, both);
        }
    fit->equations = ARENA_ARRAY(arena, Value *, fit->columns.count);
    fit->next = ARENA_ARRAY(arena, Value, fit->columns.count + 1);
    return true;
}

static bool set_equation(Fit *fit, const Value *point) {
    Value parts[3] = {0};
    for (size_t i = 0; i < fit->operation->count; i++)
        parts[i] = letters_evaluate_at(fit->arena, fit->parts[i], &fit->atoms, point);
    fit->next[fit->columns.count] = term_apply(fit->arena, fit->operation, parts);
    for (size_t i = 0; i < fit->columns.count; i++)
        fit->next[i] = letters_evaluate_at(fit->arena, fit->columns.items[i], &fit->atoms, point);
    for (size_t i = 0; i <= fit->columns.count; i++)
        if (!value_is_number(fit->next[i])) return false;
    return true;
}

/* False if no polynomial fits this point and the earlier ones. */
static bool fit_point(Fit *fit, const Value *point) {
    Arena *arena = fit->arena;
    const size_t width = fit->columns.count;
    Value *row = fit->next;
    if (!set_equation(fit, point)) return false;
    for (size_t column = 0; column < width; column++) {
        const Value lead = row[column];
        if (value_is(lead, 0)) continue;
        const Value *known = fit->equations[column];
        for (size_t i = column; i <= width; i++)
            row[i] = known ? number_subtract(arena, row[i], number_multiply(arena, lead, known[i]))
                           : number_divide(arena, row[i], lead);
        if (known) continue;
        fit->equations[column] = arena_copy(arena, row, width + 1, sizeof *row);
        return true;
    }
    return value_is(row[width], 0);
}

static Polynomial fit_result(const Fit *fit) {
    Arena *arena = fit->arena;
    const size_t width = fit->columns.count;
    Value *weights = ARENA_ARRAY(arena, Value, width);
    Polynomial result = {0};
    for (size_t column = width; column-- > 0;) {
        const Value *equation = fit->equations[column];
        weights[column] = equation ? equation[width] : value_small(0);
        for (size_t i = column + 1; equation && i < width; i++)
            weights[column] =
                number_subtract(arena, weights[column], number_multiply(arena, equation[i], weights[i]));
        result = polynomial_add(arena, result,
                                polynomial_scale(arena, fit->columns.items[column], weights[column]));
    }
    /* A line through two points does give yes and no, but explains nothing. */
    const bool is_condition = fit->operation->kind == TERM_EQUAL || fit->operation->kind == TERM_LESS;
    return is_condition && !number_is_whole(polynomial_content(arena, result)) ? polynomial_too_large()
                                                                               : result;
}

Polynomial fit_to_ranges(Algebra *algebra, const Term *operation, const Polynomial *parts) {
    Fit fit;
    if (!fit_begin(&fit, algebra, operation, parts) ||
        census_count_points(fit.arena, &fit.atoms) > MOST_POINTS_IN_RANGES)
        return polynomial_too_large();
    Value point[MOST_LETTERS] = {0};
    for (size_t i = 0; i < fit.atoms.count; i++) point[i] = fit.atoms.items[i]->range.low;
    do {
        algebra->points_tried++;
        if (!fit_point(&fit, point)) return polynomial_too_large();
    } while (census_next_point(fit.arena, &fit.atoms, point));
    return fit_result(&fit);
}

static Value census_value(Algebra *algebra, const Term *atom, size_t row) {
    Arena *arena = algebra->arena;
    if (row == algebra->chosen.count)
        ARRAY_PUSH(arena, &algebra->chosen,
                   algebra_chosen(algebra, algebra_census(algebra)->rows.items[row]));
    while (algebra->tabulated.count <= atom->id) ARRAY_PUSH(arena, &algebra->tabulated, (Values){0});
    Values *known = &algebra->tabulated.items[atom->id];
    if (row == known->count)
        ARRAY_PUSH(arena, known, letter_value(arena, letter_of(atom), algebra->chosen.items[row]));
    return known->items[row];
}

static bool same_point(Algebra *algebra, const Terms *atoms, size_t row, const Value *point) {
    for (size_t i = 0; i < atoms->count; i++)
        if (!value_equal(census_value(algebra, atoms->items[i], row), point[i])) return false;
    return true;
}

/* Many spectators share one point, which is fitted once. */
Polynomial fit_to_census(Algebra *algebra, const Term *operation, const Polynomial *parts) {
    Fit fit;
    if (!fit_begin(&fit, algebra, operation, parts)) return polynomial_too_large();
    const size_t count = algebra_census(algebra)->rows.count;
    HashIndex seen = {0};
    for (size_t row = 0; row < count; row++) {
        Value point[MOST_LETTERS] = {0};
        uint64_t hash = 0;
        for (size_t i = 0; i < fit.atoms.count; i++) {
            point[i] = census_value(algebra, fit.atoms.items[i], row);
            if (!value_is_number(point[i])) return polynomial_too_large();
            hash = hash_mix(hash, value_hash(point[i]));
        }
        algebra->points_tried++;
        bool is_new = true;
        for (HashProbe probe = hash_probe(hash); is_new && hash_next(&seen, &probe);)
            is_new = !same_point(algebra, &fit.atoms, probe.entry, point);
        if (!is_new) continue;
        if (!fit_point(&fit, point)) return polynomial_too_large();
        hash_insert(fit.arena, &seen, hash, row);
    }
    return count > 0 ? fit_result(&fit) : polynomial_too_large();
}
