#include "symbolic/polynomial_expr.h"

Expr *product_expr(Arena *arena, Expr *left, Expr *right) {
    if (!left) return right;
    if (expr_is_operator(right, OPERATOR_MULTIPLY))
        return product_expr(arena, product_expr(arena, left, right->parts.items[0]), right->parts.items[1]);
    return expr_operator(arena, OPERATOR_MULTIPLY, left, right);
}

LinearForm monomials_linear_form(Arena *arena, const Monomial *monomials, size_t count,
                                 AtomWriter *write_atom, void *context) {
    LinearForm form = linear_constant(value_small(0));
    for (size_t i = 0; i < count; i++) {
        Expr *product = NULL;
        for (size_t j = 0; j < monomials[i].count; j++) {
            const Factor factor = monomials[i].factors[j];
            Expr *power = write_atom(context, factor.atom);
            if (factor.exponent > 1) power = expr_with(arena, power, OPERATOR_POWER, factor.exponent);
            product = product_expr(arena, product, power);
        }
        if (product)
            linear_append(arena, &form, monomials[i].coefficient, product);
        else
            form.constant = monomials[i].coefficient;
    }
    return form;
}
