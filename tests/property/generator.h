/* Random scripts over every construct of the language. Each compiles; few are good tricks. */
#ifndef BACHET_TESTS_GENERATOR_H
#define BACHET_TESTS_GENERATOR_H

#include "base/arena.h"
#include "base/random.h"

typedef enum Domains {
    DOMAINS_SMALL,     /* at most a few thousand spectators, with negative numbers and fractions */
    DOMAINS_ENDLESS,   /* the first choice has no end */
    DOMAINS_DIGITS,    /* nor has the list of its digits, which is cut up and scrambled */
    DOMAINS_FORGETFUL, /* many small choices, most of which soon stop mattering */
} Domains;

const char *generate_script(Arena *arena, Random *random, Domains domains);

#endif
