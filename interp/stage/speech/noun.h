/* The noun for an expression, with what it takes to put one noun inside another: "x plus 1" is bracketed in
 * "the square of (x plus 1)", so that a spectator can read it in one way only. */
#ifndef BACHET_STAGE_SPEECH_NOUN_H
#define BACHET_STAGE_SPEECH_NOUN_H

#include "stage/speech/english.h"

/* How easily a noun comes apart among other words. */
typedef enum Looseness {
    LOOSE_AS_FIGURE,  /* 7, y, "gap" */
    LOOSE_AS_NAME,    /* the number you chose */
    LOOSE_AS_PHRASE,  /* the square of y; 7/2 */
    LOOSE_AS_PRODUCT, /* 3 times y; y written backwards */
    LOOSE_AS_SUM,     /* y plus 1 */
    LOOSE_AS_CLAUSE,  /* y, rounded down */
} Looseness;

typedef struct Noun {
    const char *text;
    Looseness looseness;
} Noun;

Noun noun_of(const Speaker *speaker, const Expr *expr);
/* Its text, in brackets if it is looser than this. */
const char *noun_within(const Speaker *speaker, const Expr *expr, Looseness loosest);
/* The same, but "it" for the running number. */
const char *noun_or_it(const Speaker *speaker, const Expr *expr, Looseness loosest);

/* In a pattern, $1, $2, ... stand for the nouns of the parts. @1 may also be "it", and #1 stands where only a
 * figure reads well: "in base #2". */
Noun noun_from_pattern(const Speaker *speaker, const char *pattern, const Exprs *parts);
/* For a pattern that is no noun, but a sentence or a part of one. */
const char *noun_fill(const Speaker *speaker, const char *pattern, const Exprs *parts, Looseness loosest);

/* "x, y and 7". `joint` stands before the last. */
Noun noun_of_items(const Speaker *speaker, const Exprs *items, const char *joint);

/* The parts of noun_of, for what the performer does not know. */
Noun noun_of_operator(const Speaker *speaker, const Expr *expr);
Noun noun_of_call(const Speaker *speaker, const Expr *call);

/* The body of a short function with the call's arguments in place, or NULL. `inner` is to speak it. */
const Expr *noun_inline(const Speaker *speaker, const Expr *call, Speaker *inner);

#endif
