/* One goal, and the finders that guess at an expression for it. A goal is a target or a piece of one, so
 * finders set each other smaller goals. solve.c has the table of them all. */
#ifndef BACHET_RULES_FINDER_H
#define BACHET_RULES_FINDER_H

#include "rules/sample.h"

/* Which finders take part: those of this level and the earlier ones. */
typedef enum Level {
    LEVEL_LINEAR,     /* sums */
    LEVEL_ARITHMETIC, /* formulas that are fitted */
    LEVEL_SEARCH,     /* tables, and formulas that are tried in turn */
    LEVEL_ALL,        /* rules put together from those of several goals */
} Level;

typedef ARRAY(uint64_t) RuleForms;

typedef struct Task {
    Sample *sample;
    const Column *goal;
    Level level;
    Cost limit;          /* only a cheaper rule is of use */
    Expr *best;          /* fits every row */
    const Expr *trusted; /* a rule that shows how the trick works, so no slow finder need beat it; or NULL */
    bool is_target;      /* the goal is the search's target itself */
    const RuleForms *refused; /* may be NULL */
} Task;

/* Keeps the rule, which may be NULL, if it is the cheapest so far and fits every row. */
bool task_offer(Task *task, Expr *rule);
/* The same, where the finder has reason to like the rule more or less than its cost says. */
bool task_offer_at(Task *task, Expr *rule, Cost cost);
/* The same for a rule that the finder trusts. */
bool task_offer_trusted(Task *task, Expr *rule);
/* The same for a rule that is right by the way it was made, and slow to try. */
void task_accept(Task *task, Expr *rule);
/* Whether a rule of this size could still be of use, and there is work left to look for it. */
bool task_wants(const Task *task, size_t size);
/* Whether the best rule so far is snug or trusted, and its finder has no
 * misgivings. */
bool task_is_content(const Task *task);
/* What is left of the limit for one part of a rule whose other parts cost this much. */
Cost task_allowance(const Task *task, Cost spent);
/* Runs the finders. */
void task_solve(Task *task);

/* The cheapest expression below the limit that is found for a goal (which may be NULL), or NULL. */
Expr *solve_goal(Sample *sample, const Column *goal, Level level, Cost limit);
/* The same for some of the rows alone. */
Expr *solve_rows(const Sample *sample, const Column *goal, const Indices *rows, Level level, Cost limit);

void find_known(Task *task);
void find_linear(Task *task);
void find_relation(Task *task);
void find_place_value(Task *task);
void find_radix(Task *task);
void find_rounding(Task *task);
void find_congruence(Task *task);
void find_turns(Task *task);
void find_list(Task *task);
void find_power(Task *task);
void find_exponent(Task *task);
void find_index(Task *task);
void find_odd_one_out(Task *task);
void find_lie(Task *task);
void find_by_inverse(Task *task);
void find_by_open_choices(Task *task);
void find_table(Task *task);
void find_steps(Task *task);
void find_by_figures(Task *task);
void find_small(Task *task);
void find_by_stages(Task *task);
void find_cases(Task *task);
void find_leftover(Task *task);
void find_deep(Task *task);

#endif
