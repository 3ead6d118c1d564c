/* What to tell the author of a trick that does not work: who fails, and how to mend it. All of it is
 * counted or proved, and none of it changes the verdict. */
#ifndef BACHET_DERIVE_ADVICE_ADVICE_H
#define BACHET_DERIVE_ADVICE_ADVICE_H

#include "derive/derive.h"

typedef enum MendKind { MEND_CONSTANT, MEND_QUESTION, MEND_DOMAIN } MendKind;

/* A change to the script, after which it is proved to work. */
typedef struct Mend {
    MendKind kind;
    Span span; /* the text to replace; empty for an insertion */
    const char *replacement;
    const char *advice; /* a sentence: `On line 4, change "add 2025" to "add 2026".` */
    const char *script; /* the whole mended text */
} Mend;

typedef struct Advice {
    /* The smallest spectator whom the author's rules get wrong, or NULL; a report leads with this one. */
    const Spectator *misled;
    size_t misled_target;

    uint64_t failing, population; /* both 0 unless everyone was counted */
    /* A condition on the choices that holds for exactly those who fail or, with `describes_working`, for
     * exactly the others. NULL if no short one was found. */
    const Expr *condition;
    bool describes_working;

    ARRAY(Mend) mends; /* the likeliest first. For an undecided trick, a bound that settles it. */
} Advice;

/* Does nothing for a trick that works. */
Advice advise(Arena *arena, Verdict *verdict, DeriveOptions options, const Fuel *fuel);

#endif
