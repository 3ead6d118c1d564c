/* The search in a model for a counterexample. The question is cut into obligations, each a condition that
 * only spectators who break it can meet. The answer is yes if the solver shows that none can be met. */
#ifndef BACHET_DECIDE_FORMULAS_REFUTATION_H
#define BACHET_DECIDE_FORMULAS_REFUTATION_H

#include "decide/question.h"
#include "solver/solver.h"
#include "symbolic/self_composition.h"

typedef struct Obligation {
    const Term *condition; /* NULL if it could not be written, which leaves the question open */
    SymbolicSpectator spectators[2];
    size_t spectator_count;
} Obligation;

typedef struct Refutation {
    Arena *arena;
    Model *model;
    Question question;
    const Fuel *fuel;
    Solver solver;
    Attempt attempt; /* holds until an obligation says otherwise */
    unsigned tried;  /* the methods used on those that were left open */
    Fuel refinement; /* once it is broken: for making the counterexample smaller */
} Refutation;

Refutation refutation_start(Arena *arena, Model *model, Question question, unsigned jobs, const Fuel *fuel);
Attempt refutation_finish(Refutation *refutation);

/* Whether more obligations are worth trying. */
bool refutation_goes_on(Refutation *refutation);
/* For one obligation. Unless it is the last, some is kept back for the others. */
Fuel refutation_fuel(const Refutation *refutation, bool is_last);
void refutation_try(Refutation *refutation, const Obligation *obligation, bool is_last);
void refutation_leave_open(Refutation *refutation, unsigned tried);
/* It is kept if it is the smallest so far. */
void refutation_break(Refutation *refutation, Counterexample counterexample);

/* The one who makes the case's first choices with these values. Where they give none that is in the domain,
 * one who `goes_on` takes the first option, and any other is excluded. */
Spectator *refutation_replay(const Refutation *refutation, const Case *in, size_t choice_count,
                             const Value *variables, bool goes_on);

/* minimise.c: values that meet the obligation as `variables` do, and are as small as the fuel allows. */
Value *smallest_solution(Solver *solver, Query query, const Obligation *obligation, Value *variables);

/* options.c: tries the obligation that the `where` of this EVENT_DOUBT leaves everyone an option. */
void refutation_try_options(Refutation *refutation, const Case *in, size_t event);

#endif
