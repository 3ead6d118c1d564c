/* What the script's text suggests about a rule. The finders work without any of it, and find more with it. */
#ifndef BACHET_RULES_DATA_HINTS_H
#define BACHET_RULES_DATA_HINTS_H

#include "rules/find.h"
#include "rules/math/integers.h"

typedef struct Hints {
    /* What the steps mention, a rule is likely to mention too. Each is here once, in the script's order.
     * The `as` rules, the examples and the patter are not read. */
    Integers numbers;      /* from 2 up */
    Integers divisors;     /* those of them that something is divided by */
    bool has_other_moduli; /* it takes a remainder by something that is not a plain number */
    Values texts;
    /* What the performer does not know, but may find on the way to the goal. */
    Indices secrets, workings; /* slots: of the secret choices, and of the names that `let` binds */
    /* The steps, and which of the targets is sought. */
    const Evidence *steps;
    size_t target;
} Hints;

Hints hints_read(Arena *arena, const Evidence *evidence, size_t target);
/* The script's numbers, then products of them up to `most`, such as the 27 of three rounds of `triple`. */
Integers hints_products(Arena *arena, const Hints *hints, int64_t most);
/* What the performer can work out by doing the steps forwards, or undoing them from an answer: the target if
 * it can be reached, and the last numbers that can be on the way to it. These are guesses: undoing a square,
 * say, takes the root that is not negative. */
Exprs hints_undo_steps(Arena *arena, const Hints *hints, const Fuel *fuel);

#endif
