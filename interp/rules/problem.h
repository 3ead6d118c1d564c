/* One goal, and the finders that guess at an expression for it. A goal is a target or a piece of one, so
 * finders set each other smaller goals. solve.c has the table of them all. */
#ifndef BACHET_RULES_PROBLEM_H
#define BACHET_RULES_PROBLEM_H

#include "rules/data/dataset.h"

/* Which finders take part: those of this tier and the earlier ones. */
typedef enum Tier {
    TIER_LINEAR,     /* sums */
    TIER_ARITHMETIC, /* formulas that are fitted */
    TIER_SEARCH,     /* tables, and formulas that are tried in turn */
    TIER_ALL,        /* rules put together from those of several goals */
} Tier;

typedef ARRAY(uint64_t) OperationSets;

typedef struct Problem {
    Dataset *data;
    const Column *goal;
    Tier tier;
    Cost limit; /* only a cheaper rule is of use */
    Expr *best; /* fits every row */
    const Expr
        *conclusive; /* a rule that shows how the trick works, so no slow finder need beat it; or NULL */
    bool is_target;  /* the goal is the search's target itself */
    const OperationSets *unproved; /* may be NULL */
} Problem;

/* Keeps the rule, which may be NULL, if it is the cheapest so far and fits every row. */
bool problem_offer(Problem *problem, Expr *rule);
/* The same, where the finder has reason to like the rule more or less than its cost says. */
bool problem_offer_at(Problem *problem, Expr *rule, Cost cost);
/* The same for a rule that the finder trusts. */
bool problem_offer_conclusive(Problem *problem, Expr *rule);
/* The same for a rule that is right by the way it was made, and slow to try. */
void problem_accept(Problem *problem, Expr *rule);
/* Whether a rule of this size could still be of use, and there is work left to look for it. */
bool problem_wants(const Problem *problem, size_t size);
/* Whether the best rule so far is snug or conclusive, and its finder has no
 * misgivings. */
bool problem_is_settled(const Problem *problem);
/* What is left of the limit for one part of a rule whose other parts cost this much. */
Cost problem_allowance(const Problem *problem, Cost spent);
/* Runs the finders. */
void problem_solve(Problem *problem);

/* The cheapest expression below the limit that is found for a goal (which may be NULL), or NULL. */
Expr *solve_goal(Dataset *data, const Column *goal, Tier tier, Cost limit);
/* The same for some of the rows alone. */
Expr *solve_rows(const Dataset *data, const Column *goal, const Indices *rows, Tier tier, Cost limit);

void find_known(Problem *problem);
void find_linear(Problem *problem);
void find_equation(Problem *problem);
void find_mixed_radix(Problem *problem);
void find_varying_radix(Problem *problem);
void find_rounding(Problem *problem);
void find_congruence(Problem *problem);
void find_varying_modulus(Problem *problem);
void find_list(Problem *problem);
void find_power(Problem *problem);
void find_exponent(Problem *problem);
void find_index(Problem *problem);
void find_odd_one_out(Problem *problem);
void find_by_syndrome(Problem *problem);
void find_by_inverse(Problem *problem);
void find_by_open_choices(Problem *problem);
void find_table(Problem *problem);
void find_by_counting(Problem *problem);
void find_by_digits(Problem *problem);
void find_by_enumeration(Problem *problem);
void find_by_intermediates(Problem *problem);
void find_cases(Problem *problem);
void find_residual(Problem *problem);
void find_by_deep_enumeration(Problem *problem);

/* The goal is a list, and the loop goes over a known list, or with `is_place` over the places 1..n. */
void loop_try(Problem *problem, Expr *over, bool is_place, Tier tier);

#endif
