/* The loops that carry out instructions, for each width of lane and each kind of processor. */
#ifndef BACHET_CROWD_LANES_KERNELS_H
#define BACHET_CROWD_LANES_KERNELS_H

#include "crowd/lanes/plan.h"

enum { LANES = 512, LANES_IN_A_BLOCK = 32, REGISTER_ALIGNMENT = 64 };

typedef struct Lanes {
    void *registers; /* each of LANES lanes */
    size_t blocks;   /* that are in use */
    uint8_t *doubts; /* for each lane */
    Arena *scratch;
} Lanes;

typedef struct Kernels {
    void (*run)(const Instruction *instructions, size_t count, const Lanes *lanes);
    /* These work on the first `count` lanes. A total wraps around, and a result is read without its scale. */
    uint32_t (*total)(const Lanes *lanes, uint32_t source, size_t count);
    void (*read)(const Lanes *lanes, const LaneResult *result, size_t count, int64_t *numbers);
    void (*write)(const Lanes *lanes, uint32_t destination, size_t count, const int64_t *numbers);
} Kernels;

/* With the vector instructions that this processor has, unless `portable`. The results are the same. */
const Kernels *kernels_for(unsigned lane_bits, bool portable);

#endif
