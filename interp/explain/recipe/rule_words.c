#include "explain/recipe/rule_words.h"

#include "explain/prose.h"
#include "explain/recipe/place_value.h"
#include "explain/recipe/rule_bounds.h"
#include "explain/recipe/rule_shape.h"
#include "explain/recipe/weighted_sum.h"
#include "syntax/linear.h"
#include "value/number.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_OPERAND_SIZE = 5, MOST_RULE_SIZE = 60, MOST_STEPS = 8 };

typedef struct Recipe {
    Arena *arena;
    const Subject *subject;
    bool names_start;  /* the performer knows more than one thing, so the words say which comes first */
    bool is_top_level; /* the expression reads no name of a `for` clause */
    const char *start; /* what the first step works on, unless it says so itself */
    Strings steps;
    bool unspeakable;
} Recipe;

static void describe(Recipe *recipe, const Expr *expr);

static void add_step(Recipe *recipe, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_step(Recipe *recipe, const char *format, ...) {
    Buffer out = {.arena = recipe->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&out, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(recipe->arena, &recipe->steps, buffer_string(&out));
}

static const char *operand(Recipe *recipe, const Expr *expr) {
    recipe->unspeakable = recipe->unspeakable || expr_size(expr) > MOST_OPERAND_SIZE;
    const char *text = expr_string(recipe->arena, expr);
    const bool is_loose = expr->kind == EXPR_OPERATOR
                              ? expr->operation < OPERATOR_MULTIPLY || expr->operation == OPERATOR_DIV ||
                                    expr->operation == OPERATOR_MOD
                              : expr->kind > EXPR_NEGATE;
    return is_loose || (expr->kind == EXPR_OPERATOR && strstr(text, " * "))
               ? format_string(recipe->arena, "(%s)", text)
               : text;
}

static const char *amount(Recipe *recipe, const Expr *expr) {
    Value times;
    const Expr *answer = rule_multiple_of(expr, &times);
    if (!answer) return operand(recipe, expr);
    const char *name = expr_string(recipe->arena, answer);
    const char *number = value_string(recipe->arena, times);
    if (rule_is_yes_or_no(recipe->subject->program, answer))
        return format_string(recipe->arena, "%s if %s is yes", number, name);
    if (value_is(times, 1)) return name;
    return value_is(times, 2) ? format_string(recipe->arena, "twice %s", name)
                              : format_string(recipe->arena, "%s times %s", number, name);
}

/* 70a + 21b + 15c */
static bool describe_products(Recipe *recipe, const Addends *summands) {
    Arena *arena = recipe->arena;
    Strings products = {0};
    for (size_t i = 0; i < summands->count; i++) {
        Value times;
        const Expr *answer = rule_multiple_of(summands->items[i].expr, &times);
        if (!answer || !value_is(summands->items[i].weight, 1) || value_is(times, 1) ||
            rule_is_yes_or_no(recipe->subject->program, answer))
            return false;
        ARRAY_PUSH(arena, &products,
                   format_string(arena, "%s by %s", expr_string(arena, answer), value_string(arena, times)));
    }
    add_step(recipe, "multiply %s", prose_list(arena, &products, " and "));
    add_step(recipe, "add them up");
    return true;
}

/* A long term must come first, since only a short one can be added in a breath; yes and no come last. */
static size_t fitness_to_start(const Recipe *recipe, Addend summand) {
    Value times;
    const Expr *answer = rule_multiple_of(summand.expr, &times);
    if (expr_size(summand.expr) > MOST_OPERAND_SIZE) return 6;
    if (answer && rule_is_yes_or_no(recipe->subject->program, answer)) return 0;
    if (rule_names_in(summand.expr) == 0) return value_is(summand.weight, 1) ? 2 : 0;
    if (value_is(summand.weight, 1)) return answer ? 4 : 5;
    return answer && recipe->names_start ? 1 : 3;
}

static void describe_sum(Recipe *recipe, const Expr *expr) {
    const Addends summands = linear_terms(recipe->arena, expr);
    if (describe_products(recipe, &summands)) return;
    size_t start = 0;
    for (size_t i = 0; i < summands.count; i++) {
        if (rule_is_list(recipe->subject->program, summands.items[i].expr)) recipe->unspeakable = true;
        if (fitness_to_start(recipe, summands.items[i]) > fitness_to_start(recipe, summands.items[start]))
            start = i;
    }
    describe(recipe, summands.items[start].expr);
    for (size_t i = 0; i < summands.count; i++) {
        const Addend summand = summands.items[i];
        if (i == 0 && !value_is(summands.items[start].weight, 1))
            add_step(recipe, "take it from %s", operand(recipe, summand.expr));
        else if (i != start)
            add_step(recipe, "%s %s", value_is(summand.weight, 1) ? "add" : "take away",
                     amount(recipe, summand.expr));
    }
}

static void describe_product(Recipe *recipe, const Expr *left, const Expr *right) {
    const bool turned = rule_names_in(left) < rule_names_in(right);
    describe(recipe, turned ? right : left);
    const Expr *factor = turned ? left : right;
    if (expr_is_small(factor, 2))
        add_step(recipe, "double it");
    else
        add_step(recipe, "multiply by %s", operand(recipe, factor));
}

static bool is_whole_from(const Recipe *recipe, const Expr *expr, int64_t least) {
    return recipe->is_top_level && rule_is_whole_from(recipe->subject, expr, least);
}

/* Digits can be dropped only from a whole number that has more. */
static void describe_quotient(Recipe *recipe, const Expr *left, const Expr *right, bool rounds) {
    describe(recipe, left);
    const size_t zeros = prose_zeros(rule_constant_of(right));
    const char *rounding = rounds ? ", rounding down" : "";
    if (rounds && zeros > 0 && zeros != SIZE_MAX && is_whole_from(recipe, left, right->value.small))
        add_step(recipe, "drop %s", place_value_last_digits(recipe->arena, zeros));
    else if (expr_is_small(right, 2))
        add_step(recipe, "halve it%s", rounding);
    else
        add_step(recipe, "divide by %s%s", operand(recipe, right), rounding);
}

/* People differ on the remainder of a negative number, and on that after dividing by one. */
static void describe_remainder(Recipe *recipe, const Expr *left, const Expr *right) {
    describe(recipe, left);
    const Value divisor = rule_constant_of(right);
    const size_t zeros = prose_zeros(divisor);
    const char *by = operand(recipe, right);
    const bool is_plain = is_whole_from(recipe, left, 0) && is_whole_from(recipe, right, 0);
    if (is_plain && zeros > 0 && zeros != SIZE_MAX)
        add_step(recipe, "keep %s", place_value_last_digits(recipe->arena, zeros));
    else if (is_plain)
        add_step(recipe, "keep the remainder after dividing by %s", by);
    else if (divisor.kind == VALUE_SMALL && divisor.small > 1)
        add_step(recipe, "add or take away %ss until it is from 0 to %" PRId64, by, divisor.small - 1);
    else
        add_step(recipe, "reduce it modulo %s", by);
}

static void describe_power(Recipe *recipe, const Expr *base, const Expr *exponent) {
    describe(recipe, base);
    if (!expr_is_small(exponent, 2) && !expr_is_small(exponent, 3)) recipe->unspeakable = true;
    add_step(recipe, expr_is_small(exponent, 2) ? "square it" : "cube it");
}

/* digits(r)[2] */
static void describe_digit(Recipe *recipe, const Expr *list, const Expr *place) {
    if (!expr_is_builtin(list, BUILTIN_DIGITS) || list->parts.count > 1 || place->kind != EXPR_CONSTANT) {
        recipe->unspeakable = true;
        return;
    }
    describe(recipe, list->parts.items[0]);
    add_step(recipe, "take digit %s from the left", operand(recipe, place));
}

static void describe_operator(Recipe *recipe, const Expr *expr) {
    const Expr *left = expr->parts.items[0];
    const Expr *right = expr->parts.items[1];
    switch (expr->operation) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT: describe_sum(recipe, expr); break;
    case OPERATOR_MULTIPLY: describe_product(recipe, left, right); break;
    case OPERATOR_DIVIDE:
    case OPERATOR_DIV: describe_quotient(recipe, left, right, expr->operation == OPERATOR_DIV); break;
    case OPERATOR_MOD: describe_remainder(recipe, left, right); break;
    case OPERATOR_POWER: describe_power(recipe, left, right); break;
    case OPERATOR_INDEX: describe_digit(recipe, left, right); break;
    default: recipe->unspeakable = true;
    }
}

static const char *call_words(const Expr *call) {
    static const char *const WORDS[BUILTIN_TOTAL] = {
        [BUILTIN_FLOOR] = "round down",
        [BUILTIN_CEIL] = "round up",
        [BUILTIN_ROUND] = "round to the nearest whole number",
        [BUILTIN_ABS] = "drop any minus sign",
        [BUILTIN_SQRT] = "take the square root",
        [BUILTIN_ISQRT] = "take the square root, rounding down",
        [BUILTIN_MIN] = "take the smallest",
        [BUILTIN_MAX] = "take the largest",
        [BUILTIN_SUM] = "add them up",
        [BUILTIN_PRODUCT] = "multiply them together",
        [BUILTIN_LENGTH] = "count them",
        [BUILTIN_SORT] = "put them in order",
        [BUILTIN_REVERSE] = "read it backwards",
        [BUILTIN_DIGITS] = "read off its digits",
        [BUILTIN_DIGIT_SUM] = "add its digits",
        [BUILTIN_DIGIT_ROOT] = "add its digits until one is left",
    };
    if (expr_is_builtin(call, BUILTIN_ROOT) && expr_is_small(call->parts.items[1], 3))
        return "take the cube root";
    return call->builtin && call->parts.count == 1 ? WORDS[call->builtin->id] : NULL;
}

static const char *joined_steps(const Recipe *recipe) {
    bool has_commas = false;
    for (size_t i = 0; i < recipe->steps.count; i++)
        has_commas = has_commas || strchr(recipe->steps.items[i], ',');
    Buffer out = {.arena = recipe->arena};
    const char *joint = has_commas ? "; " : ", ";
    const bool names_start = recipe->start && recipe->names_start;
    if (names_start) buffer_format(&out, "start with %s%s", recipe->start, joint);
    for (size_t i = 0; i < recipe->steps.count; i++)
        buffer_format(&out, "%s%s%s", i > 0 ? joint : "",
                      (i > 0 || names_start) && i + 1 == recipe->steps.count ? "then " : "",
                      recipe->steps.items[i]);
    return buffer_string(&out);
}

static void describe_each(Recipe *recipe, const Expr *each) {
    const Expr *clause = each->parts.items[1];
    Recipe item = {.arena = recipe->arena, .subject = recipe->subject};
    describe(&item, each->parts.items[0]);
    if (each->parts.count > 2 || clause->parts.count > 1 || clause->parts.items[0]->kind != EXPR_NAME ||
        item.unspeakable || item.steps.count == 0 || !item.start ||
        strcmp(item.start, clause->variable.name) != 0 || rule_names_in(each->parts.items[0]) > 1)
        recipe->unspeakable = true;
    else
        add_step(recipe, "for each number in %s, %s", clause->parts.items[0]->variable.name,
                 joined_steps(&item));
}

/* Whether "it" can only mean this: a number that the spectator has told, or the item of a `for` clause. */
static bool is_just_heard(const Recipe *recipe, const Expr *expr) {
    if (expr->kind != EXPR_NAME || rule_is_yes_or_no(recipe->subject->program, expr)) return false;
    return expr->variable.scope == SCOPE_LOCAL ||
           recipe->subject->program->names.items[expr->variable.slot].is_answer;
}

static void describe(Recipe *recipe, const Expr *expr) {
    const Strings weighing = weighted_sum_steps(recipe->arena, recipe->subject->program, expr);
    if (weighing.count > 0) {
        for (size_t i = 0; i < weighing.count; i++) add_step(recipe, "%s", weighing.items[i]);
    } else if (rule_is_answer(expr) || rule_names_in(expr) == 0) {
        recipe->names_start = recipe->names_start || !is_just_heard(recipe, expr);
        recipe->start = rule_is_yes_or_no(recipe->subject->program, expr)
                            ? format_string(recipe->arena, "%s (yes is 1, no is 0)", operand(recipe, expr))
                            : operand(recipe, expr);
    } else if (expr_is_builtin(expr, BUILTIN_FIRST) || expr_is_builtin(expr, BUILTIN_LAST) ||
               (expr_is_builtin(expr, BUILTIN_SUM) && recipe->names_start)) {
        recipe->names_start = true;
        recipe->start = format_string(recipe->arena, "the %s of %s", expr->builtin->name,
                                      operand(recipe, expr->parts.items[0]));
    } else if (expr->kind == EXPR_OPERATOR) {
        describe_operator(recipe, expr);
    } else if (expr->kind == EXPR_NEGATE) {
        describe(recipe, expr->parts.items[0]);
        add_step(recipe, "change its sign");
    } else if (expr->kind == EXPR_EACH) {
        describe_each(recipe, expr);
    } else if (expr->kind == EXPR_CALL && call_words(expr)) {
        describe(recipe, expr->parts.items[0]);
        add_step(recipe, "%s", call_words(expr));
    } else {
        recipe->unspeakable = true;
    }
}

const char *rule_words(Arena *arena, const Subject *subject, const Expr *rule) {
    if (expr_size(rule) > MOST_RULE_SIZE) return NULL;
    Recipe recipe = {.arena = arena,
                     .subject = subject,
                     .names_start = subject->program->known.count > 1 || rule_names_in(rule) > 1,
                     .is_top_level = true};
    describe(&recipe, rule);
    return recipe.unspeakable || recipe.steps.count == 0 || recipe.steps.count > MOST_STEPS
               ? NULL
               : joined_steps(&recipe);
}
