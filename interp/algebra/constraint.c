#include "algebra/constraint.h"

enum { MOST_TAME_BITS = 100000 };

Signs sign_of(Value number) {
    const int sign = number_sign(number);
    return sign < 0 ? NEGATIVE : sign > 0 ? POSITIVE : ZERO;
}

Comparison comparison_of(Arena *arena, Constraint constraint) {
    const Polynomial whole = constraint.polynomial;
    const Polynomial varying = {.monomials = whole.monomials, .count = polynomial_variable_count(whole)};
    const Value scale = polynomial_signed_content(arena, varying);
    const Value offset = number_divide(arena, polynomial_constant_part(whole), scale);
    return (Comparison){polynomial_over(arena, varying, scale), number_negate(arena, offset), scale,
                        number_sign(scale) < 0 ? signs_mirrored(constraint.signs) : constraint.signs};
}

bool polynomial_is_tame(Polynomial a) {
    uint64_t bits = 0;
    for (size_t i = 0; i < a.count; i++) bits += number_bits(a.monomials[i].coefficient);
    return !a.too_large && bits <= MOST_TAME_BITS;
}
