#include "rules/bank.h"

#include <string.h>

enum { TRIES_BETWEEN_CHECKS = 256, WORK_FOR_A_TRY = 150 };

static bool is_new(const Bank *bank, const Deposit *deposit, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < BANK_ROWS; i++)
        *hash = (*hash + (uint64_t)deposit->values[i]) * 0x9E3779B97F4A7C15U;
    *hash = hash_mix(*hash, *hash >> 32);
    for (HashProbe probe = hash_probe(*hash); hash_next(&bank->index, &probe);)
        if (memcmp(bank->all.items[probe.entry]->values, deposit->values, sizeof deposit->values) == 0)
            return false;
    return true;
}

static void keep(Bank *bank, const Deposit *deposit, size_t level, uint64_t hash) {
    Deposit *kept = arena_copy(bank->arena, deposit, 1, sizeof *deposit);
    kept->place = bank->all.count;
    hash_insert(bank->arena, &bank->index, hash, bank->all.count);
    ARRAY_PUSH(bank->arena, &bank->all, kept);
    ARRAY_PUSH(bank->arena, &bank->levels[level], kept);
}

static bool all_alike(const int64_t *values) {
    for (size_t i = 1; i < BANK_ROWS; i++)
        if (values[i] != values[0]) return false;
    return true;
}

void bank_add_leaf(Bank *bank, Expr *leaf, const int64_t *values) {
    Deposit deposit = {.leaf = leaf, .cost = expr_cost(leaf), .is_constant = all_alike(values)};
    memcpy(deposit.values, values, sizeof deposit.values);
    uint64_t hash = 0;
    if (is_new(bank, &deposit, &hash)) keep(bank, &deposit, 0, hash);
}

static bool try_move(Bank *bank, const Move *move, const Deposit *left, const Deposit *right, size_t level) {
    if (bank->tries_left == 0) return false;
    if (--bank->tries_left % TRIES_BETWEEN_CHECKS == 0 &&
        !search_spend(bank->search, (uint64_t)TRIES_BETWEEN_CHECKS * WORK_FOR_A_TRY))
        return false;
    Deposit deposit;
    if (!move->apply(left->values, right ? right->values : NULL, deposit.values) || all_alike(deposit.values))
        return true;
    deposit.move = move;
    deposit.leaf = NULL;
    deposit.left = left;
    deposit.right = right;
    deposit.cost = left->cost + (right ? right->cost : 0) + COST_OF_NODE;
    deposit.is_constant = false;
    if (level < DEEPEST_BANK) {
        uint64_t hash = 0;
        if (!is_new(bank, &deposit, &hash)) return true;
        keep(bank, &deposit, level, hash);
    }
    return bank->watch(bank->context, &deposit);
}

static bool is_linear(const Move *move, const Deposit *right) {
    return move->traits & MOVE_ADDS || (move->traits & MOVE_SCALES && right->is_constant);
}

bool deposit_is_linear(const Deposit *deposit) {
    return deposit->move && is_linear(deposit->move, deposit->right);
}

static bool is_worth_trying(const Move *move, const Deposit *left, const Deposit *right, size_t level) {
    if (left->is_constant && (right->is_constant || !(move->traits & MOVE_TAKES_CONSTANT_FIRST)))
        return false;
    if (move->traits & (right->is_constant ? MOVE_SHUNS_CONSTANTS : MOVE_NEEDS_CONSTANT)) return false;
    if (move->traits & MOVE_COMMUTES && !right->is_constant && left->place > right->place) return false;
    /* The linear fit that follows does the last sums and multiples. */
    return level < DEEPEST_BANK || !(is_linear(move, right) || move->traits & MOVE_IS_RARE);
}

static bool try_pairs(Bank *bank, Deposits lefts, Deposits rights, size_t level) {
    const Moves moves = moves_on_two();
    for (size_t i = 0; i < lefts.count; i++)
        for (size_t k = 0; k < rights.count; k++)
            for (size_t m = 0; m < moves.count; m++)
                if (is_worth_trying(&moves.items[m], lefts.items[i], rights.items[k], level) &&
                    !try_move(bank, &moves.items[m], lefts.items[i], rights.items[k], level))
                    return false;
    return true;
}

static bool try_singles(Bank *bank, Deposits operands, size_t level) {
    const Moves moves = moves_on_one();
    for (size_t i = 0; i < operands.count; i++)
        for (size_t m = 0; m < moves.count && !operands.items[i]->is_constant; m++)
            if (!try_move(bank, &moves.items[m], operands.items[i], NULL, level)) return false;
    return true;
}

bool bank_build(Bank *bank, size_t moves) {
    const Deposits *levels = bank->levels;
    /* Of two expressions with the same values the first is kept, so the shorter moves go first. */
    if (moves == 1) return try_singles(bank, levels[0], 1) && try_pairs(bank, levels[0], levels[0], 1);
    if (moves == DEEPEST_BANK && !try_pairs(bank, levels[1], levels[1], moves)) return false;
    /* One operand at a time, so that a search that is cut short has tried every move on the simplest. */
    for (size_t i = 0; i < levels[moves - 1].count; i++) {
        const Deposits one = {&levels[moves - 1].items[i], 1, 1};
        if (!try_singles(bank, one, moves) || !try_pairs(bank, one, levels[0], moves) ||
            !try_pairs(bank, levels[0], one, moves))
            return false;
    }
    return true;
}

Expr *deposit_expr(Arena *arena, const Deposit *deposit) {
    if (!deposit->move) return deposit->leaf;
    Expr *right = deposit->right ? deposit_expr(arena, deposit->right) : NULL;
    return move_expr(arena, deposit->move, deposit_expr(arena, deposit->left), right);
}
