#include "explain/column/fraction.h"

#include "algebra/algebra.h"

/* The latest atom 1/b, which lies inside none of the others. NULL if there is none. */
static const Term *last_reciprocal(Polynomial formula) {
    const Term *last = NULL;
    for (size_t i = 0; i < formula.count; i++)
        for (size_t j = 0; j < formula.monomials[i].count; j++) {
            const Term *atom = formula.monomials[i].factors[j].atom;
            if (atom_is_reciprocal(atom) && (!last || atom->id > last->id)) last = atom;
        }
    return last;
}

bool formula_divides(Polynomial formula) {
    return last_reciprocal(formula) != NULL;
}

Quotient formula_as_fraction(Facts *facts, Polynomial formula) {
    Arena *arena = facts->graph->arena;
    const Term *reciprocal = last_reciprocal(formula);
    if (!reciprocal) return quotient_whole(arena, formula);
    const Quotient divisor = formula_as_fraction(facts, facts_expand(facts, reciprocal->parts[1]));
    Quotient fraction = formula_as_fraction(facts, algebra_cleared(facts, formula, reciprocal));
    for (uint32_t left = polynomial_degree_in(formula, reciprocal); left > 0 && !facts->unwieldy; left--) {
        fraction = quotient_divide(arena, fraction, divisor);
        (void)facts_tame(facts, fraction.numerator);
    }
    return facts->unwieldy ? quotient_too_large() : fraction;
}

Polynomial formula_of_fraction(Facts *facts, Quotient fraction) {
    if (quotient_is_too_large(fraction)) return polynomial_too_large();
    const Polynomial formula = algebra_divide(facts, fraction.numerator, fraction.denominator);
    return facts->unwieldy ? polynomial_too_large() : formula;
}
