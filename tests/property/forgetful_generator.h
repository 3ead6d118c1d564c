/* Random scripts that choose again and again, and forget what was chosen. */
#ifndef BACHET_TESTS_FORGETFUL_GENERATOR_H
#define BACHET_TESTS_FORGETFUL_GENERATOR_H

#include "base/arena.h"
#include "base/random.h"

const char *generate_forgetful_script(Arena *arena, Random *random);

#endif
