/* A claim of prove.h while it is being settled: questions are put to it one by one, each of which asks for
 * spectators who break it. */
#ifndef BACHET_PROVE_CLAIM_H
#define BACHET_PROVE_CLAIM_H

#include "prove/solve.h"

/* The variables of one spectator in a question: those of a case, with their indices moved up by `offset`. */
typedef struct Role {
    const Case *in;
    size_t offset;
    Terms places; /* of its choices; NULL among the fractions */
} Role;

typedef struct Challenge {
    const Term *condition;
    Role roles[2];
    size_t role_count;
} Challenge;

typedef struct Claim Claim;

struct Claim {
    Arena *arena;
    const Crowd *crowd;
    Solver solver;
    /* Whether these spectators, as the plain interpreter ran them, really break the claim. */
    bool (*is_broken_by)(const Claim *claim, const Spectator *const *spectators);
    const Expr *expr; /* for is_broken_by, as is the next */
    size_t target;

    Proof proof;     /* holds until a question says otherwise */
    unsigned tried;  /* by the questions that were left open */
    Fuel refinement; /* once it is broken: for making the witnesses smaller */
};

Claim claim_open(Arena *arena, const Crowd *crowd);
/* Releases the solver. */
Proof claim_close(Claim *claim);

/* The first `choice_count` choices of a case, as they are. */
Role role_of(Arena *arena, const Case *in, size_t choice_count);

/* Settles the challenge, within this share of the time left. A NULL condition leaves the claim open. */
void claim_challenge(Claim *claim, const Challenge *challenge, double share);
void claim_leave_open(Claim *claim, unsigned tried);
/* The claim is broken by these; they are kept if they are the smallest so far. */
void claim_break(Claim *claim, const Spectator *first, const Spectator *second);
/* Whether more questions are worth asking. */
bool claim_goes_on(Claim *claim);

/* The one who makes the case's first choices with these values. Where they give none that is in the domain,
 * one who `goes_on` takes the first option, and any other is excluded. */
Spectator *claim_replay(const Claim *claim, const Case *in, size_t choice_count, const Value *variables,
                        bool goes_on);

/* Values that meet the challenge as `variables` do, and are the smallest that the time allows. */
Value *smallest_solution(Solver *solver, Question question, const Challenge *challenge, Value *variables);

/* That the `where` of this EVENT_DOUBT leaves everyone an option. */
void claim_options(Claim *claim, const Case *in, size_t event);

/* How many spectators there are at most; infinite on an endless domain. */
double model_population(const Model *model);

#endif
