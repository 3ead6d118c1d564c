/* The goal is a digit in a radix that the performer knows: `r div (a - 1)`, `r mod (q + 1 - p)`. An answer is
 * fitted to the secrets times the other knowns. Whatever multiplies a secret in that fit is a likely divisor.
 */
#include "rules/data/encodings.h"
#include "rules/finders/finders.h"
#include "value/number.h"

enum { MOST_KNOWNS = 5, MOST_SECRETS = 4 };

/* A column of the fit, which is the secret times the known. One of those may be NULL. */
typedef struct Product {
    const Column *secret;
    Expr *known;
    const Column *column;
} Product;

typedef ARRAY(Product) Products;

static void add_product(const Dataset *data, Products *products, const Column *secret, Expr *known) {
    Arena *arena = data->arena;
    Expr *expr = secret && known ? expr_operator(arena, OPERATOR_MULTIPLY, secret->expr, known) : known;
    const Column *column = expr ? column_of_expr(data, expr) : secret;
    if (column && column->residues) ARRAY_PUSH(arena, products, (Product){secret, known, column});
}

static Products products_of(const Dataset *data, Columns secrets, size_t answer) {
    const Columns knowns = data->numbers;
    Products products = {0};
    for (size_t s = 0; s < secrets.count; s++) add_product(data, &products, secrets.items[s], NULL);
    for (size_t i = 0; i < knowns.count; i++) {
        if (i == answer || knowns.items[i]->distinct == 2) continue;
        add_product(data, &products, NULL, knowns.items[i]->expr);
        for (size_t s = 0; s < secrets.count; s++)
            add_product(data, &products, secrets.items[s], knowns.items[i]->expr);
        for (size_t k = 0; k <= i; k++) {
            if (k == answer || knowns.items[k]->distinct == 2) continue;
            Expr *product = formula(data, k == i ? "x^2" : "x * y",
                                    (Blanks){knowns.items[k]->expr, .y = knowns.items[i]->expr});
            add_product(data, &products, NULL, product);
            for (size_t s = 0; s < secrets.count && knowns.count <= 3; s++)
                add_product(data, &products, secrets.items[s], product);
        }
    }
    return products;
}

/* What multiplies this secret in the fit, or with NULL what multiplies none. */
static LinearForm part_of(Arena *arena, const LinearFit *fit, Products products, const Column *secret,
                          int64_t sign) {
    LinearForm part = {.constant = secret ? value_small(0)
                                          : number_multiply(arena, fit->constant, value_small(sign))};
    for (size_t i = 0; i < fit->columns.count; i++) {
        for (size_t k = 0; k < products.count; k++) {
            const Product product = products.items[k];
            if (product.column != fit->columns.items[i] || product.secret != secret) continue;
            const Value weight = number_multiply(arena, fit->weights[i], value_small(sign));
            if (product.known)
                ARRAY_PUSH(arena, &part.addends, (Addend){weight, product.known});
            else
                part.constant = weight;
        }
    }
    return part;
}

static Expr *written(Arena *arena, LinearForm part, int64_t shift) {
    return linear_write(arena,
                        (LinearForm){part.addends, number_add(arena, part.constant, value_small(shift))});
}

static void offer_divisions(Problem *problem, Expr *number, const Exprs *divisors) {
    for (size_t i = 0; i < divisors->count; i++) {
        Blanks blanks = {number, .y = divisors->items[i]};
        problem_offer_formulas(
            problem, "x div y^2, x div y - 1, x mod y - 1, x div y, x mod y, x div y + 1, x mod y + 1",
            blanks);
        for (size_t k = 0; k < divisors->count; k++) {
            blanks.z = divisors->items[k];
            problem_offer_formulas(problem, "x div y mod z, x mod y div z", blanks);
        }
    }
}

static void try_fit(Problem *problem, const LinearFit *fit, Products products, Columns secrets, Expr *answer,
                    int64_t sign) {
    Arena *arena = problem->data->arena;
    Exprs divisors = {0};
    for (size_t s = 0; s < secrets.count; s++) {
        const LinearForm weight = part_of(arena, fit, products, secrets.items[s], sign);
        /* If the secrets add up to something known, the fit may be out by 1 in the weight of each. */
        for (int64_t shift = -1; shift <= 1 && weight.addends.count; shift++) {
            Expr *divisor = written(arena, weight, shift);
            const Column *column = column_of_expr(problem->data, divisor);
            if (column && column_is_whole(column)) ARRAY_PUSH(arena, &divisors, divisor);
        }
    }
    const LinearForm rest = part_of(arena, fit, products, NULL, -sign);
    /* What is divided is the answer, less none, some or all of the part that has no secret in it. */
    LinearForm dividend = {.constant = rest.constant};
    ARRAY_PUSH(arena, &dividend.addends, (Addend){value_small(sign), answer});
    offer_divisions(problem, answer, &divisors);
    offer_divisions(problem, written(arena, dividend, 0), &divisors);
    for (size_t i = 0; i < rest.addends.count; i++)
        ARRAY_PUSH(arena, &dividend.addends, rest.addends.items[i]);
    for (int64_t shift = -1; shift <= 0; shift++)
        offer_divisions(problem, written(arena, dividend, shift), &divisors);
}

void find_varying_radix(Problem *problem) {
    Dataset *data = problem->data;
    if (!column_is_whole(problem->goal) || data->numbers.count < 2 || data->numbers.count > MOST_KNOWNS)
        return;
    const Columns all = dataset_encodings(data)->secrets;
    /* A secret that is a sum of the others and the knowns would add nothing. */
    Columns secrets = {0};
    for (size_t i = 0; i < all.count && secrets.count < MOST_SECRETS; i++)
        if (!linear_fit(data, all.items[i], columns_joined(data->arena, secrets, data->numbers),
                        &(LinearFit){0}))
            ARRAY_PUSH(data->arena, &secrets, all.items[i]);
    const Program *program = data->search->program;
    for (size_t answer = 0; answer < data->numbers.count && secrets.count && problem_wants(problem, 3);
         answer++) {
        const Column *told = data->numbers.items[answer];
        if (told->expr->kind != EXPR_NAME || !program->names.items[told->expr->variable.slot].is_answer ||
            told->distinct < 4)
            continue;
        const Products products = products_of(data, secrets, answer);
        Columns columns = {0};
        for (size_t i = 0; i < products.count; i++)
            ARRAY_PUSH(data->arena, &columns, products.items[i].column);
        LinearFit fit;
        if (!linear_fit(data, told, columns, &fit)) continue;
        try_fit(problem, &fit, products, secrets, told->expr, 1);
        try_fit(problem, &fit, products, secrets, told->expr, -1);
    }
}
