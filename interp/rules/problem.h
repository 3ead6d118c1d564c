/* A problem is a column, the goal, for which an expression is sought. Each finder knows one kind of
 * expression and offers what it finds; the problem keeps the cheapest. A goal is a target or a piece of one,
 * so finders set each other smaller problems. finders/finders.c has the table of them all. */
#ifndef BACHET_RULES_PROBLEM_H
#define BACHET_RULES_PROBLEM_H

#include "rules/data/formula.h"
#include "rules/shape.h"

#define COST_UNLIMITED (UINT64_MAX / 4)

/* A bound on the cost of an ordinary rule of this size. */
static inline Cost cost_of_size(size_t size) {
    return (Cost)size * COST_OF_NODE * 5 / 4;
}

/* Which finders take part: those of this tier and the earlier ones. */
typedef enum Tier {
    TIER_LINEAR,     /* sums */
    TIER_ARITHMETIC, /* formulas that are fitted */
    TIER_SEARCH,     /* tables, and formulas that are tried in turn */
    TIER_ALL,        /* rules put together from those of several goals */
} Tier;

typedef ARRAY(Operations) OperationSets;

typedef struct Problem {
    Dataset *data;
    const Column *goal;
    Tier tier;
    Cost limit;             /* only a cheaper rule is of use */
    Expr *best;             /* fits every row */
    const Expr *conclusive; /* a rule that shows how the trick works, however long it is; or NULL */
    bool is_target;         /* the goal is the target itself, and not a piece of it */
    OperationSets unproved; /* of rules that the judge could not decide; no more like them are kept */
} Problem;

/* Keeps the rule, which may be NULL, if it is the cheapest so far and fits every row. */
bool problem_offer(Problem *problem, Expr *rule);
/* The same for each of some formulas. */
void problem_offer_formulas(Problem *problem, const char *text, Blanks blanks);
/* The same, where the finder has reason to like the rule more or less than its cost says. */
bool problem_offer_at(Problem *problem, Expr *rule, Cost cost);
/* The same for a rule that is conclusive. */
bool problem_offer_conclusive(Problem *problem, Expr *rule);
/* The same without trying the rule, for a table, which is right by the way it was made and slow to try. */
void problem_accept(Problem *problem, Expr *rule);

/* Whether a rule of this size could still be of use, and there is fuel left to look for it. */
bool problem_wants(const Problem *problem, size_t size);
/* Whether the best rule so far is good enough for the slow finders to be skipped: it is concise or
 * conclusive, and was given no penalty. */
bool problem_is_settled(const Problem *problem);
/* What is left of the limit for one part of a rule whose other parts cost this much. */
Cost problem_allowance(const Problem *problem, Cost spent);

/* Runs the finders. */
void problem_solve(Problem *problem);
/* The cheapest expression below the limit that is found for a goal (which may be NULL), or NULL. */
Expr *solve_goal(Dataset *data, const Column *goal, Tier tier, Cost limit);
/* The same for some of the rows alone. */
Expr *solve_rows(const Dataset *data, const Column *goal, const Indices *rows, Tier tier, Cost limit);

#endif
