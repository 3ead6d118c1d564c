/* The goal is a linear sum with one or two small expressions in it: `2n - 2^length(digits(n - 1, 2))`.
 * A probe is a vector at right angles to the goal and the plain numbers. An expression that is at right
 * angles to it too completes the sum, so one inner product tries an expression with every weight at once. */
#include "base/random.h"
#include "rules/bank.h"
#include "rules/clues.h"
#include "rules/constants.h"
#include "rules/finder.h"
#include "rules/linear.h"
#include "rules/space.h"
#include "rules/summaries.h"
#include "rules/whole.h"

#include <math.h>

enum {
    MOST_LEAVES = 10,
    MOST_SCRIPT_CONSTANTS = 7,
    MOST_IN_BASE = BANK_ROWS - 9,
    MODEST_BITS = 24,
    MOST_HITS = 60,
    SHALLOW_TRIES = 40000,
    DEEP_TRIES = 400000,
};

typedef struct Hunt {
    Task *task;
    Columns leaves, base;
    size_t rows[BANK_ROWS];
    size_t distinct_rows;
    Residue probes[2][BANK_ROWS];
    Residue outside[BANK_ROWS]; /* at right angles to the base alone */
    size_t hits;
} Hunt;

static Residue inner_product(const Residue *probe, const int64_t *values) {
    Wide sum = (Wide)FIELD_PRIME << (BANK_BITS + 6);
    for (size_t i = 0; i < BANK_ROWS; i++) sum += (Wide)(int64_t)probe[i] * values[i];
    const uint64_t folded = ((uint64_t)sum & FIELD_PRIME) + (uint64_t)(sum >> 61);
    return field_add(folded & FIELD_PRIME, folded >> 61);
}

/* Sums and multiples on top are taken apart, for the linear fit to write anew. */
static bool add_columns(const Hunt *hunt, const Deposit *deposit, Columns *columns) {
    if (!deposit || deposit->is_constant) return true;
    if (deposit_is_linear(deposit))
        return add_columns(hunt, deposit->left, columns) && add_columns(hunt, deposit->right, columns);
    const Sample *sample = hunt->task->sample;
    Expr *expr = deposit_expr(sample->arena, deposit);
    const Column *column = NULL;
    for (size_t k = 0; k < hunt->leaves.count; k++)
        if (hunt->leaves.items[k]->expr == expr) column = hunt->leaves.items[k];
    if (!column && expr_cost(expr) < hunt->task->limit) column = column_of_expr(sample, expr);
    if (column && column->residues) ARRAY_PUSH(sample->arena, columns, column);
    return column && column->residues;
}

static void try_deposits(Hunt *hunt, const Deposit *first, const Deposit *second) {
    const Sample *sample = hunt->task->sample;
    if (first->cost + (second ? second->cost + COST_OF_NODE : 0) >= hunt->task->limit) return;
    hunt->hits++;
    Columns columns = columns_copy(sample->arena, hunt->base);
    if (add_columns(hunt, first, &columns) && add_columns(hunt, second, &columns))
        task_offer(hunt->task, linear_rule(sample, hunt->task->goal, columns));
}

static bool watch(void *context, const Deposit *deposit) {
    Hunt *hunt = context;
    if (inner_product(hunt->probes[0], deposit->values) == 0 &&
        inner_product(hunt->outside, deposit->values) != 0)
        try_deposits(hunt, deposit, NULL);
    return hunt->hits < MOST_HITS;
}

/* Two expressions complete the sum together if the probes see them point the same way. */
static void try_pairs(Hunt *hunt, const Bank *bank) {
    const Deposits all = bank->all;
    Residue *scales = arena_reserve(bank->arena, all.count, sizeof *scales);
    Residue *directions = arena_reserve(bank->arena, all.count, sizeof *directions);
    for (size_t i = 0; i < all.count; i++) scales[i] = inner_product(hunt->probes[0], all.items[i]->values);
    field_invert_all(bank->arena, scales, all.count);
    search_spend(bank->search, 100 * all.count);
    HashIndex index = {0};
    for (size_t i = 0; i < all.count && hunt->hits < MOST_HITS; i++) {
        if (scales[i] == 0) continue;
        const Deposit *deposit = all.items[i];
        directions[i] = field_multiply(inner_product(hunt->probes[1], deposit->values), scales[i]);
        bool seen = false;
        for (HashProbe probe = hash_probe(hash_mix(directions[i], 0)); hash_next(&index, &probe);) {
            if (directions[probe.entry] != directions[i]) continue;
            const Deposit *other = all.items[probe.entry];
            const bool alike =
                field_multiply(inner_product(hunt->outside, deposit->values), scales[i]) ==
                field_multiply(inner_product(hunt->outside, other->values), scales[probe.entry]);
            if (!alike) try_deposits(hunt, other, deposit);
            seen = seen || alike;
        }
        if (!seen) hash_insert(bank->arena, &index, hash_mix(directions[i], 0), i);
    }
}

