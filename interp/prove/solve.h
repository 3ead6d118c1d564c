/* The one question that every claim comes down to: can this condition be true? */
#ifndef BACHET_PROVE_SOLVE_H
#define BACHET_PROVE_SOLVE_H

#include "prove/picture/polyhedron.h"
#include "prove/prove.h"

enum {
    EVERY_METHOD =
        METHOD_ALGEBRA | METHOD_INTEGER_SETS | METHOD_EVERY_SPECTATOR | METHOD_CASES | METHOD_NINES,
};

/* What many questions share. `Solver solver = {.arena = arena, .allowed = EVERY_METHOD}` is a new one. */
typedef struct Solver {
    Arena *arena; /* for the values found */
    unsigned jobs;
    unsigned allowed; /* without METHOD_ALGEBRA, only enumeration is left */
    double most_work; /* of reasoning on one question, in the units of prover.h; 0 for as much as it takes */
    Arena scratch;
    struct isl_ctx *sets; /* started when first needed */
} Solver;

typedef struct Question {
    TermGraph *graph;
    const Term *condition;
    size_t variable_count; /* above every index in the condition */
    const Fuel *fuel;
} Question;

typedef struct Answer {
    Finding finding;
    unsigned methods; /* that gave the finding or, if there is none, were tried */
    Value *variables; /* FINDING_SOME: by index, checked; no value for one that does not matter */
} Answer;

Answer solver_answer(Solver *solver, Question question);
void solver_close(Solver *solver);

#endif
