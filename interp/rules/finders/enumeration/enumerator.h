/* Bottom-up enumeration: small expressions are built from smaller ones. Of those that have the same values in
 * every row, only the first is kept. */
#ifndef BACHET_RULES_FINDERS_ENUMERATION_ENUMERATOR_H
#define BACHET_RULES_FINDERS_ENUMERATION_ENUMERATOR_H

#include "rules/finders/enumeration/primitives.h"

enum { MOST_PRIMITIVES = 3 };

typedef struct Candidate {
    const Primitive *primitive; /* NULL for a leaf */
    Expr *leaf;
    const struct Candidate *left, *right; /* `right` is NULL for a primitive on one number */
    Cost cost;
    size_t place; /* among those that are kept */
    bool is_constant;
    int64_t values[CANDIDATE_ROWS];
} Candidate;

typedef ARRAY(const Candidate *) Candidates;

/* Sees each new expression, which lasts only as long as the call. False ends the building. */
typedef bool CandidateWatcher(void *context, const Candidate *candidate);

typedef struct Enumerator {
    RuleSearch *search;
    Arena *arena;
    Candidates levels[MOST_PRIMITIVES]; /* by the number of primitives; the deepest level is not kept */
    Candidates all;
    HashIndex index;
    uint64_t tries_left;
    CandidateWatcher *watch;
    void *context;
} Enumerator;

/* Before any level is built. */
void enumerator_add_leaf(Enumerator *enumerator, Expr *leaf, const int64_t *values);
/* Builds the expressions of one level, from 1 up. False if it was cut short. */
bool enumerator_build(Enumerator *enumerator, size_t level);
/* Whether its last primitive is a sum, a difference or a multiple. */
bool candidate_is_linear(const Candidate *candidate);
Expr *candidate_expr(const Dataset *data, const Candidate *candidate);

#endif
