/* Included by kernels.c once for each set of kernels, with LANE_BITS, TARGET and NAMED defined. The loops
 * are plain, for the compiler to turn into whatever vector instructions TARGET allows. */
#if LANE_BITS == 32
#define Lane uint32_t
#define Signed int32_t
#define Product uint64_t
#define LARGEST INT32_MAX
#else
#define Lane uint64_t
#define Signed int64_t
#define Product DoubleWord
#define LARGEST INT64_MAX
#endif

#define KERNEL(name)                                                                                         \
    TARGET static inline void NAMED(name)(const Instruction *step, size_t blocks, Lane *restrict out,        \
                                          const Lane *restrict a, const Lane *restrict b,                    \
                                          const Lane *restrict c, const Lane *restrict d)
#define EACH_LANE _Pragma("GCC unroll 4") for (size_t i = 0; i < blocks * LANES_IN_A_BLOCK; i++)

KERNEL(sum) {
    const Lane constant = (Lane)step->constant;
    const Lane p = (Lane)step->factors[0], q = (Lane)step->factors[1];
    const Lane r = (Lane)step->factors[2], s = (Lane)step->factors[3];
    switch (step->count) {
    case 0: EACH_LANE out[i] = constant; break;
    case 1: EACH_LANE out[i] = constant + p * a[i]; break;
    case 2: EACH_LANE out[i] = constant + p * a[i] + q * b[i]; break;
    case 3: EACH_LANE out[i] = constant + p * a[i] + q * b[i] + r * c[i]; break;
    default: EACH_LANE out[i] = constant + p * a[i] + q * b[i] + r * c[i] + s * d[i]; break;
    }
}

KERNEL(is_zero) {
    const Lane wanted = 0 - (Lane)step->constant;
    const Lane p = (Lane)step->factors[0], q = (Lane)step->factors[1];
    const Lane r = (Lane)step->factors[2], s = (Lane)step->factors[3];
    switch (step->count) {
    case 1: EACH_LANE out[i] = wanted == p * a[i]; break;
    case 2: EACH_LANE out[i] = wanted == p * a[i] + q * b[i]; break;
    case 3: EACH_LANE out[i] = wanted == p * a[i] + q * b[i] + r * c[i]; break;
    default: EACH_LANE out[i] = wanted == p * a[i] + q * b[i] + r * c[i] + s * d[i]; break;
    }
}

#if defined(AVX2) && LANE_BITS == 32
/* Compilers widen and repack the lanes for this, at twice the cost of taking the even and the odd in turn. */
TARGET static inline void NAMED(high_product)(const Instruction *step, size_t blocks, Lane *restrict out,
                                              const Lane *restrict a) {
    const __m256i factor = _mm256_set1_epi32((int)step->factors[0]);
    const __m256i constant = _mm256_set1_epi32((int)step->constant);
    const __m256i multiplier = _mm256_set1_epi32((int)step->operand);
    const __m256i shift = _mm256_set1_epi32((int)step->shift);
#pragma GCC unroll 4
    for (size_t i = 0; i < blocks * LANES_IN_A_BLOCK; i += 8) {
        const __m256i sum = _mm256_add_epi32(
            _mm256_mullo_epi32(_mm256_load_si256((const __m256i *)(a + i)), factor), constant);
        const __m256i even = _mm256_srli_epi64(_mm256_mul_epu32(sum, multiplier), 32);
        const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(sum, 32), multiplier);
        _mm256_store_si256((__m256i *)(out + i),
                           _mm256_srlv_epi32(_mm256_blend_epi32(even, odd, 0xAA), shift));
    }
}
#else
TARGET static inline void NAMED(high_product)(const Instruction *step, size_t blocks, Lane *restrict out,
                                              const Lane *restrict a) {
    const Lane factor = (Lane)step->factors[0], constant = (Lane)step->constant,
               multiplier = (Lane)step->operand;
    const uint32_t shift = step->shift;
    EACH_LANE out[i] = (Lane)((Product)(factor * a[i] + constant) * multiplier >> LANE_BITS) >> shift;
}
#endif

TARGET static inline Lane NAMED(floor_quotient)(Lane a, Lane b) {
    /* Only a lane in doubt holds the least number, whose quotient by -1 would trap. */
    const Signed dividend = (Signed)a < -LARGEST ? -LARGEST : (Signed)a;
    const Signed divisor = (Signed)(b | (b == 0));
#if LANE_BITS == 32
    const Signed quotient =
        (Signed)((double)dividend / divisor); /* exact at this size, and has a vector form */
#else
    const Signed quotient = dividend / divisor;
#endif
    const Signed rest = dividend - quotient * divisor;
    return (Lane)(quotient - ((rest != 0) & ((rest ^ divisor) < 0))) & (0 - (Lane)(b != 0));
}

KERNEL(plain) {
    (void)d;
    const Lane factor = (Lane)step->factors[0], constant = (Lane)step->constant,
               operand = (Lane)step->operand;
    const uint32_t shift = step->shift;
    const int64_t *restrict table = step->table;
    switch (step->opcode) {
    case OP_SHIFT: EACH_LANE out[i] = (factor * a[i] + constant) >> shift; break;
    case OP_MASK: EACH_LANE out[i] = (factor * a[i] + constant) & operand; break;
    case OP_MULTIPLY: EACH_LANE out[i] = a[i] * b[i]; break;
    case OP_DIVIDE: EACH_LANE out[i] = NAMED(floor_quotient)(a[i], b[i]); break;
    case OP_MIN: EACH_LANE out[i] = (Lane)((Signed)a[i] < (Signed)b[i] ? (Signed)a[i] : (Signed)b[i]); break;
    case OP_MAX: EACH_LANE out[i] = (Lane)((Signed)a[i] > (Signed)b[i] ? (Signed)a[i] : (Signed)b[i]); break;
    case OP_LESS: EACH_LANE out[i] = (Signed)a[i] < (Signed)b[i]; break;
    case OP_AND: EACH_LANE out[i] = a[i] & b[i]; break;
    case OP_OR: EACH_LANE out[i] = a[i] | b[i]; break;
    case OP_SELECT: EACH_LANE out[i] = c[i] ^ ((b[i] ^ c[i]) & (0 - a[i])); break;
    default: EACH_LANE out[i] = (Lane)table[a[i] < operand ? a[i] : operand]; break;
    }
}

