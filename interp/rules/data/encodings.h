/* How the answers encode the secrets. Fitting an answer to the secrets shows what to take away from it and
 * what to divide it by: from r = 100a + 10b + c + 250 come the sum `r - 250` and the divisors 100 and 10. */
#ifndef BACHET_RULES_DATA_ENCODINGS_H
#define BACHET_RULES_DATA_ENCODINGS_H

#include "rules/fit/fit.h"

/* A sum of knowns, with whole values. */
typedef struct Encoding {
    Addends addends;
    const Column *column; /* their sum */
    /* If weights are known: the sum plus `offset` is a sum of multiples of secrets. */
    int64_t offset;
    Integers weights; /* from 2 up, largest first */
} Encoding;

typedef struct Encodings {
    Columns secrets;       /* the targets and the secret choices that are numbers, lists taken apart */
    ARRAY(Encoding) items; /* those with weights, then each number by itself */
    Integers divisors;     /* likeliest first */
} Encodings;

const Encodings *dataset_encodings(Dataset *data);
/* `multiple` times the encoding's sum, plus a constant. */
Expr *encoding_written(Arena *arena, const Encoding *encoding, int64_t multiple, int64_t constant);

#endif
