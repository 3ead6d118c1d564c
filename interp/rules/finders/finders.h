/* The finders, and what some of them do for the others. docs/rules.md says what each finds. */
#ifndef BACHET_RULES_FINDERS_FINDERS_H
#define BACHET_RULES_FINDERS_FINDERS_H

#include "rules/fit/fit.h"
#include "rules/problem.h"
#include "rules/write/write.h"

void find_known(Problem *problem);
void find_linear(Problem *problem);
void find_mixed_radix(Problem *problem);
void find_rounding(Problem *problem);
void find_congruence(Problem *problem);
void find_equation(Problem *problem);
void find_varying_radix(Problem *problem);
void find_varying_modulus(Problem *problem);
void find_list(Problem *problem);
void find_open_exponent(Problem *problem);
void find_modular_power(Problem *problem);
void find_index(Problem *problem);
void find_table(Problem *problem);
void find_by_counting(Problem *problem);
void find_by_enumeration(Problem *problem);
void find_by_syndrome(Problem *problem);
void find_by_multiplier(Problem *problem);
void find_by_open_choices(Problem *problem);
void find_by_key(Problem *problem);
void find_odd_one_out(Problem *problem);
void find_by_intermediates(Problem *problem);
void find_by_digits(Problem *problem);
void find_cases(Problem *problem);
void find_residual(Problem *problem);
void find_by_deep_enumeration(Problem *problem);

/* The goal as a sum of these columns, or NULL. Most finders end on this. */
Expr *linear_rule(const Dataset *data, const Column *goal, Columns columns);
/* The same on the plain columns and this expression; NULL if that is NULL or stuck. */
Expr *linear_rule_with(const Dataset *data, const Column *goal, Expr *extra);

/* Offers the goal as a remainder of a sum of these columns, which have `integers`. */
void offer_congruence(Problem *problem, Columns columns);

/* For a goal that is a list, offers one rule for all its items: `[(c + 6) mod 27 + 1 for c in sent]`. The
 * loop goes over a known list, or with `is_place` over the places 1..n. */
void offer_loop(Problem *problem, Expr *over, bool is_place, Tier tier);

/* Leaves out, from the last to the first, each key that is not needed to tell the goal. False if even all of
 * them do not tell it. */
bool table_needed_keys(const Dataset *data, const Column *goal, Columns *keys);
/* The cheapest table of the goal on these keys, which tell it. It is right for every row. NULL if it would
 * have more than so many entries. */
Expr *table_on(const Dataset *data, const Column *goal, Columns keys, size_t most_entries);

#endif