static bool is_modest(const Hunt *hunt, size_t row) {
    for (size_t k = 0; k < hunt->leaves.count; k++)
        if (llabs(hunt->leaves.items[k]->wholes[row]) >> MODEST_BITS) return false;
    return true;
}

static void take_row(Hunt *hunt, size_t row) {
    for (size_t i = 0; i < hunt->distinct_rows; i++)
        if (hunt->rows[i] == row) return;
    if (hunt->distinct_rows < BANK_ROWS) hunt->rows[hunt->distinct_rows++] = row;
}

/* Rows that show the goal to be more than a sum of the base, the latest, and others from all over. */
static void choose_rows(Hunt *hunt, Arena *arena) {
    const Column *goal = hunt->task->goal;
    const Indices tame = sample_tame_rows(hunt->task->sample, goal, hunt->leaves);
    Indices rows = {0};
    for (size_t i = 0; i < tame.count; i++)
        if (is_modest(hunt, tame.items[i])) ARRAY_PUSH(arena, &rows, tame.items[i]);
    if (rows.count < BANK_ROWS) rows = tame;
    Space space = space_new(arena, hunt->base.count + 2, hunt->base.count + 2);
    for (size_t i = rows.count; i-- > 0 && space.rank < space.capacity;) {
        Residue vector[MOST_IN_BASE + 2] = {1, goal->residues[rows.items[i]]};
        for (size_t k = 0; k < hunt->base.count; k++)
            vector[k + 2] = hunt->base.items[k]->residues[rows.items[i]];
        if (!space_contains(&space, vector, NULL) && space_admit(&space)) take_row(hunt, rows.items[i]);
    }
    for (size_t i = 0; i < 3 && i < rows.count; i++) take_row(hunt, rows.items[rows.count - 1 - i]);
    for (size_t i = 0; i < 2 && i < rows.count; i++) take_row(hunt, rows.items[i]);
    Random random = {rows.count};
    for (size_t i = 0; i < BANK_ROWS * (size_t)3 && rows.count; i++)
        take_row(hunt,
                 rows.items[rows.count > BANK_ROWS ? random_below(&random, rows.count) : i % rows.count]);
    for (size_t i = hunt->distinct_rows; i < BANK_ROWS; i++) hunt->rows[i] = hunt->rows[0];
}

static bool add_to_space(const Hunt *hunt, Space *space, const Column *column) {
    Residue vector[BANK_ROWS];
    for (size_t i = 0; i < BANK_ROWS; i++) vector[i] = column ? column->residues[hunt->rows[i]] : 1;
    return !space_contains(space, vector, NULL) && space_admit(space);
}

static void draw_probe(const Space *space, Random *random, Residue *probe) {
    for (size_t i = 0; i < BANK_ROWS; i++) probe[i] = random_below(random, FIELD_PRIME);
    space_make_orthogonal(space, probe);
}

/* The number of rows that are left to bear a sum out; 0 if the base alone gives the goal. */
static size_t make_probes(Hunt *hunt, Arena *arena) {
    Space space = space_new(arena, BANK_ROWS, BANK_ROWS);
    add_to_space(hunt, &space, NULL);
    for (size_t k = 0; k < hunt->base.count; k++) add_to_space(hunt, &space, hunt->base.items[k]);
    Random random = {1};
    draw_probe(&space, &random, hunt->outside);
    if (!add_to_space(hunt, &space, hunt->task->goal)) return 0;
    draw_probe(&space, &random, hunt->probes[0]);
    draw_probe(&space, &random, hunt->probes[1]);
    return hunt->distinct_rows - space.rank;
}

static void add_leaves(Arena *arena, Columns *leaves, Columns columns, size_t most) {
    for (size_t i = 0; i < columns.count && leaves->count < most; i++)
        if (column_is_whole(columns.items[i])) ARRAY_PUSH(arena, leaves, columns.items[i]);
}

