/* Terms, compiled to instructions that each work on a whole batch of spectators: one in each lane.
 *
 * A lane holds a whole number of 32 bits if the ranges show that all do, else of 64. A fraction is held
 * multiplied by a fixed scale. A lane whose result may not be true (it overflowed, or a division by a
 * variable left a remainder) is marked as in doubt, and its terms are evaluated again, exactly. */
#ifndef BACHET_CROWD_LANES_PLAN_H
#define BACHET_CROWD_LANES_PLAN_H

#include "symbolic/term.h"

/* How a random crowd draws a variable. */
typedef enum AxisDraw { AXIS_EVENLY, AXIS_HUMAN_FROM, AXIS_HUMAN_INTEGERS } AxisDraw;

/* A variable and the values that it takes. Lanes hold its offset from `low`. */
typedef struct Axis {
    const Term *variable;
    Value low;
    uint64_t size;
    AxisDraw draw;
} Axis;

typedef ARRAY(Axis) Axes;

enum { MOST_INPUTS = 4 };

/* Below, a, b and c are the inputs, and `sum` is `constant` plus each input times its factor. Arithmetic
 * wraps around, and no instruction can trap, whatever the lanes in doubt hold. */
typedef enum Opcode {
    OP_AXIS,         /* filled from outside */
    OP_CONSTANT,     /* `constant`, filled once */
    OP_SUM,          /* sum */
    OP_IS_ZERO,      /* sum = 0 */
    OP_SHIFT,        /* sum >> shift, unsigned; one input */
    OP_MASK,         /* sum & operand; one input */
    OP_HIGH_PRODUCT, /* the upper half of sum * operand, >> shift, unsigned; one input */
    OP_MULTIPLY,
    OP_DIVIDE, /* rounds down, and a/0 is 0 */
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_AND,
    OP_OR,
    OP_SELECT, /* b if a, else c */
    OP_TABLE,  /* item a of `table`, whose last index is `operand` */
    /* The rest may put a lane in doubt. */
    OP_CHECKED_ADD,
    OP_CHECKED_MULTIPLY,
    OP_DOUBT, /* where a is not 0 */
    OP_APPLY, /* `term`, lane by lane, on the inputs divided by their factors */
} Opcode;

typedef struct Instruction {
    Opcode opcode;
    uint32_t count, shift;
    uint32_t out, in[MOST_INPUTS]; /* registers; `out` is none of the inputs */
    uint64_t factors[MOST_INPUTS], constant, operand;
    const int64_t *table;
    const Term *term;
} Instruction;

typedef ARRAY(Instruction) Instructions;

/* Where a result is: (factor * register + constant) / scale. With a factor of 0 no register is read. */
typedef struct LaneResult {
    uint32_t source;
    uint64_t factor, constant;
    int64_t scale;
} LaneResult;

typedef struct Plan {
    Axes axes;          /* the i-th is in register i */
    Terms roots, terms; /* `terms` is all below the roots */
    /* Where each root, and each part of each term, stands among the terms. Set if lanes may be in doubt. */
    const uint32_t *root_places, *part_places;
    size_t variable_count;
    unsigned lane_bits;
    bool exact_only; /* the terms do not fit in lanes, so all are in doubt and there are no results */
    bool may_doubt;
    Instructions constants, steps;
    size_t exact_steps; /* how many of the steps are OP_APPLY */
    size_t registers;
    LaneResult *results; /* for each root */
} Plan;

/* Every variable below the roots has an axis, within its range. */
const Plan *plan_compile(Arena *arena, const Terms *roots, const Axes *axes);

#endif
