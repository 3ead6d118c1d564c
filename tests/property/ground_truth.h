/* The truth about a script, from running its spectators with the plain interpreter. */
#ifndef BACHET_TESTS_GROUND_TRUTH_H
#define BACHET_TESTS_GROUND_TRUTH_H

#include "derive/derive.h"
#include "run/draw.h"

typedef struct GroundTruth {
    const Program *program;
    bool complete; /* these are all the spectators, and each finished or was stuck */
    Spectators finished, all_stuck;
    /* The smallest of each kind among those who were run, or NULL. */
    const Spectator *stuck, *misled, *look_alike;
} GroundTruth;

/* All of a small domain; of an endless one, the smallest and some of every size. */
GroundTruth ground_truth_of(Arena *arena, const Program *program, Random *random);

/* Whether the rule is stuck or wrong for one who finished. */
bool rule_misleads(const Program *program, const Expr *rule, size_t target, const Spectator *spectator);

/* What is wrong with a verdict on the truth's program, or NULL. Being undecided is never wrong. */
const char *verdict_complaint(Arena *arena, const Verdict *verdict, const GroundTruth *truth);

#endif