static Columns leaves_of(Sample *sample) {
    Columns leaves = {0};
    add_leaves(sample->arena, &leaves, sample->numbers, MOST_LEAVES);
    if (leaves.count + sample->items.count <= MOST_LEAVES / 2 + 1)
        add_leaves(sample->arena, &leaves, sample->items, MOST_LEAVES);
    add_leaves(sample->arena, &leaves, sample_summaries(sample), MOST_LEAVES);
    const Clues *clues = sample_clues(sample);
    const Core *core = clues->cores.count ? &clues->cores.items[0] : NULL;
    const Column *column = core && core->weights.count
                               ? column_of_expr(sample, core_written(sample->arena, core, 1, core->offset))
                               : NULL;
    if (column) add_leaves(sample->arena, &leaves, columns_one(&column), MOST_LEAVES + 1);
    return leaves;
}

static void stock(const Hunt *hunt, Bank *bank) {
    Sample *sample = hunt->task->sample;
    int64_t values[BANK_ROWS];
    for (size_t k = 0; k < hunt->leaves.count; k++) {
        for (size_t i = 0; i < BANK_ROWS; i++) values[i] = hunt->leaves.items[k]->wholes[hunt->rows[i]];
        bank_add_leaf(bank, hunt->leaves.items[k]->expr, values);
    }
    const Constants *script = search_constants(sample->search);
    Wholes constants = {0};
    ARRAY_PUSH(bank->arena, &constants, 1);
    const int64_t usual[] = {2, 10, 3};
    for (size_t i = 0; i < COUNT_OF(usual); i++) wholes_include(bank->arena, &constants, usual[i]);
    const Wholes *sources[] = {&script->divisors, &script->wholes};
    for (size_t k = 0; k < COUNT_OF(sources); k++)
        for (size_t i = 0;
             i < sources[k]->count && constants.count <= COUNT_OF(usual) + MOST_SCRIPT_CONSTANTS; i++)
            wholes_include(bank->arena, &constants, sources[k]->items[i]);
    for (size_t k = 0; k < constants.count; k++) {
        for (size_t i = 0; i < BANK_ROWS; i++) values[i] = constants.items[k];
        bank_add_leaf(bank, expr_small(sample->arena, constants.items[k]), values);
    }
}

static void hunt_to_depth(Task *task, size_t deepest, uint64_t tries) {
    Sample *sample = task->sample;
    if (!task->goal->wholes) return;
    Hunt hunt = {.task = task, .leaves = leaves_of(sample)};
    if (hunt.leaves.count == 0) return;
    Arena arena = {0};
    const Columns plain = columns_joined(&arena, sample->numbers, sample->items);
    hunt.base = plain.count <= MOST_IN_BASE ? plain : sample->numbers;
    if (hunt.base.count > MOST_IN_BASE || 3 * hunt.base.count + 6 > sample->count) hunt.base.count = 0;
    choose_rows(&hunt, &arena);
    size_t spare = hunt.distinct_rows ? make_probes(&hunt, &arena) : 0;
    if (spare == 0 && hunt.distinct_rows) {
        hunt.base.count = 0;
        spare = make_probes(&hunt, &arena);
    }
    /* Among enough expressions, one fits any few rows by chance. */
    const double credible =
        pow((double)task->goal->variety, (double)(spare + sample->count - hunt.distinct_rows)) / 4;
    Bank bank = {sample->search, &arena, .tries_left = credible < (double)tries ? (uint64_t)credible : tries,
                 .watch = watch, .context = &hunt};
    if (spare > 0) {
        stock(&hunt, &bank);
        for (size_t moves = 1; moves <= deepest && (moves == 1 || task_wants(task, 2 * moves + 3)); moves++)
            if (!bank_build(&bank, moves)) break;
        if (task_wants(task, 10) && !task_is_content(task) &&
            credible > (double)bank.all.count * (double)bank.all.count && spare > 3)
            try_pairs(&hunt, &bank);
    }
    arena_free(&arena);
}

void find_small(Task *task) {
    hunt_to_depth(task, 2, task_is_content(task) ? SHALLOW_TRIES / 10 : SHALLOW_TRIES);
}

void find_deep(Task *task) {
    if (task->sample->depth == 0) hunt_to_depth(task, DEEPEST_BANK, DEEP_TRIES);
}
