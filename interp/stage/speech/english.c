#include "stage/speech/english.h"

#include "stage/speech/locals.h"
#include "stage/speech/noun.h"
#include "syntax/expr.h"

Value english_known(const Speaker *speaker, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) return expr->value;
    if ((speaker->inlined > 0 && locals_occur_in(expr)) ||
        routine_is_private(speaker->arena, speaker->knowledge->routine, expr))
        return value_none();
    return knowledge_value(speaker->knowledge, expr);
}

Shape english_shape(const Speaker *speaker, const Expr *expr) {
    return routine_shape(speaker->knowledge->routine, expr, speaker->it_shape);
}

const char *english_aloud(const Speaker *speaker, const Expr *expr, Value value) {
    return english_value(speaker->arena, value,
                         english_shape(speaker, expr) == SHAPE_TRUTH ? SHAPE_TRUTH : SHAPE_TEXT, " and ");
}

bool english_is_repeated_name(const Speaker *speaker, const Expr *expr) {
    return expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL &&
           speaker->knowledge->routine->program.names.items[expr->variable.slot].repeated;
}

bool english_is_cards(const Speaker *speaker, const Expr *expr) {
    if (!speaker->knowledge->routine->has_cards || expr->kind == EXPR_EACH ||
        expr_is_builtin(expr, BUILTIN_DIGITS) || expr_is_builtin(expr, BUILTIN_LETTERS))
        return false;
    if (english_is_repeated_name(speaker, expr)) return false;
    if (expr_is_operator(expr, OPERATOR_INDEX)) return english_is_cards(speaker, expr->parts.items[0]);
    return english_shape(speaker, expr) == SHAPE_LIST;
}

const char *english_noun(const Speaker *speaker, const Expr *expr) {
    return noun_of(speaker, expr).text;
}
