/* Prints expressions, with the brackets that the grammar needs and a few that a reader does. */
#include "syntax/expr.h"

#include "value/number.h"

typedef enum Level {
    LEVEL_IF,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_NEGATION,
    LEVEL_POWER,
    LEVEL_ATOM,
} Level;

/* How an operator is written, and the loosest form that may stand bare on each side of it. */
typedef struct Notation {
    const char *sign;
    Level level, left, right;
} Notation;

static const Notation notations[] = {
    [OPERATOR_EQUAL] = {" = ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_NOT_EQUAL] = {" != ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_LESS] = {" < ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_LESS_EQUAL] = {" <= ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_GREATER] = {" > ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_GREATER_EQUAL] = {" >= ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_IN] = {" in ", LEVEL_COMPARISON, LEVEL_RANGE, LEVEL_RANGE},
    [OPERATOR_RANGE] = {"..", LEVEL_RANGE, LEVEL_SUM, LEVEL_SUM},
    [OPERATOR_ADD] = {" + ", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [OPERATOR_SUBTRACT] = {" - ", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [OPERATOR_MULTIPLY] = {" * ", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [OPERATOR_DIVIDE] = {"/", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [OPERATOR_DIV] = {" div ", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [OPERATOR_MOD] = {" mod ", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [OPERATOR_POWER] = {"^", LEVEL_POWER, LEVEL_ATOM, LEVEL_POWER},
    [OPERATOR_INDEX] = {"[", LEVEL_ATOM, LEVEL_ATOM, LEVEL_IF},
};

static bool is_not_in(const Expr *expr) {
    return expr->kind == EXPR_NOT && expr_is_operator(expr->parts.items[0], OPERATOR_IN);
}

static Level level_of_constant(Value value) {
    if (!value_is_number(value)) return LEVEL_ATOM;
    if (!number_is_whole(value)) return LEVEL_PRODUCT;
    return number_sign(value) < 0 ? LEVEL_NEGATION : LEVEL_ATOM;
}

static Level level_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CONSTANT: return level_of_constant(expr->value);
    case EXPR_OPERATOR: return notations[expr->operation].level;
    case EXPR_NEGATE: return LEVEL_NEGATION;
    case EXPR_NOT: return is_not_in(expr) ? LEVEL_COMPARISON : LEVEL_NOT;
    case EXPR_AND: return LEVEL_AND;
    case EXPR_OR: return LEVEL_OR;
    case EXPR_IF: return LEVEL_IF;
    default: return LEVEL_ATOM;
    }
}

static bool left_needs_brackets(const Expr *expr) {
    const Expr *left = expr->parts.items[0];
    const bool scales = expr->operation == OPERATOR_MULTIPLY || expr->operation == OPERATOR_DIVIDE;
    if (scales && (expr_is_operator(left, OPERATOR_DIV) || expr_is_operator(left, OPERATOR_MOD))) return true;
    return level_of(left) < notations[expr->operation].left;
}

/* The part that is printed first, or NULL where that is a round bracket. */
static const Expr *leading_part(const Expr *expr) {
    for (; expr->kind == EXPR_OPERATOR; expr = expr->parts.items[0])
        if (left_needs_brackets(expr)) return NULL;
    return expr;
}

static bool starts_with_minus(const Expr *expr) {
    const Expr *first = leading_part(expr);
    if (first && first->kind == EXPR_CONSTANT)
        return value_is_number(first->value) && number_sign(first->value) < 0;
    return first && first->kind == EXPR_NEGATE;
}

static bool right_needs_brackets(const Expr *expr) {
    const Notation *notation = &notations[expr->operation];
    const Expr *right = expr->parts.items[1];
    return level_of(right) < notation->right || (notation->level == LEVEL_SUM && starts_with_minus(right));
}

static bool is_coefficient(const Expr *expr) {
    if (expr->kind == EXPR_NEGATE) expr = expr->parts.items[0];
    return expr->kind == EXPR_CONSTANT && number_is_whole(expr->value);
}

/* `2x`, `2(x + 1)` and `(x + 1)(x - 1)` need no sign. */
static bool stands_beside(const Expr *product) {
    const Expr *right = product->parts.items[1];
    if (level_of(right) == LEVEL_NEGATION) return false;
    const Expr *first = right_needs_brackets(product) ? NULL : leading_part(right);
    if (!is_coefficient(product->parts.items[0])) return !first && left_needs_brackets(product);
    /* An underscore after digits could be read as part of the number. */
    return !first ||
           ((first->kind == EXPR_NAME || first->kind == EXPR_CALL) && first->variable.name[0] != '_');
}

static void print_part(Buffer *out, const char *before, const Expr *part, bool brackets) {
    buffer_add(out, before);
    if (brackets) buffer_add(out, "(");
    expr_print(out, part);
    if (brackets) buffer_add(out, ")");
}

static void print_at(Buffer *out, const char *before, const Expr *part, Level loosest) {
    print_part(out, before, part, level_of(part) < loosest);
}

static void print_operator(Buffer *out, const Expr *expr, const char *sign) {
    if (expr->operation == OPERATOR_MULTIPLY && stands_beside(expr)) sign = "";
    print_part(out, "", expr->parts.items[0], left_needs_brackets(expr));
    print_part(out, sign, expr->parts.items[1], right_needs_brackets(expr));
    if (expr->operation == OPERATOR_INDEX) buffer_add(out, "]");
}

static void print_parts(Buffer *out, const Exprs *parts, const char *open, const char *between,
                        const char *close) {
    buffer_add(out, open);
    for (size_t i = 0; i < parts->count; i++) print_at(out, i > 0 ? between : "", parts->items[i], LEVEL_IF);
    buffer_add(out, close);
}

void expr_print(Buffer *out, const Expr *expr) {
    Expr *const *parts = expr->parts.items;
    switch (expr->kind) {
    case EXPR_CONSTANT: value_print(out, expr->value); break;
    case EXPR_NAME: buffer_add(out, expr->variable.name); break;
    case EXPR_LIST: print_parts(out, &expr->parts, "[", ", ", "]"); break;
    case EXPR_EACH: print_parts(out, &expr->parts, "[", " ", "]"); break;
    case EXPR_CLAUSE:
        buffer_format(out, "for %s", expr->variable.name);
        print_at(out, " in ", parts[0], LEVEL_RANGE);
        if (expr->parts.count > 1) print_at(out, " where ", parts[1], LEVEL_IF);
        break;
    case EXPR_CALL:
        buffer_add(out, expr->variable.name);
        print_parts(out, &expr->parts, "(", ", ", ")");
        break;
    case EXPR_OPERATOR: print_operator(out, expr, notations[expr->operation].sign); break;
    case EXPR_NEGATE: print_at(out, "-", parts[0], LEVEL_POWER); break;
    case EXPR_NOT:
        if (is_not_in(expr))
            print_operator(out, parts[0], " not in ");
        else
            print_at(out, "not ", parts[0], LEVEL_POWER);
        break;
    case EXPR_AND:
        print_at(out, "", parts[0], LEVEL_AND);
        print_at(out, " and ", parts[1], LEVEL_NOT);
        break;
    case EXPR_OR:
        print_at(out, "", parts[0], LEVEL_OR);
        print_at(out, " or ", parts[1], LEVEL_AND);
        break;
    case EXPR_IF:
        print_at(out, "if ", parts[0], LEVEL_OR);
        print_at(out, " then ", parts[1], LEVEL_OR);
        print_at(out, " else ", parts[2], LEVEL_IF);
        break;
    }
}

const char *expr_string(Arena *arena, const Expr *expr) {
    Buffer out = {.arena = arena};
    expr_print(&out, expr);
    return buffer_string(&out);
}
