#include "value/equations.h"

#include "value/number.h"

Equations equations_new(Arena *arena, size_t unknowns) {
    return (Equations){arena, unknowns, 0, ARENA_ARRAY(arena, Value *, unknowns)};
}

bool equations_add(Equations *equations, Value *row) {
    Arena *arena = equations->arena;
    for (size_t column = 0; column < equations->unknowns; column++) {
        const Value lead = row[column], *known = equations->echelon[column];
        if (value_is(lead, 0)) continue;
        for (size_t i = column; i <= equations->unknowns; i++)
            row[i] = known ? number_subtract(arena, row[i], number_multiply(arena, lead, known[i]))
                           : number_divide(arena, row[i], lead);
        if (known) continue;
        equations->echelon[column] = row;
        equations->rank++;
        return true;
    }
    return value_is(row[equations->unknowns], 0);
}

Value *equations_solution(const Equations *equations) {
    Arena *arena = equations->arena;
    Value *solution = ARENA_ARRAY(arena, Value, equations->unknowns);
    for (size_t column = equations->unknowns; column-- > 0;) {
        const Value *row = equations->echelon[column];
        solution[column] = row ? row[equations->unknowns] : value_small(0);
        for (size_t i = column + 1; row && i < equations->unknowns; i++)
            solution[column] =
                number_subtract(arena, solution[column], number_multiply(arena, row[i], solution[i]));
    }
    return solution;
}
