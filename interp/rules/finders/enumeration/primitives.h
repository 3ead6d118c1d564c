/* The operations of which small expressions are built, each done on a few rows of machine words at once. */
#ifndef BACHET_RULES_FINDERS_ENUMERATION_PRIMITIVES_H
#define BACHET_RULES_FINDERS_ENUMERATION_PRIMITIVES_H

#include "rules/data/formula.h"

enum { CANDIDATE_ROWS = 20, CANDIDATE_BITS = 52 };

typedef enum PrimitiveTrait {
    PRIMITIVE_COMMUTES = 1,
    PRIMITIVE_ADDS = 2,
    PRIMITIVE_SCALES = 4,
    PRIMITIVE_TAKES_CONSTANT_FIRST = 8,
    PRIMITIVE_IS_RARE = 16, /* it is left out of the deepest level */
    PRIMITIVE_SHUNS_CONSTANTS = 32,
    PRIMITIVE_NEEDS_CONSTANT = 64,
} PrimitiveTrait;

typedef struct Primitive {
    /* False if it is stuck, not whole, or past CANDIDATE_BITS in some row. */
    bool (*apply)(const int64_t *left, const int64_t *right, int64_t *results);
    const char *formula; /* of x and y */
    unsigned traits;
} Primitive;

typedef struct Primitives {
    const Primitive *items;
    size_t count;
} Primitives;

extern const Primitives unary_primitives, binary_primitives;

/* `right` is NULL for a primitive on one number. */
Expr *primitive_expr(const Dataset *data, const Primitive *primitive, Expr *left, Expr *right);

#endif
