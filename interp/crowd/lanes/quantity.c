#include "crowd/lanes/quantity.h"

#include <string.h>

static bool fits(const Emitter *emitter, Wide low, Wide high) {
    return low >= -emitter->largest && high <= emitter->largest;
}

Quantity quantity_constant(Emitter *emitter, Wide number) {
    if (!fits(emitter, number, number)) {
        emitter->failed = true;
        number = 0;
    }
    return (Quantity){.constant = (uint64_t)number, .low = (int64_t)number, .high = (int64_t)number};
}

static bool same_instruction(const Instruction *a, const Instruction *b) {
    return a->opcode == b->opcode && a->count == b->count && a->shift == b->shift &&
           memcmp(a->in, b->in, sizeof a->in) == 0 &&
           memcmp(a->factors, b->factors, sizeof a->factors) == 0 && a->constant == b->constant &&
           a->operand == b->operand && a->table == b->table && a->term == b->term;
}

static uint32_t intern(Emitter *emitter, const Instruction *instruction) {
    uint64_t hash = hash_mix(hash_mix(instruction->opcode, instruction->constant), instruction->operand);
    for (size_t i = 0; i < instruction->count; i++)
        hash = hash_mix(hash_mix(hash, instruction->in[i]), instruction->factors[i]);
    for (HashProbe probe = hash_probe(hash); hash_next(&emitter->index, &probe);)
        if (same_instruction(&emitter->instructions.items[probe.entry], instruction))
            return (uint32_t)probe.entry;
    hash_insert(emitter->arena, &emitter->index, hash, emitter->instructions.count);
    ARRAY_PUSH(emitter->arena, &emitter->instructions, *instruction);
    return (uint32_t)emitter->instructions.count - 1;
}

static int64_t clamped(const Emitter *emitter, Wide bound) {
    return (int64_t)wide_max(-emitter->largest, wide_min(bound, emitter->largest));
}

Quantity quantity_emit(Emitter *emitter, Instruction instruction, Wide low, Wide high) {
    /* Wider lanes are better than doubt. */
    if (!fits(emitter, low, high) && (emitter->lane_bits < 64 || instruction.opcode < OP_CHECKED_ADD))
        emitter->failed = true;
    return (Quantity){.count = 1,
                      .sources = {intern(emitter, &instruction)},
                      .factors = {1},
                      .low = clamped(emitter, low),
                      .high = clamped(emitter, high)};
}

static Instruction on_sum(Opcode opcode, Quantity sum) {
    Instruction instruction = {.opcode = opcode, .count = sum.count, .constant = sum.constant};
    for (size_t i = 0; i < sum.count; i++) {
        instruction.in[i] = sum.sources[i];
        instruction.factors[i] = sum.factors[i];
    }
    return instruction;
}

uint32_t quantity_source(Emitter *emitter, Quantity quantity) {
    if (quantity.count == 1 && quantity.factors[0] == 1 && quantity.constant == 0) return quantity.sources[0];
    const Instruction sum = on_sum(quantity.count ? OP_SUM : OP_CONSTANT, quantity);
    return intern(emitter, &sum);
}

Quantity quantity_gathered(Emitter *emitter, Quantity quantity) {
    if (quantity.count <= 1) return quantity;
    return quantity_emit(emitter, on_sum(OP_SUM, quantity), quantity.low, quantity.high);
}

Quantity quantity_binary(Emitter *emitter, Opcode opcode, Quantity a, Quantity b, Wide low, Wide high) {
    Instruction instruction = {.opcode = opcode, .count = 2};
    instruction.in[0] = quantity_source(emitter, a);
    instruction.in[1] = quantity_source(emitter, b);
    return quantity_emit(emitter, instruction, low, high);
}

/* This and the next wrap around, and leave the bounds to the caller. A wrapped part does no harm to a sum
 * that fits. */
static Quantity wrapped_sum(Emitter *emitter, Quantity a, Quantity b) {
    if (a.count + b.count > MOST_INPUTS && b.count > a.count) b = quantity_gathered(emitter, b);
    if (a.count + b.count > MOST_INPUTS) a = quantity_gathered(emitter, a);
    if (a.count + b.count > MOST_INPUTS) b = quantity_gathered(emitter, b);
    for (size_t i = 0; i < b.count; i++, a.count++) {
        a.sources[a.count] = b.sources[i];
        a.factors[a.count] = b.factors[i];
    }
    a.constant += b.constant;
    return a;
}

static Quantity wrapped_multiple(Quantity a, uint64_t factor) {
    for (size_t i = 0; i < a.count; i++) a.factors[i] *= factor;
    a.constant *= factor;
    return a;
}

static Quantity bounded(Quantity a, Wide low, Wide high) {
    a.low = (int64_t)low;
    a.high = (int64_t)high;
    return a;
}

Quantity quantity_add(Emitter *emitter, Quantity a, Quantity b) {
    const Wide low = (Wide)a.low + b.low;
    const Wide high = (Wide)a.high + b.high;
    if (!fits(emitter, low, high)) return quantity_binary(emitter, OP_CHECKED_ADD, a, b, low, high);
    return bounded(wrapped_sum(emitter, a, b), low, high);
}

Quantity quantity_negate(Quantity a) {
    return bounded(wrapped_multiple(a, UINT64_MAX), -a.high, -a.low);
}

