/* Random scripts on the digits of a number of any size. Each compiles. */
#ifndef BACHET_TESTS_DIGIT_GENERATOR_H
#define BACHET_TESTS_DIGIT_GENERATOR_H

#include "base/arena.h"
#include "base/random.h"

const char *generate_digit_script(Arena *arena, Random *random);

#endif
