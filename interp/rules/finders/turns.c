/* The goal is a remainder by something that the performer knows: `(sent - turn - 1) mod size + 1`. No lattice
 * has a modulus that varies, so small weights are tried in turn. */
#include "rules/finder.h"
#include "rules/sum.h"
#include "value/number.h"

#include <stdlib.h>

enum { MOST_KNOWNS = 5, MOST_TERMS = 7, MOST_ROWS = 24, LARGEST_CONSTANT = 12 };

typedef struct Dial {
    Task *task;
    Columns terms;
    const Column *modulus;
    Indices rows; /* the one with the largest modulus first */
    int64_t weights[MOST_TERMS];
} Dial;

static int64_t gap_in(const Dial *dial, size_t row) {
    int64_t gap = dial->task->goal->wholes[row];
    for (size_t k = 0; k < dial->terms.count; k++)
        gap -= dial->weights[k] * dial->terms.items[k]->wholes[row];
    return gap;
}

static Expr *remainder_of(const Dial *dial, int64_t sign, int64_t constant) {
    const Sample *sample = dial->task->sample;
    Value weights[MOST_TERMS];
    for (size_t k = 0; k < dial->terms.count; k++) weights[k] = value_small(sign * dial->weights[k]);
    Expr *sum = sum_of_columns(sample, dial->terms, weights, value_small(sign * constant), 0);
    return expr_operator(sample->arena, OPERATOR_MOD, sum, dial->modulus->expr);
}

static void try_weights(const Dial *dial) {
    const int64_t *moduli = dial->modulus->wholes;
    const int64_t first = moduli[dial->rows.items[0]];
    const int64_t constant = small_mod(gap_in(dial, dial->rows.items[0]) + first / 2, first) - first / 2;
    if (llabs(constant) > LARGEST_CONSTANT) return;
    for (size_t i = 1; i < dial->rows.count; i++)
        if ((gap_in(dial, dial->rows.items[i]) - constant) % moduli[dial->rows.items[i]] != 0) return;
    Task *task = dial->task;
    Arena *arena = task->sample->arena;
    task_offer(task, remainder_of(dial, 1, constant));
    task_offer(task, expr_shifted(arena, remainder_of(dial, 1, constant - 1), 1));
    task_offer(
        task, expr_operator(arena, OPERATOR_SUBTRACT, dial->modulus->expr, remainder_of(dial, -1, constant)));
}

static void try_all_weights(Dial *dial, int64_t largest) {
    for (size_t k = 0; k < dial->terms.count; k++) dial->weights[k] = -largest;
    for (size_t tries = 1;; tries++) {
        try_weights(dial);
        size_t k = 0;
        for (; k < dial->terms.count && dial->weights[k] == largest; k++) dial->weights[k] = -largest;
        if (k == dial->terms.count) {
            search_spend(dial->task->sample->search, 30 * tries);
            return;
        }
        dial->weights[k]++;
    }
}

/* The goal stays within one turn, and sometimes comes near the end of it. */
static bool could_be_modulus(const Task *task, const Column *modulus) {
    if (!modulus || !column_is_whole(modulus) || modulus->low < 1) return false;
    bool comes_near = false;
    for (size_t i = 0; i < task->sample->count; i++) {
        if (modulus->wholes[i] == WILD) continue;
        if (task->goal->wholes[i] == WILD || task->goal->wholes[i] > modulus->wholes[i]) return false;
        comes_near = comes_near || task->goal->wholes[i] >= modulus->wholes[i] - 1;
    }
    return comes_near;
}

static Indices rows_for(const Dial *dial) {
    const Sample *sample = dial->task->sample;
    const Column *modulus = dial->modulus;
    Indices rows =
        sample_tame_rows(sample, dial->task->goal, columns_with(sample->arena, dial->terms, modulus));
    for (size_t place = 0; place < rows.count && place < MOST_ROWS; place++) {
        for (size_t i = place + 1; i < rows.count; i++) {
            const size_t row = rows.items[i];
            if (modulus->wholes[row] <= modulus->wholes[rows.items[place]]) continue;
            rows.items[i] = rows.items[place];
            rows.items[place] = row;
        }
    }
    if (rows.count > MOST_ROWS) rows.count = MOST_ROWS;
    return rows;
}

static void try_modulus(Task *task, Columns numbers, size_t place, Expr *modulus) {
    Sample *sample = task->sample;
    Dial dial = {task, numbers, .modulus = column_of_expr(sample, modulus)};
    if (!could_be_modulus(task, dial.modulus)) return;
    if (modulus->kind == EXPR_NAME) dial.terms = columns_without(sample->arena, numbers, place);
    dial.rows = rows_for(&dial);
    if (dial.rows.count < MOST_ROWS / 3) return;
    try_all_weights(&dial, dial.terms.count <= 3 ? 4 : 2);
    if (!task_wants(task, 11)) return;
    dial.terms = columns_copy(sample->arena, dial.terms);
    for (size_t i = 0; i < numbers.count; i++) {
        for (size_t k = 0; k < i && dial.terms.count < MOST_TERMS; k++) {
            const Column *product =
                column_of_expr(sample, expr_operator(sample->arena, OPERATOR_MULTIPLY, numbers.items[k]->expr,
                                                     numbers.items[i]->expr));
            if (product && product->wholes) ARRAY_PUSH(sample->arena, &dial.terms, product);
        }
    }
    dial.rows = rows_for(&dial);
    if (dial.rows.count >= MOST_ROWS / 3) try_all_weights(&dial, 1);
}

void find_turns(Task *task) {
    const Sample *sample = task->sample;
    Arena *arena = sample->arena;
    Columns numbers = {0};
    for (size_t i = 0; i < sample->numbers.count; i++)
        if (column_is_whole(sample->numbers.items[i])) ARRAY_PUSH(arena, &numbers, sample->numbers.items[i]);
    if (!column_is_whole(task->goal) || task->goal->low < 0 || numbers.count < 2 ||
        numbers.count > MOST_KNOWNS)
        return;
    for (size_t i = 0; i < numbers.count && task_wants(task, 3); i++) {
        Expr *number = numbers.items[i]->expr;
        if (numbers.items[i]->variety < 3 || numbers.items[i]->low < 1) continue;
        try_modulus(task, numbers, i, number);
        for (int64_t shift = -1; shift <= 1 && task_wants(task, 5); shift += 2) {
            Expr *neighbour = expr_shifted(arena, number, shift);
            try_modulus(task, numbers, i, neighbour);
            try_modulus(task, numbers, i,
                        expr_shifted(arena,
                                     expr_operator(arena, OPERATOR_MULTIPLY, expr_small(arena, 2), number),
                                     shift));
            try_modulus(task, numbers, i, expr_operator(arena, OPERATOR_MULTIPLY, number, neighbour));
        }
        for (size_t k = 0; k < i && task_wants(task, 7); k++)
            try_modulus(task, numbers, i,
                        expr_operator(arena, OPERATOR_MULTIPLY, numbers.items[k]->expr, number));
    }
}
