/* About its centre the equation is au^2 + buv + cv^2 = n. With q the centre's common denominator, U = qu, V =
 * qv and N = nq^2 are whole, and 4cN = (2cV + bU)^2 - DU^2, where D = b^2 - 4ac.
 *
 * If D < 0, then |U| <= U^2 <= 4|cN|/|D|. If D = k^2 and cN is not 0, the right side has two whole factors,
 * 2kU apart and neither above 4|cN| in size, so |U| <= 4|cN|/k. If c = 0, then U divides N. */
#include "algebra/conic.h"

/* Of x^i y^j. */
static Value coefficient(Arena *arena, Polynomial a, const Term *x, uint32_t i, const Term *y, uint32_t j) {
    return polynomial_constant_part(
        polynomial_coefficient(arena, polynomial_coefficient(arena, a, x, i), y, j));
}

/* times * a * b - c * d */
static Value cross(Arena *arena, int64_t times, Value a, Value b, Value c, Value d) {
    return number_subtract(arena, number_multiply(arena, value_small(times), number_multiply(arena, a, b)),
                           number_multiply(arena, c, d));
}

/* (4|c|/spread + 1)|n|q */
static Value reach(Arena *arena, Value c, Value spread, Value n, Value q) {
    const Value share =
        number_divide(arena, number_multiply(arena, value_small(4), number_abs(arena, c)), spread);
    return number_multiply(arena, number_add(arena, share, value_small(1)),
                           number_multiply(arena, number_abs(arena, n), q));
}

Interval conic_range(Arena *arena, Polynomial equation, const Term *x) {
    if (polynomial_degree(equation) != 2 || !polynomial_is_whole(equation)) return (Interval){0};
    const Terms atoms = polynomial_atoms(arena, equation);
    if (atoms.count != 2) return (Interval){0};
    const Term *y = atoms.items[atoms.items[0] == x];
    const Value a = coefficient(arena, equation, x, 2, y, 0), b = coefficient(arena, equation, x, 1, y, 1);
    const Value c = coefficient(arena, equation, x, 0, y, 2), d = coefficient(arena, equation, x, 1, y, 0);
    const Value e = coefficient(arena, equation, x, 0, y, 1);
    const Value discriminant = number_negate(arena, cross(arena, 4, a, c, b, b));
    const Value x0 = number_divide(arena, cross(arena, 2, c, d, b, e), discriminant);
    const Value y0 = number_divide(arena, cross(arena, 2, a, e, b, d), discriminant);
    const Value slope = number_add(arena, number_multiply(arena, d, x0), number_multiply(arena, e, y0));
    const Value n = number_subtract(arena, number_divide(arena, slope, value_small(-2)),
                                    polynomial_constant_part(equation));
    if (!value_is_number(n) || (value_is(n, 0) && number_sign(discriminant) > 0)) return (Interval){0};
    const Value spread = number_sign(discriminant) < 0 ? number_negate(arena, discriminant)
                                                       : number_root(arena, discriminant, value_small(2));
    const Value q = number_lcm(arena, number_denominator(arena, x0), number_denominator(arena, y0));
    const Value most = reach(arena, c, spread, n, q);
    if (!value_is_number(most)) return (Interval){0};
    return interval_add(arena, interval_point(x0), (Interval){number_negate(arena, most), most});
}
