/* Whether an expression is best spoken of as a number, a yes or no, a list or a text. */
#include "stage/speech/routine.h"
#include "syntax/expr.h"

enum { MOST_CALLS = 16 };

typedef struct Guess {
    const Routine *routine;
    Shape it_shape;
    const Shape *parameters;
    size_t parameter_count;
    size_t *calls; /* looked into so far, since a function may call itself */
} Guess;

static Shape shape_of(const Guess *guess, const Expr *expr);

static Shape constant_shape(const Expr *expr) {
    if (expr->value.kind == VALUE_TEXT) return SHAPE_TEXT;
    if (!expr->span.source) return SHAPE_NUMBER;
    char first = expr->span.source->text[expr->span.start];
    return first == 'y' || first == 'Y' || first == 'n' || first == 'N' ? SHAPE_TRUTH : SHAPE_NUMBER;
}

static Shape name_shape(const Guess *guess, const Variable *variable) {
    if (variable->scope == SCOPE_LOCAL)
        return variable->slot < guess->parameter_count ? guess->parameters[variable->slot] : SHAPE_NUMBER;
    if (variable->slot == SLOT_IT) return guess->it_shape;
    if (guess->routine->program.names.items[variable->slot].repeated) return SHAPE_LIST;
    return guess->routine->roles[variable->slot].shape;
}

/* The role of a repeated name has the shape of one item. */
static Shape item_shape(const Guess *guess, const Expr *list) {
    if (list->kind == EXPR_LIST && list->parts.count > 0) return shape_of(guess, list->parts.items[0]);
    if (list->kind != EXPR_NAME || list->variable.scope != SCOPE_GLOBAL) return SHAPE_NUMBER;
    size_t slot = list->variable.slot;
    return guess->routine->program.names.items[slot].repeated ? guess->routine->roles[slot].shape
                                                              : SHAPE_NUMBER;
}

static Shape builtin_shape(const Guess *guess, const Expr *call) {
    switch (call->builtin->id) {
    case BUILTIN_SORT:
    case BUILTIN_WITHOUT:
    case BUILTIN_DIGITS:
    case BUILTIN_PADDED:
    case BUILTIN_PERMUTATIONS:
    case BUILTIN_COMBINATIONS:
    case BUILTIN_LETTERS: return SHAPE_LIST;
    case BUILTIN_REVERSE: return shape_of(guess, call->parts.items[0]);
    case BUILTIN_FIRST:
    case BUILTIN_LAST: return item_shape(guess, call->parts.items[0]);
    default: return SHAPE_NUMBER;
    }
}

static Shape function_shape(const Guess *guess, const Expr *call) {
    if (++*guess->calls > MOST_CALLS) return SHAPE_NUMBER;
    Shape parameters[2];
    Guess inner = {guess->routine, guess->it_shape, parameters, 0, guess->calls};
    for (; inner.parameter_count < call->parts.count && inner.parameter_count < COUNT_OF(parameters);
         inner.parameter_count++)
        parameters[inner.parameter_count] = shape_of(guess, call->parts.items[inner.parameter_count]);
    return shape_of(&inner, call->function->body);
}

static Shape operator_shape(const Guess *guess, const Expr *expr) {
    if (expr->operation == OPERATOR_RANGE) return SHAPE_LIST;
    if (expr->operation != OPERATOR_ADD && expr->operation != OPERATOR_INDEX) return SHAPE_NUMBER;
    if (shape_of(guess, expr->parts.items[1]) == SHAPE_LIST) return SHAPE_LIST;
    return expr->operation == OPERATOR_INDEX ? item_shape(guess, expr->parts.items[0]) : SHAPE_NUMBER;
}

static Shape shape_of(const Guess *guess, const Expr *expr) {
    if (expr_is_condition(expr)) return SHAPE_TRUTH;
    switch (expr->kind) {
    case EXPR_CONSTANT: return constant_shape(expr);
    case EXPR_NAME: return name_shape(guess, &expr->variable);
    case EXPR_LIST:
    case EXPR_EACH: return SHAPE_LIST;
    case EXPR_CALL: return expr->builtin ? builtin_shape(guess, expr) : function_shape(guess, expr);
    case EXPR_OPERATOR: return operator_shape(guess, expr);
    case EXPR_IF: return shape_of(guess, expr->parts.items[1]);
    default: return SHAPE_NUMBER;
    }
}

Shape routine_shape(const Routine *routine, const Expr *expr, Shape it_shape) {
    return shape_of(&(Guess){.routine = routine, .it_shape = it_shape, .calls = &(size_t){0}}, expr);
}

Shape routine_target_shape(const Routine *routine, size_t target) {
    return routine_shape(routine, routine->program.targets.items[target], routine->roles[SLOT_IT].shape);
}
