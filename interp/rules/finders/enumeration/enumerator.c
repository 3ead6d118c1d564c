#include "rules/finders/enumeration/enumerator.h"

#include <string.h>

enum { TRIES_BETWEEN_CHECKS = 256, WORK_FOR_A_TRY = 200 };

static bool is_new(const Enumerator *enumerator, const Candidate *candidate, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < CANDIDATE_ROWS; i++)
        *hash = (*hash + (uint64_t)candidate->values[i]) * 0x9E3779B97F4A7C15U;
    *hash = hash_mix(*hash, *hash >> 32);
    for (HashProbe probe = hash_probe(*hash); hash_next(&enumerator->index, &probe);)
        if (memcmp(enumerator->all.items[probe.entry]->values, candidate->values, sizeof candidate->values) ==
            0)
            return false;
    return true;
}

static void keep(Enumerator *enumerator, const Candidate *candidate, size_t level, uint64_t hash) {
    Candidate *kept = arena_copy(enumerator->arena, candidate, 1, sizeof *candidate);
    kept->place = enumerator->all.count;
    hash_insert(enumerator->arena, &enumerator->index, hash, enumerator->all.count);
    ARRAY_PUSH(enumerator->arena, &enumerator->all, kept);
    ARRAY_PUSH(enumerator->arena, &enumerator->levels[level], kept);
}

static bool all_alike(const int64_t *values) {
    for (size_t i = 1; i < CANDIDATE_ROWS; i++)
        if (values[i] != values[0]) return false;
    return true;
}

void enumerator_add_leaf(Enumerator *enumerator, Expr *leaf, const int64_t *values) {
    Candidate candidate = {.leaf = leaf, .cost = expr_cost(leaf), .is_constant = all_alike(values)};
    memcpy(candidate.values, values, sizeof candidate.values);
    uint64_t hash = 0;
    if (is_new(enumerator, &candidate, &hash)) keep(enumerator, &candidate, 0, hash);
}

static bool try_primitive(Enumerator *enumerator, const Primitive *primitive, const Candidate *left,
                          const Candidate *right, size_t level) {
    if (enumerator->tries_left == 0) return false;
    if (--enumerator->tries_left % TRIES_BETWEEN_CHECKS == 0 &&
        !search_burn(enumerator->search, (Work)TRIES_BETWEEN_CHECKS * WORK_FOR_A_TRY))
        return false;
    Candidate candidate;
    if (!primitive->apply(left->values, right ? right->values : NULL, candidate.values) ||
        all_alike(candidate.values))
        return true;
    candidate.primitive = primitive;
    candidate.leaf = NULL;
    candidate.left = left;
    candidate.right = right;
    candidate.cost = left->cost + (right ? right->cost : 0) + COST_OF_NODE;
    candidate.is_constant = false;
    if (level < MOST_PRIMITIVES) {
        uint64_t hash = 0;
        if (!is_new(enumerator, &candidate, &hash)) return true;
        keep(enumerator, &candidate, level, hash);
    }
    return enumerator->watch(enumerator->context, &candidate);
}

static bool is_linear(const Primitive *primitive, const Candidate *right) {
    return primitive->traits & PRIMITIVE_ADDS || (primitive->traits & PRIMITIVE_SCALES && right->is_constant);
}

bool candidate_is_linear(const Candidate *candidate) {
    return candidate->primitive && is_linear(candidate->primitive, candidate->right);
}

static bool is_worth_trying(const Primitive *primitive, const Candidate *left, const Candidate *right,
                            size_t level) {
    if (left->is_constant && (right->is_constant || !(primitive->traits & PRIMITIVE_TAKES_CONSTANT_FIRST)))
        return false;
    if (primitive->traits & (right->is_constant ? PRIMITIVE_SHUNS_CONSTANTS : PRIMITIVE_NEEDS_CONSTANT))
        return false;
    if (primitive->traits & PRIMITIVE_COMMUTES && !right->is_constant && left->place > right->place)
        return false;
    /* The linear fit that follows does the last sums and multiples. */
    return level < MOST_PRIMITIVES || !(is_linear(primitive, right) || primitive->traits & PRIMITIVE_IS_RARE);
}

static bool try_pairs(Enumerator *enumerator, Candidates lefts, Candidates rights, size_t level) {
    const Primitives primitives = binary_primitives;
    for (size_t i = 0; i < lefts.count; i++)
        for (size_t k = 0; k < rights.count; k++)
            for (size_t m = 0; m < primitives.count; m++)
                if (is_worth_trying(&primitives.items[m], lefts.items[i], rights.items[k], level) &&
                    !try_primitive(enumerator, &primitives.items[m], lefts.items[i], rights.items[k], level))
                    return false;
    return true;
}

static bool try_singles(Enumerator *enumerator, Candidates operands, size_t level) {
    const Primitives primitives = unary_primitives;
    for (size_t i = 0; i < operands.count; i++)
        for (size_t m = 0; m < primitives.count && !operands.items[i]->is_constant; m++)
            if (!try_primitive(enumerator, &primitives.items[m], operands.items[i], NULL, level))
                return false;
    return true;
}

bool enumerator_build(Enumerator *enumerator, size_t level) {
    const Candidates *levels = enumerator->levels;
    /* Of two expressions with the same values the first is kept, so the shorter ones go first. */
    if (level == 1)
        return try_singles(enumerator, levels[0], 1) && try_pairs(enumerator, levels[0], levels[0], 1);
    if (level == MOST_PRIMITIVES && !try_pairs(enumerator, levels[1], levels[1], level)) return false;
    /* One operand at a time, so that a search that is cut short has tried every primitive on the simplest. */
    for (size_t i = 0; i < levels[level - 1].count; i++) {
        const Candidates one = {&levels[level - 1].items[i], 1, 1};
        if (!try_singles(enumerator, one, level) || !try_pairs(enumerator, one, levels[0], level) ||
            !try_pairs(enumerator, levels[0], one, level))
            return false;
    }
    return true;
}

Expr *candidate_expr(const Dataset *data, const Candidate *candidate) {
    if (!candidate->primitive) return candidate->leaf;
    Expr *right = candidate->right ? candidate_expr(data, candidate->right) : NULL;
    return primitive_expr(data, candidate->primitive, candidate_expr(data, candidate->left), right);
}
