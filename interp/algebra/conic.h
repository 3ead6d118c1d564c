/* Equations of the second degree in two whole numbers, such as x^2 - y^2 = 97. */
#ifndef BACHET_ALGEBRA_CONIC_H
#define BACHET_ALGEBRA_CONIC_H

#include "algebra/constraint.h"

/* Where one of its atoms lies if the polynomial is 0. Everything, unless it is such an equation, and one with
 * finitely many solutions because it is an ellipse or says that two factors make a number other than 0. */
Interval conic_range(Arena *arena, Polynomial equation, const Term *x);

#endif
