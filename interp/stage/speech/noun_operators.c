/* Nouns for arithmetic, ranges and items of lists. */
#include "explain/prose.h"
#include "stage/speech/noun.h"
#include "syntax/expr.h"

static bool is_plain(const Speaker *speaker, const Expr *expr) {
    return expr->kind == EXPR_NAME || !value_is_none(english_known(speaker, expr));
}

/* A sum, difference, product or quotient of numbers, which the performer cannot just work out. */
static bool is_arithmetic(const Speaker *speaker, const Expr *expr) {
    return expr->kind == EXPR_OPERATOR && expr->operation >= OPERATOR_ADD &&
           expr->operation <= OPERATOR_DIVIDE && english_shape(speaker, expr) != SHAPE_LIST &&
           !is_plain(speaker, expr);
}

static Looseness arithmetic_looseness(const Expr *expr) {
    return expr->operation == OPERATOR_ADD || expr->operation == OPERATOR_SUBTRACT ? LOOSE_AS_SUM
                                                                                   : LOOSE_AS_PRODUCT;
}

/* Only a + b - c and a × b ÷ c do without brackets: a child may not know what else comes first. */
static bool runs_on(const Expr *left, const Expr *whole) {
    return arithmetic_looseness(left) == arithmetic_looseness(whole) && left->operation != OPERATOR_DIVIDE;
}

static void add_formula(const Speaker *speaker, Buffer *out, const Expr *expr, bool is_bracketed) {
    static const char *const signs[] = {[OPERATOR_ADD] = " + ",
                                        [OPERATOR_SUBTRACT] = " - ",
                                        [OPERATOR_MULTIPLY] = " × ",
                                        [OPERATOR_DIVIDE] = " ÷ "};
    if (is_bracketed) buffer_add(out, "(");
    for (size_t i = 0; i < 2; i++) {
        const Expr *side = expr->parts.items[i];
        if (i > 0) buffer_add(out, signs[expr->operation]);
        if (is_arithmetic(speaker, side))
            add_formula(speaker, out, side, i > 0 || !runs_on(side, expr));
        else
            buffer_add(out, noun_within(speaker, side, LOOSE_AS_NAME));
    }
    if (is_bracketed) buffer_add(out, ")");
}

static const char *arithmetic_pattern(Operator operation, Value left, Value right) {
    switch (operation) {
    case OPERATOR_ADD: return "$1 plus $2";
    case OPERATOR_SUBTRACT: return "$1 minus $2";
    case OPERATOR_DIVIDE: return value_is(right, 2) ? "half of $1" : "$1 divided by $2";
    default:
        if (value_is(left, 2)) return "twice $2";
        return value_is_number(right) ? "$2 times $1" : "$1 times $2";
    }
}

/* One operation is put in words, and more in signs. */
static Noun arithmetic_noun(const Speaker *speaker, const Expr *expr) {
    const Expr *left = expr->parts.items[0];
    const Expr *right = expr->parts.items[1];
    if (!is_plain(speaker, left) || is_arithmetic(speaker, right)) {
        Buffer out = {.arena = speaker->arena};
        add_formula(speaker, &out, expr, false);
        return (Noun){buffer_string(&out), arithmetic_looseness(expr)};
    }
    Value first = english_known(speaker, left);
    if (expr->operation == OPERATOR_MULTIPLY && value_is(first, 1)) return noun_of(speaker, right);
    const char *pattern = arithmetic_pattern(expr->operation, first, english_known(speaker, right));
    Noun noun = noun_from_pattern(speaker, pattern, &expr->parts);
    if (noun.looseness == LOOSE_AS_PRODUCT) noun.looseness = arithmetic_looseness(expr);
    return noun;
}

static bool is_label(const Speaker *speaker, const Expr *expr) {
    return expr->kind == EXPR_NAME && noun_of(speaker, expr).looseness == LOOSE_AS_FIGURE;
}

static Noun item_noun(const Speaker *speaker, Expr *list, Expr *index) {
    Arena *arena = speaker->arena;
    const char *item = english_is_cards(speaker, list) ? "card" : "item";
    if (expr_is_builtin(list, BUILTIN_DIGITS) && list->parts.count == 1) {
        item = "digit";
        list = list->parts.items[0];
    }
    Expr *parts[] = {list, index, NULL};
    Value place = english_known(speaker, index);
    const char *pattern = NULL;
    if (place.kind == VALUE_SMALL && place.small > 0) {
        pattern =
            format_string(arena, "the %s %s of $1", english_ordinal(arena, (uint64_t)place.small), item);
    } else if (expr_is_operator(index, OPERATOR_RANGE)) {
        parts[1] = index->parts.items[0];
        parts[2] = index->parts.items[1];
        pattern = format_string(arena, "the %ss of $1 from place #2 to place #3", item);
    } else if (english_shape(speaker, index) == SHAPE_LIST) {
        pattern = format_string(arena, "the %ss of $1 in places $2", item);
    } else {
        pattern = format_string(
            arena, is_label(speaker, index) ? "%s number $2 of $1" : "the %s of $1 whose place is $2", item);
    }
    return noun_from_pattern(speaker, pattern, &(Exprs){.items = parts, .count = COUNT_OF(parts)});
}

static const char *power_pattern(Value exponent) {
    if (value_is(exponent, 2)) return "the square of $1";
    return value_is(exponent, 3) ? "the cube of $1" : "$1 to the power #2";
}

static const char *division_pattern(const Speaker *speaker, const Expr *division) {
    static const char *const ends[] = {"digit", "two digits", "three digits", "four digits"};
    bool is_mod = division->operation == OPERATOR_MOD;
    size_t zeros = prose_zeros(english_known(speaker, division->parts.items[1]));
    /* The last digit of a negative number is not its remainder. */
    if (zeros >= 1 && zeros <= COUNT_OF(ends) && !speaker->knowledge->routine->has_negatives &&
        !expr_is_operator(division->parts.items[0], OPERATOR_SUBTRACT))
        return format_string(speaker->arena, is_mod ? "the last %s of $1" : "$1 without its last %s",
                             ends[zeros - 1]);
    return is_mod ? "the remainder when $1 is divided by $2"
                  : "the number of whole times that $2 goes into $1";
}

static Noun joined_lists_noun(const Speaker *speaker, const Expr *left, const Expr *right) {
    Looseness loosest = expr_is_operator(left, OPERATOR_ADD) ? LOOSE_AS_CLAUSE : LOOSE_AS_PHRASE;
    return (Noun){format_string(speaker->arena, "%s, then %s", noun_within(speaker, left, loosest),
                                noun_within(speaker, right, LOOSE_AS_PHRASE)),
                  LOOSE_AS_CLAUSE};
}

Noun noun_of_operator(const Speaker *speaker, const Expr *expr) {
    if (is_arithmetic(speaker, expr)) return arithmetic_noun(speaker, expr);
    const char *pattern = NULL;
    switch (expr->operation) {
    case OPERATOR_INDEX: return item_noun(speaker, expr->parts.items[0], expr->parts.items[1]);
    case OPERATOR_POWER: pattern = power_pattern(english_known(speaker, expr->parts.items[1])); break;
    case OPERATOR_RANGE: pattern = "the numbers from $1 to $2"; break;
    case OPERATOR_DIV:
    case OPERATOR_MOD: pattern = division_pattern(speaker, expr); break;
    default: return joined_lists_noun(speaker, expr->parts.items[0], expr->parts.items[1]);
    }
    return noun_from_pattern(speaker, pattern, &expr->parts);
}
