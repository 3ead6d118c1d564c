/* The goal is a remainder by something that the performer knows: `(sent - turn - 1) mod size + 1`. No fit can
 * find a modulus that varies, so each likely modulus is tried with every choice of small weights. */
#include "rules/finders/finders.h"
#include "value/number.h"

#include <stdlib.h>

enum { MOST_KNOWNS = 5, MOST_TERMS = 7, MOST_ROWS = 24, LARGEST_CONSTANT = 12, WORK_FOR_A_TRY = 40 };

typedef struct ModulusSearch {
    Problem *problem;
    Columns terms;
    const Column *modulus;
    Indices rows; /* the one with the largest modulus first */
    int64_t weights[MOST_TERMS];
} ModulusSearch;

static int64_t gap_in(const ModulusSearch *search, size_t row) {
    int64_t gap = search->problem->goal->integers[row];
    for (size_t k = 0; k < search->terms.count; k++)
        gap -= search->weights[k] * search->terms.items[k]->integers[row];
    return gap;
}

static Expr *remainder_of(const ModulusSearch *search, int64_t sign, int64_t constant) {
    const Dataset *data = search->problem->data;
    Value weights[MOST_TERMS];
    for (size_t k = 0; k < search->terms.count; k++) weights[k] = value_small(sign * search->weights[k]);
    Expr *sum = write_sum(data, (LinearFit){search->terms, weights, value_small(sign * constant), 0});
    return expr_operator(data->arena, OPERATOR_MOD, sum, search->modulus->expr);
}

/* The first row gives the constant, and the others must agree. */
static void try_weights(const ModulusSearch *search) {
    const int64_t *moduli = search->modulus->integers;
    const int64_t first = moduli[search->rows.items[0]];
    const int64_t constant = small_mod(gap_in(search, search->rows.items[0]) + first / 2, first) - first / 2;
    if (llabs(constant) > LARGEST_CONSTANT) return;
    for (size_t i = 1; i < search->rows.count; i++)
        if ((gap_in(search, search->rows.items[i]) - constant) % moduli[search->rows.items[i]] != 0) return;
    Problem *problem = search->problem;
    Arena *arena = problem->data->arena;
    problem_offer(problem, remainder_of(search, 1, constant));
    problem_offer(problem, expr_shifted(arena, remainder_of(search, 1, constant - 1), 1));
    problem_offer(problem, expr_operator(arena, OPERATOR_SUBTRACT, search->modulus->expr,
                                         remainder_of(search, -1, constant)));
}

static void try_all_weights(ModulusSearch *search, int64_t largest) {
    for (size_t k = 0; k < search->terms.count; k++) search->weights[k] = -largest;
    for (size_t tries = 1;; tries++) {
        try_weights(search);
        size_t k = 0;
        for (; k < search->terms.count && search->weights[k] == largest; k++) search->weights[k] = -largest;
        if (k == search->terms.count) {
            search_burn(search->problem->data->search, WORK_FOR_A_TRY * (Work)tries);
            return;
        }
        search->weights[k]++;
    }
}

/* The goal never passes it, and sometimes comes near it. */
static bool could_be_modulus(const Problem *problem, const Column *modulus) {
    if (!modulus || !column_is_whole(modulus) || modulus->low < 1) return false;
    bool comes_near = false;
    for (size_t i = 0; i < problem->data->count; i++) {
        if (modulus->integers[i] == OVERSIZED) continue;
        if (problem->goal->integers[i] == OVERSIZED || problem->goal->integers[i] > modulus->integers[i])
            return false;
        comes_near = comes_near || problem->goal->integers[i] >= modulus->integers[i] - 1;
    }
    return comes_near;
}

/* Those with the largest moduli, where a wrong sum is least likely to fit by chance. */
static Indices rows_for(const ModulusSearch *search) {
    const Dataset *data = search->problem->data;
    const Column *modulus = search->modulus;
    Indices rows =
        dataset_rows_in_words(data, search->problem->goal, columns_with(data->arena, search->terms, modulus));
    for (size_t place = 0; place < rows.count && place < MOST_ROWS; place++) {
        for (size_t i = place + 1; i < rows.count; i++) {
            const size_t row = rows.items[i];
            if (modulus->integers[row] <= modulus->integers[rows.items[place]]) continue;
            rows.items[i] = rows.items[place];
            rows.items[place] = row;
        }
    }
    if (rows.count > MOST_ROWS) rows.count = MOST_ROWS;
    return rows;
}

static void try_modulus(Problem *problem, Columns numbers, size_t place, Expr *modulus) {
    Dataset *data = problem->data;
    ModulusSearch search = {problem, numbers, .modulus = column_of_expr(data, modulus)};
    if (!could_be_modulus(problem, search.modulus)) return;
    if (modulus->kind == EXPR_NAME) search.terms = columns_without(data->arena, numbers, place);
    search.rows = rows_for(&search);
    if (search.rows.count < MOST_ROWS / 3) return;
    try_all_weights(&search, search.terms.count <= 3 ? 4 : 2);
    if (!problem_wants(problem, 11)) return;
    /* Then the products of the knowns as well, with smaller weights. */
    search.terms = columns_copy(data->arena, search.terms);
    for (size_t i = 0; i < numbers.count; i++) {
        for (size_t k = 0; k < i && search.terms.count < MOST_TERMS; k++) {
            const Column *product =
                column_of_expr(data, expr_operator(data->arena, OPERATOR_MULTIPLY, numbers.items[k]->expr,
                                                   numbers.items[i]->expr));
            if (product && product->integers) ARRAY_PUSH(data->arena, &search.terms, product);
        }
    }
    search.rows = rows_for(&search);
    if (search.rows.count >= MOST_ROWS / 3) try_all_weights(&search, 1);
}

void find_varying_modulus(Problem *problem) {
    const Dataset *data = problem->data;
    Arena *arena = data->arena;
    const Columns numbers = columns_where(arena, data->numbers, column_is_whole);
    if (!column_is_whole(problem->goal) || problem->goal->low < 0 || numbers.count < 2 ||
        numbers.count > MOST_KNOWNS)
        return;
    for (size_t i = 0; i < numbers.count && problem_wants(problem, 3); i++) {
        Expr *number = numbers.items[i]->expr;
        if (numbers.items[i]->distinct < 3 || numbers.items[i]->low < 1) continue;
        try_modulus(problem, numbers, i, number);
        const Exprs near =
            formulas(data, "x - 1, 2x - 1, x * (x - 1), x + 1, 2x + 1, x * (x + 1)", (Blanks){.x = number});
        for (size_t k = 0; k < near.count && problem_wants(problem, 5); k++)
            try_modulus(problem, numbers, i, near.items[k]);
        for (size_t k = 0; k < i && problem_wants(problem, 7); k++)
            try_modulus(problem, numbers, i,
                        expr_operator(arena, OPERATOR_MULTIPLY, numbers.items[k]->expr, number));
    }
}
