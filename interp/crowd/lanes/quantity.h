/* Arithmetic on the whole numbers in lanes, which emits instructions as it goes.
 *
 * Sums and constant multiples are put off until an instruction needs them, which fuses them into it. Like
 * terms are never collected, so each spectator still does every step. */
#ifndef BACHET_CROWD_LANES_QUANTITY_H
#define BACHET_CROWD_LANES_QUANTITY_H

#include "crowd/lanes/plan.h"

__extension__ typedef __int128 Wide;

/* In every lane not in doubt: `constant` plus each source times its factor, wrapped to the lane's width.
 * That lies within the bounds, which lie within ±largest. */
typedef struct Quantity {
    uint32_t count, sources[MOST_INPUTS];
    uint64_t factors[MOST_INPUTS], constant;
    int64_t low, high;
} Quantity;

/* Until registers are given out, an instruction's inputs are the indices of earlier instructions. */
typedef struct Emitter {
    Arena *arena;
    unsigned lane_bits;
    int64_t largest;
    Instructions instructions;
    HashIndex index;
    bool failed; /* something does not fit in these lanes; what is emitted after that is of no use */
} Emitter;

static inline bool quantity_is_constant(Quantity quantity) {
    return quantity.count == 0;
}

Quantity quantity_constant(Emitter *emitter, Wide number);
/* The result of an instruction, which is emitted unless an equal one was. Bounds beyond the lanes are allowed
 * only for one that doubts the lanes that pass them. */
Quantity quantity_emit(Emitter *emitter, Instruction instruction, Wide low, Wide high);
/* The instruction that holds it. */
uint32_t quantity_source(Emitter *emitter, Quantity quantity);
/* The same quantity from at most one source. */
Quantity quantity_gathered(Emitter *emitter, Quantity quantity);
/* An instruction on two inputs that needs nothing else. */
Quantity quantity_binary(Emitter *emitter, Opcode opcode, Quantity a, Quantity b, Wide low, Wide high);

Quantity quantity_add(Emitter *emitter, Quantity a, Quantity b);
Quantity quantity_negate(Quantity a);
Quantity quantity_multiply(Emitter *emitter, Quantity a, Quantity b);
Quantity quantity_times(Emitter *emitter, Quantity a, Wide factor);
/* As TERM_DIV and TERM_MOD. */
Quantity quantity_div(Emitter *emitter, Quantity a, Quantity b);
Quantity quantity_mod(Emitter *emitter, Quantity a, Quantity b);
Quantity quantity_equal(Emitter *emitter, Quantity a, Quantity b);

static inline Wide wide_min(Wide a, Wide b) {
    return a < b ? a : b;
}
static inline Wide wide_max(Wide a, Wide b) {
    return a > b ? a : b;
}

#endif
