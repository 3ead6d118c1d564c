/* The numbers and texts that a script mentions, which its rule is likely to mention too. */
#ifndef BACHET_RULES_CONSTANTS_H
#define BACHET_RULES_CONSTANTS_H

#include "rules/sample.h"

/* Each once, in the script's order. Rules, examples and patter are not read. */
typedef struct Constants {
    Wholes wholes;   /* from 2 up */
    Wholes divisors; /* those of them that something is divided by */
    Values texts;
} Constants;

const Constants *search_constants(Search *search);
/* The texts that are values of the column, or items of them, in the script's order. */
Values column_texts(const Sample *sample, const Column *column);
/* Adds a number from 2 up, if it is new and there is room. */
void wholes_include(Arena *arena, Wholes *wholes, int64_t number);

#endif