TARGET static void NAMED(doubting)(const Instruction *step, const Lanes *lanes, Lane *restrict out,
                                   const Lane *restrict a, const Lane *restrict b) {
    const size_t blocks = lanes->blocks;
    uint8_t *restrict doubts = lanes->doubts;
    const Lane least = (Lane)LARGEST + 1;
    if (step->opcode == OP_DOUBT) {
        EACH_LANE doubts[i] |= a[i] != 0;
    } else if (step->opcode == OP_CHECKED_ADD) {
        EACH_LANE {
            out[i] = a[i] + b[i];
            doubts[i] |=
                (uint8_t)(((a[i] ^ out[i]) & (b[i] ^ out[i])) >> (LANE_BITS - 1) | (out[i] == least));
        }
    } else {
        EACH_LANE {
            Signed product = 0;
            const bool overflows = __builtin_mul_overflow((Signed)a[i], (Signed)b[i], &product);
            out[i] = (Lane)product;
            doubts[i] |= (uint8_t)(overflows | (out[i] == least));
        }
    }
}

TARGET static void NAMED(apply)(const Instruction *step, const Lanes *lanes, Lane *out, const Lane *a,
                                const Lane *b) {
    const ArenaMark mark = arena_mark(lanes->scratch);
    for (size_t i = 0; i < lanes->blocks * LANES_IN_A_BLOCK; i++) {
        const int64_t inputs[2] = {(Signed)a[i], step->count > 1 ? (Signed)b[i] : 0};
        int64_t result = 0;
        if (!lanes->doubts[i])
            lanes->doubts[i] = !apply_in_lane(lanes->scratch, step, inputs, LARGEST, &result);
        out[i] = (Lane)result;
    }
    arena_release(lanes->scratch, mark);
}

TARGET static inline Lane *NAMED(register_at)(const Lanes *lanes, size_t index) {
    return (Lane *)__builtin_assume_aligned(lanes->registers, REGISTER_ALIGNMENT) + index * LANES;
}

TARGET static void NAMED(run)(const Instruction *steps, size_t count, const Lanes *lanes) {
    for (const Instruction *step = steps; count > 0; step++, count--) {
        Lane *out = NAMED(register_at)(lanes, step->out);
        const Lane *a = NAMED(register_at)(lanes, step->in[0]), *b = NAMED(register_at)(lanes, step->in[1]);
        const Lane *c = NAMED(register_at)(lanes, step->in[2]), *d = NAMED(register_at)(lanes, step->in[3]);
        switch (step->opcode) {
        case OP_CONSTANT:
        case OP_SUM: NAMED(sum)(step, lanes->blocks, out, a, b, c, d); break;
        case OP_IS_ZERO: NAMED(is_zero)(step, lanes->blocks, out, a, b, c, d); break;
        case OP_HIGH_PRODUCT: NAMED(high_product)(step, lanes->blocks, out, a); break;
        case OP_CHECKED_ADD:
        case OP_CHECKED_MULTIPLY:
        case OP_DOUBT: NAMED(doubting)(step, lanes, out, a, b); break;
        case OP_APPLY: NAMED(apply)(step, lanes, out, a, b); break;
        default: NAMED(plain)(step, lanes->blocks, out, a, b, c, d); break;
        }
    }
}

TARGET static uint32_t NAMED(total)(const Lanes *lanes, uint32_t source, size_t count) {
    const Lane *numbers = NAMED(register_at)(lanes, source);
    Lane sum = 0;
    /* Four quarters at once, so that few additions wait for the one before. */
    if (count == LANES) {
        for (size_t i = 0; i < LANES / 4; i++)
            sum += (numbers[i] + numbers[i + LANES / 4]) +
                   (numbers[i + LANES / 2] + numbers[i + LANES - LANES / 4]);
    } else {
        for (size_t i = 0; i < count; i++) sum += numbers[i];
    }
    return (uint32_t)sum;
}

TARGET static void NAMED(read)(const Lanes *lanes, const LaneResult *result, size_t count,
                               int64_t *restrict numbers) {
    const Lane *restrict source = NAMED(register_at)(lanes, result->source);
    const Lane factor = (Lane)result->factor, constant = (Lane)result->constant;
    for (size_t i = 0; i < count; i++) numbers[i] = (Signed)(factor * source[i] + constant);
}

TARGET static void NAMED(write)(const Lanes *lanes, uint32_t destination, size_t count,
                                const int64_t *restrict numbers) {
    Lane *restrict out = NAMED(register_at)(lanes, destination);
    for (size_t i = 0; i < count; i++) out[i] = (Lane)numbers[i];
}

static const Kernels NAMED(kernels) = {NAMED(run), NAMED(total), NAMED(read), NAMED(write)};

#undef Lane
#undef Signed
#undef Product
#undef LARGEST
#undef KERNEL
#undef EACH_LANE
#undef LANE_BITS
#undef NAMED
