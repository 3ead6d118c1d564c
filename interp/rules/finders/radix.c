/* Quotients and remainders by something that the performer knows: `r div (a - 1)`, `r mod (q + 1 - p)`.
 * The divisors come from fitting an answer to the secrets times the other knowns. */
#include "rules/clues.h"
#include "rules/finder.h"
#include "rules/linear.h"
#include "value/number.h"

enum { MOST_KNOWNS = 5, MOST_SECRETS = 4 };

/* What a column of the fit is made of; either may be NULL. */
typedef struct Product {
    const Column *secret;
    Expr *known;
    const Column *column;
} Product;

typedef ARRAY(Product) Products;

static void add_product(const Sample *sample, Products *products, const Column *secret, Expr *known) {
    Arena *arena = sample->arena;
    Expr *expr = secret && known ? expr_operator(arena, OPERATOR_MULTIPLY, secret->expr, known) : known;
    const Column *column = expr ? column_of_expr(sample, expr) : secret;
    if (column && column->residues) ARRAY_PUSH(arena, products, (Product){secret, known, column});
}

static Products products_of(const Sample *sample, Columns secrets, size_t answer) {
    const Columns knowns = sample->numbers;
    Products products = {0};
    for (size_t s = 0; s < secrets.count; s++) add_product(sample, &products, secrets.items[s], NULL);
    for (size_t i = 0; i < knowns.count; i++) {
        if (i == answer || knowns.items[i]->variety == 2) continue;
        add_product(sample, &products, NULL, knowns.items[i]->expr);
        for (size_t s = 0; s < secrets.count; s++)
            add_product(sample, &products, secrets.items[s], knowns.items[i]->expr);
        for (size_t k = 0; k <= i; k++) {
            if (k == answer || knowns.items[k]->variety == 2) continue;
            Expr *product = k == i ? expr_with(sample->arena, knowns.items[i]->expr, OPERATOR_POWER, 2)
                                   : expr_operator(sample->arena, OPERATOR_MULTIPLY, knowns.items[k]->expr,
                                                   knowns.items[i]->expr);
            add_product(sample, &products, NULL, product);
            for (size_t s = 0; s < secrets.count && knowns.count <= 3; s++)
                add_product(sample, &products, secrets.items[s], product);
        }
    }
    return products;
}

/* What multiplies this secret in the fit, or with NULL what multiplies none. */
static LinearForm part_of(Arena *arena, const Fit *fit, Products products, const Column *secret,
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

static void offer_divisions(Task *task, Expr *number, const Exprs *divisors) {
    Arena *arena = task->sample->arena;
    for (size_t i = 0; number && i < divisors->count; i++) {
        Expr *quotient = expr_operator(arena, OPERATOR_DIV, number, divisors->items[i]);
        Expr *rest = expr_operator(arena, OPERATOR_MOD, number, divisors->items[i]);
        task_offer(task, expr_operator(arena, OPERATOR_DIV, number,
                                       expr_with(arena, divisors->items[i], OPERATOR_POWER, 2)));
        for (int64_t shift = -1; shift <= 1; shift++) {
            task_offer(task, expr_shifted(arena, quotient, shift));
            task_offer(task, expr_shifted(arena, rest, shift));
        }
        for (size_t k = 0; k < divisors->count; k++) {
            task_offer(task, expr_operator(arena, OPERATOR_MOD, quotient, divisors->items[k]));
            task_offer(task, expr_operator(arena, OPERATOR_DIV, rest, divisors->items[k]));
        }
    }
}

static void try_fit(Task *task, const Fit *fit, Products products, Columns secrets, Expr *answer,
                    int64_t sign) {
    Arena *arena = task->sample->arena;
    Exprs divisors = {0};
    for (size_t s = 0; s < secrets.count; s++) {
        const LinearForm weight = part_of(arena, fit, products, secrets.items[s], sign);
        /* Where the secrets have a known total, the fit may have moved one of each between them. */
        for (int64_t shift = -1; shift <= 1 && weight.addends.count; shift++) {
            Expr *divisor = written(arena, weight, shift);
            const Column *column = divisor ? column_of_expr(task->sample, divisor) : NULL;
            if (column && column_is_whole(column)) ARRAY_PUSH(arena, &divisors, divisor);
        }
    }
    const LinearForm rest = part_of(arena, fit, products, NULL, -sign);
    LinearForm core = {.constant = rest.constant};
    ARRAY_PUSH(arena, &core.addends, (Addend){value_small(sign), answer});
    offer_divisions(task, answer, &divisors);
    offer_divisions(task, written(arena, core, 0), &divisors);
    for (size_t i = 0; i < rest.addends.count; i++) ARRAY_PUSH(arena, &core.addends, rest.addends.items[i]);
    for (int64_t shift = -1; shift <= 0; shift++)
        offer_divisions(task, written(arena, core, shift), &divisors);
}

void find_radix(Task *task) {
    Sample *sample = task->sample;
    if (!column_is_whole(task->goal) || sample->numbers.count < 2 || sample->numbers.count > MOST_KNOWNS)
        return;
    const Columns all = sample_clues(sample)->secrets;
    Columns secrets = {0};
    for (size_t i = 0; i < all.count && secrets.count < MOST_SECRETS; i++)
        if (!linear_fit(sample, all.items[i], columns_joined(sample->arena, secrets, sample->numbers),
                        &(Fit){0}))
            ARRAY_PUSH(sample->arena, &secrets, all.items[i]);
    const Program *program = sample->search->evidence->program;
    for (size_t answer = 0; answer < sample->numbers.count && secrets.count && task_wants(task, 3);
         answer++) {
        const Column *told = sample->numbers.items[answer];
        if (told->expr->kind != EXPR_NAME || !program->names.items[told->expr->variable.slot].is_answer ||
            told->variety < 4)
            continue;
        const Products products = products_of(sample, secrets, answer);
        Columns columns = {0};
        for (size_t i = 0; i < products.count; i++)
            ARRAY_PUSH(sample->arena, &columns, products.items[i].column);
        Fit fit;
        if (!linear_fit(sample, told, columns, &fit)) continue;
        try_fit(task, &fit, products, secrets, told->expr, 1);
        try_fit(task, &fit, products, secrets, told->expr, -1);
    }
}
