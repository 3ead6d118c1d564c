#include "rules/data/conditions.h"

#include "rules/data/formula.h"
#include "value/number.h"

enum {
    MOST_SUBJECTS = 12,
    MOST_COMPARED = 5,
    FEW_VALUES = 8,
    MOST_USUAL = 64,
    MOST_LISTED = 4,
    MOST_DIVISORS = 4
};

static bool same_rows(const Indices *a, const Indices *b) {
    size_t same = 0;
    while (same < a->count && same < b->count && a->items[same] == b->items[same]) same++;
    return same == a->count && same == b->count;
}

static void add(const Dataset *data, Conditions *conditions, Expr *expr) {
    const Column *column = column_of_expr(data, expr);
    if (!column || !column->residues || column->distinct != 2) return;
    Condition condition = {.expr = expr};
    for (size_t row = 0; row < data->count; row++) {
        Indices *side = &condition.sides[!value_is(column->values[row], 0)];
        ARRAY_PUSH(data->arena, side, row);
    }
    for (size_t i = 0; i < conditions->count; i++)
        if (same_rows(&conditions->items[i].sides[0], &condition.sides[0]) ||
            same_rows(&conditions->items[i].sides[0], &condition.sides[1]))
            return;
    ARRAY_PUSH(data->arena, conditions, condition);
}

static void add_test(const Dataset *data, Conditions *conditions, Expr *left, Operator operation,
                     Value right) {
    add(data, conditions, expr_operator(data->arena, operation, left, expr_value(data->arena, right)));
}

Columns conditions_subjects(Dataset *data) {
    Columns subjects = data->numbers;
    if (data->items.count <= MOST_SUBJECTS / 2) subjects = columns_joined(data->arena, subjects, data->items);
    subjects = columns_joined(data->arena, subjects, dataset_aggregates(data));
    return columns_at_most(subjects, MOST_SUBJECTS);
}

/* In the parents too: `if way` would mislead where an earlier case has taken the rows in which way is 2. */
static bool is_yes_or_no_throughout(const Dataset *data, const Column *number) {
    if (!column_is_yes_or_no(number)) return false;
    const Column *wider = data->parent ? column_of_expr(data->parent, number->expr) : NULL;
    return !wider || is_yes_or_no_throughout(data->parent, wider);
}

static void add_on_few_values(const Dataset *data, Conditions *conditions, const Column *number) {
    if (is_yes_or_no_throughout(data, number)) add(data, conditions, number->expr);
    const Values values = column_values(data, number, NULL, FEW_VALUES);
    for (size_t i = 0; i < values.count; i++)
        add_test(data, conditions, number->expr, OPERATOR_EQUAL, values.items[i]);
    for (size_t i = 0; i < values.count && values.count > 3; i++)
        add_test(data, conditions, number->expr, OPERATOR_LESS, values.items[i]);
}

static void add_on_remainders(const Dataset *data, Conditions *conditions, const Column *number) {
    add(data, conditions, expr_call_on(data->arena, BUILTIN_ODD, number->expr));
    const Integers divisors = data->search->hints.divisors;
    for (size_t i = 0; i < divisors.count && i < MOST_DIVISORS; i++)
        add(data, conditions, formula(data, "x mod m = 0", (Blanks){number->expr, .m = divisors.items[i]}));
}

Conditions conditions_usual(Dataset *data) {
    Arena *arena = data->arena;
    const Columns subjects = conditions_subjects(data);
    Conditions conditions = {0};
    for (size_t i = 0; i < subjects.count && conditions.count < MOST_USUAL; i++) {
        const Column *number = subjects.items[i];
        if (number->distinct <= FEW_VALUES) add_on_few_values(data, &conditions, number);
        if (number->distinct > 2 && column_is_whole(number)) add_on_remainders(data, &conditions, number);
        if (number->distinct > 2 && !column_is_whole(number))
            add(data, &conditions, expr_call_on(arena, BUILTIN_WHOLE, number->expr));
        for (size_t k = 0; k < i && i < MOST_COMPARED && number->distinct > 2; k++) {
            const Exprs tests =
                formulas(data, "x = y, x > y, x < y", (Blanks){subjects.items[k]->expr, .y = number->expr});
            for (size_t c = 0; c < tests.count && subjects.items[k]->distinct > 2; c++)
                add(data, &conditions, tests.items[c]);
        }
    }
    return conditions;
}

/* Sets apart the rows below `above`. The bound is put as high as the rows allow, since `decide` answers with
 * the smallest spectator who breaks a rule: a bound that is too high is put right at once, and one that is
 * too low only a step at a time. */
static void add_bound(const Dataset *data, Conditions *conditions, const Column *number, Value above) {
    const bool is_whole = column_is_whole(number) && above.kind == VALUE_SMALL && above.small != OVERSIZED;
    if (is_whole && cost_of_number(value_small(above.small - 1)) < cost_of_number(above))
        add_test(data, conditions, number->expr, OPERATOR_GREATER, value_small(above.small - 1));
    else
        add_test(data, conditions, number->expr, OPERATOR_LESS, above);
}

void conditions_add_apart(Dataset *data, Conditions *conditions, const Column *number,
                          const Indices *missed) {
    const Values values = column_values(data, number, missed, MOST_LISTED);
    if (values.count == 0) return;
    if (values.count == 1) add_test(data, conditions, number->expr, OPERATOR_EQUAL, values.items[0]);
    Value lowest = values.items[0];
    Value highest = lowest;
    for (size_t i = 0; i < missed->count; i++) {
        const Value value = number->values[missed->items[i]];
        if (number_compare(value, lowest) < 0) lowest = value;
        if (number_compare(value, highest) > 0) highest = value;
    }
    Value next = value_none();
    for (size_t row = 0; row < data->count; row++) {
        const Value value = number->values[row];
        if (number_compare(value, highest) > 0 && (value_is_none(next) || number_compare(value, next) < 0))
            next = value;
    }
    add_bound(data, conditions, number, lowest);
    if (!value_is_none(next)) add_bound(data, conditions, number, next);
    if (values.count > 1 && values.count <= MOST_LISTED)
        add_test(data, conditions, number->expr, OPERATOR_IN,
                 value_list(data->arena, values.items, values.count));
}
