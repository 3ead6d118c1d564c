#include "crowd/lanes/kernels.h"

#include "symbolic/traverse.h"

__extension__ typedef unsigned __int128 DoubleWord;

/* OP_APPLY for one lane. False unless the result is whole and within ±largest. */
static bool apply_in_lane(Arena *arena, const Instruction *instruction, const int64_t inputs[2],
                          int64_t largest, int64_t *result) {
    enum { LARGEST_EXPONENT = 64 };
    if (instruction->term->kind == TERM_POWER &&
        (inputs[1] > LARGEST_EXPONENT || inputs[1] < -LARGEST_EXPONENT))
        return false;
    Value parts[2];
    for (size_t i = 0; i < instruction->count; i++)
        parts[i] =
            instruction->factors[i] == 1
                ? value_small(inputs[i])
                : number_divide(arena, value_small(inputs[i]), value_small((int64_t)instruction->factors[i]));
    const Value value = term_apply(arena, instruction->term, parts);
    if (value.kind != VALUE_SMALL || value.small > largest || value.small < -largest) return false;
    *result = value.small;
    return true;
}

#define TARGET
#define LANE_BITS 32
#define NAMED(name) name##_32
#include "crowd/lanes/kernels_template.h"
#define LANE_BITS 64
#define NAMED(name) name##_64
#include "crowd/lanes/kernels_template.h"
#undef TARGET

#ifdef __x86_64__
#include <immintrin.h>
#define AVX2
#define TARGET __attribute__((target("avx2,bmi2")))
#define LANE_BITS 32
#define NAMED(name) name##_32_avx2
#include "crowd/lanes/kernels_template.h"
#define LANE_BITS 64
#define NAMED(name) name##_64_avx2
#include "crowd/lanes/kernels_template.h"
#endif

const Kernels *kernels_for(unsigned lane_bits, bool portable) {
#ifdef __x86_64__
    if (!portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return lane_bits == 32 ? &kernels_32_avx2 : &kernels_64_avx2;
#else
    (void)portable;
#endif
    return lane_bits == 32 ? &kernels_32 : &kernels_64;
}
