/* The operations of which small expressions are built, each done on a few rows of machine words at once. */
#ifndef BACHET_RULES_MOVES_H
#define BACHET_RULES_MOVES_H

#include "rules/sample.h"

enum { BANK_ROWS = 20, BANK_BITS = 52 };

typedef enum MoveTrait {
    MOVE_COMMUTES = 1,
    MOVE_ADDS = 2,
    MOVE_SCALES = 4,
    MOVE_TAKES_CONSTANT_FIRST = 8,
    MOVE_IS_RARE = 16,
    MOVE_SHUNS_CONSTANTS = 32,
    MOVE_NEEDS_CONSTANT = 64,
} MoveTrait;

typedef struct Move {
    /* False if it is stuck, not whole, or past BANK_BITS in some row. */
    bool (*apply)(const int64_t *left, const int64_t *right, int64_t *results);
    unsigned traits;
    /* It is written by `write` if that is set, else as a call of `function` if `is_call`, else as
     * `operation`. */
    Operator operation;
    bool is_call;
    BuiltinId function;
    Expr *(*write)(Arena *arena, Expr *const *operands);
} Move;

typedef struct Moves {
    const Move *items;
    size_t count;
} Moves;

Moves moves_on_one(void);
Moves moves_on_two(void);
/* `right` is NULL for a move on one number. */
Expr *move_expr(Arena *arena, const Move *move, Expr *left, Expr *right);

#endif