Quantity quantity_multiply(Emitter *emitter, Quantity a, Quantity b) {
    const Wide corners[] = {(Wide)a.low * b.low, (Wide)a.low * b.high, (Wide)a.high * b.low,
                            (Wide)a.high * b.high};
    const Wide low = wide_min(wide_min(corners[0], corners[1]), wide_min(corners[2], corners[3]));
    const Wide high = wide_max(wide_max(corners[0], corners[1]), wide_max(corners[2], corners[3]));
    if (!fits(emitter, low, high)) return quantity_binary(emitter, OP_CHECKED_MULTIPLY, a, b, low, high);
    if (quantity_is_constant(b)) return bounded(wrapped_multiple(a, b.constant), low, high);
    if (quantity_is_constant(a)) return bounded(wrapped_multiple(b, a.constant), low, high);
    return quantity_binary(emitter, OP_MULTIPLY, a, b, low, high);
}

Quantity quantity_times(Emitter *emitter, Quantity a, Wide factor) {
    return quantity_multiply(emitter, a, quantity_constant(emitter, factor));
}

Quantity quantity_equal(Emitter *emitter, Quantity a, Quantity b) {
    const Quantity difference = wrapped_sum(emitter, a, quantity_negate(b));
    if (quantity_is_constant(difference)) return quantity_constant(emitter, a.low == b.low);
    return quantity_emit(emitter, on_sum(OP_IS_ZERO, difference), 0, 1);
}

/* For n from 0 to `most`, n div d is (n * m) >> s, where m is 2^s / d rounded up, whenever
 * most * (m * d - 2^s) < 2^s. This looks for such an m that keeps the product within a lane. */
static bool divide_within_lane(const Emitter *emitter, Quantity n, Wide most, Wide divisor,
                               Instruction *found) {
    for (uint32_t shift = 0; shift < emitter->lane_bits; shift++) {
        const Wide power = (Wide)1 << shift;
        const Wide multiplier = (power + divisor - 1) / divisor;
        if (most * multiplier >= (Wide)1 << emitter->lane_bits) return false;
        if (most * (multiplier * divisor - power) >= power) continue;
        *found = on_sum(OP_SHIFT, wrapped_multiple(n, (uint64_t)multiplier));
        found->shift = shift;
        return true;
    }
    return false;
}

/* With s = lane_bits - 1 + ceil(log2(d)), m fills a lane and serves for every n below 2^(lane_bits - 1). */
static Instruction divide_by_high_product(const Emitter *emitter, Quantity n, Wide divisor) {
    uint32_t bits = 1;
    while ((Wide)1 << bits < divisor) bits++;
    Instruction instruction = on_sum(OP_HIGH_PRODUCT, n);
    instruction.operand = (uint64_t)((((Wide)1 << (emitter->lane_bits - 1 + bits)) + divisor - 1) / divisor);
    instruction.shift = bits - 1;
    return instruction;
}

/* The divisor is at least 2. A multiple of it is taken off first, to start the dividend near 0. */
static Quantity divide_by_constant(Emitter *emitter, Quantity a, int64_t divisor) {
    const int64_t low = small_div(a.low, divisor);
    const int64_t high = small_div(a.high, divisor);
    if (quantity_is_constant(a)) return quantity_constant(emitter, low);
    const Wide most = a.high - (Wide)low * divisor;
    if (most > emitter->largest)
        return quantity_binary(emitter, OP_DIVIDE, a, quantity_constant(emitter, divisor), low, high);
    Quantity n = quantity_gathered(emitter, a);
    n.constant -= (uint64_t)low * (uint64_t)divisor;
    Instruction instruction;
    if (!divide_within_lane(emitter, n, most, divisor, &instruction))
        instruction = divide_by_high_product(emitter, n, divisor);
    Quantity quotient = quantity_emit(emitter, instruction, 0, high - low);
    quotient.constant = (uint64_t)low;
    return bounded(quotient, low, high);
}

Quantity quantity_div(Emitter *emitter, Quantity a, Quantity b) {
    if (!quantity_is_constant(b)) {
        const Wide most = wide_max(-a.low, a.high);
        return quantity_binary(emitter, OP_DIVIDE, a, b, a.low >= 0 && b.low >= 0 ? 0 : -most, most);
    }
    if (b.low < 0) return quantity_div(emitter, quantity_negate(a), quantity_negate(b));
    if (b.low <= 1) return b.low ? a : b;
    return divide_by_constant(emitter, a, b.low);
}

Quantity quantity_mod(Emitter *emitter, Quantity a, Quantity b) {
    a = quantity_gathered(emitter, a);
    if (quantity_is_constant(b) && !quantity_is_constant(a) && b.low > 0 && (b.low & (b.low - 1)) == 0) {
        Instruction mask = on_sum(OP_MASK, a);
        mask.operand = (uint64_t)b.low - 1;
        return quantity_emit(emitter, mask, 0, b.low - 1);
    }
    const Quantity quotient = quantity_div(emitter, a, b);
    const Quantity product = quantity_is_constant(b)
                                 ? wrapped_multiple(quotient, b.constant)
                                 : quantity_binary(emitter, OP_MULTIPLY, quotient, b, 0, 0);
    const Quantity rest = wrapped_sum(emitter, a, wrapped_multiple(product, UINT64_MAX));
    if (quantity_is_constant(rest)) return quantity_constant(emitter, (int64_t)rest.constant);
    if (b.low > 0) return bounded(rest, 0, b.high - 1);
    return bounded(rest, wide_min(0, wide_min(a.low, b.low)), wide_max(0, wide_max(a.high, b.high)));
}
