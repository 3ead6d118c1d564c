/* Nouns for calls of functions. */
#include "stage/speech/english.h"
#include "stage/speech/locals.h"
#include "syntax/expr.h"

#include <string.h>

enum { DEEPEST_INLINING = 3, LONGEST_INLINED = 30 };

typedef struct CallWords {
    const char *name;
    size_t arguments;
    const char *pattern;
} CallWords;

/* For the functions that are always available, and those of the standard modules. */
static const CallWords call_words[] = {
    {"floor", 1, "$1, rounded down"},
    {"ceil", 1, "$1, rounded up"},
    {"round", 1, "$1, rounded to the nearest whole number"},
    {"abs", 1, "$1, without any minus sign"},
    {"sqrt", 1, "the square root of $1"},
    {"isqrt", 1, "the square root of $1, rounded down"},
    {"root", 2, "the number whose power $2 is $1"},
    {"gcd", 2, "the highest common factor of $1 and $2"},
    {"lcm", 2, "the lowest common multiple of $1 and $2"},
    {"min", 1, "the smallest of $1"},
    {"min", 2, "the smaller of $1 and $2"},
    {"max", 1, "the largest of $1"},
    {"max", 2, "the larger of $1 and $2"},
    {"sum", 1, "the sum of $1"},
    {"product", 1, "the product of $1"},
    {"sort", 1, "$1, from smallest to largest"},
    {"reverse", 1, "$1 written backwards"},
    {"reverse", 2, "$1 written backwards (as $2 digits, with zeros in front if need be)"},
    {"position", 2, "the place of $1 in $2"},
    {"count", 2, "the number of times that $1 occurs among $2"},
    {"without", 2, "$1, leaving out the one at place $2"},
    {"digits", 1, "the digits of $1"},
    {"digits", 2, "the digits of $1 in base $2"},
    {"padded", 2, "the $2 digits of $1 (with zeros in front if need be)"},
    {"number", 1, "the number made of $1"},
    {"number", 2, "the number made, in base $2, of $1"},
    {"digit_sum", 1, "the sum of the digits of $1"},
    {"digit_root", 1, "the single digit left by adding up the digits of $1 again and again"},
    {"permutations", 1, "the orders of $1"},
    {"combinations", 2, "the ways to pick $2 of $1"},
    {"letters", 1, "the places in the alphabet of the letters of $1"},
    {"lookup", 2, "what stands beside $1 in the table $2"},
    {"top", 2, "the top cards of $1 (as many as $2)"},
    {"rest", 2, "the cards of $1 below the top ones (as many as $2)"},
    {"pile_of", 2, "the number of the pile that holds $1"},
    {"digit", 2, "the digit of $1 at place $2 from the right"},
    {"rising", 2, "the number made by putting the $2 digits of $1 in order from smallest to largest"},
    {"falling", 2, "the number made by putting the $2 digits of $1 in order from largest to smallest"},
    {"alternating_sum", 1, "the digits of $1, added and taken away in turn from the right"},
    {"hour_of", 1, "the hour that a clock shows after $1 hours"},
    {"opposite", 1, "the hour across the dial from $1"},
    {"weekday", 3, "the day of the week, from 0 for Sunday, of day $1 of month $2 of the year $3"},
    {"days_in", 2, "the number of days in month $1 of the year $2"},
};

/* Better words for a call whose first argument is a call of one argument. `inner` is that function. */
typedef struct NestedWords {
    const char *outer, *inner, *pattern;
} NestedWords;

static const NestedWords nested_words[] = {
    {"first", "digits", "the first digit of $1"},        {"last", "digits", "the last digit of $1"},
    {"length", "digits", "the number of digits in $1"},  {"length", "letters", "the number of letters in $1"},
    {"max", "digits", "the largest digit of $1"},        {"min", "digits", "the smallest digit of $1"},
    {"reverse", "sort", "$1, from largest to smallest"},
};

static bool is_standard(const Speaker *speaker, const Expr *call) {
    return call->builtin || call->function->span.source != speaker->knowledge->routine->program.source;
}

static const char *called_name(const Expr *call) {
    return call->builtin ? call->builtin->name : call->function->name;
}

const Expr *english_inline(const Speaker *speaker, const Expr *call, Speaker *inner) {
    if (call->kind != EXPR_CALL || !call->function || speaker->inlined >= DEEPEST_INLINING ||
        expr_size(call->function->body) > LONGEST_INLINED || expr_size(call) > LONGEST_INLINED)
        return NULL;
    *inner = *speaker;
    inner->inlined++;
    return locals_replace(speaker->arena, call->function->body, call->parts.items, call->parts.count);
}

static const char *end_noun(const Speaker *speaker, const Expr *call) {
    const Expr *list = call->parts.items[0];
    bool is_last = call->builtin->id == BUILTIN_LAST;
    if (is_last && speaker->last_bound != SLOT_IT && expr_is_name(list, speaker->last_bound)) {
        const Name *name = &speaker->knowledge->routine->program.names.items[speaker->last_bound];
        return name->is_answer ? "your last answer" : "the number just chosen";
    }
    if (english_is_cards(speaker, list))
        return english_fill(speaker, is_last ? "the bottom card of $1" : "the top card of $1", &call->parts);
    return english_fill(speaker, is_last ? "the last of $1" : "the first of $1", &call->parts);
}

/* NULL where the table does as well. */
static const char *idiom(const Speaker *speaker, const Expr *call) {
    if (!call->builtin || call->parts.count != 1) return NULL;
    const Expr *argument = call->parts.items[0];
    BuiltinId id = call->builtin->id;
    for (size_t i = 0; argument->builtin && argument->parts.count == 1 && i < COUNT_OF(nested_words); i++)
        if (strcmp(nested_words[i].outer, call->builtin->name) == 0 &&
            strcmp(nested_words[i].inner, argument->builtin->name) == 0)
            return english_fill(speaker, nested_words[i].pattern, &argument->parts);
    if (id == BUILTIN_ABS && expr_is_operator(argument, OPERATOR_SUBTRACT))
        return english_fill(speaker, "the difference between $1 and $2", &argument->parts);
    if (id == BUILTIN_FIRST || id == BUILTIN_LAST) return end_noun(speaker, call);
    if (id == BUILTIN_LENGTH)
        return english_fill(
            speaker, english_is_cards(speaker, argument) ? "the number of cards in $1" : "the length of $1",
            &call->parts);
    if (id == BUILTIN_REVERSE && english_shape(speaker, argument) == SHAPE_LIST)
        return english_fill(speaker, "$1, in reverse order", &call->parts);
    if (id != BUILTIN_NUMBER) return NULL;
    if (expr_is_builtin(argument, BUILTIN_REVERSE) &&
        expr_is_builtin(argument->parts.items[0], BUILTIN_PADDED))
        return english_call(
            speaker, expr_call(speaker->arena, BUILTIN_REVERSE, argument->parts.items[0]->parts.items, 2));
    if (expr_is_operator(argument, OPERATOR_ADD) &&
        expr_is_builtin(argument->parts.items[0], BUILTIN_DIGITS) &&
        expr_equal(argument->parts.items[0], argument->parts.items[1]))
        return english_fill(speaker, "$1 written twice in a row", &argument->parts.items[0]->parts);
    return NULL;
}

static const char *table_pattern(const Speaker *speaker, const Expr *call) {
    const char *name = called_name(call);
    if (call->function && call->parts.count == 2 &&
        !value_is_none(english_known(speaker, call->parts.items[1]))) {
        if (strcmp(name, "top") == 0) return "the top $2 cards of $1";
        if (strcmp(name, "rest") == 0) return "the cards of $1 below the top $2";
    }
    if (expr_is_builtin(call, BUILTIN_POSITION) && english_is_cards(speaker, call->parts.items[1]))
        return format_string(speaker->arena, "the place of %s$1 %s",
                             value_is_number(english_known(speaker, call->parts.items[0])) ? "card " : "",
                             expr_is_operator(call->parts.items[1], OPERATOR_INDEX) ? "in its pile"
                                                                                    : "from the top");
    for (size_t i = 0; i < COUNT_OF(call_words); i++)
        if (call_words[i].arguments == call->parts.count && strcmp(call_words[i].name, name) == 0)
            return call_words[i].pattern;
    return NULL;
}

const char *english_call(const Speaker *speaker, const Expr *call) {
    const char *words = idiom(speaker, call);
    if (words) return words;
    const char *pattern = is_standard(speaker, call) ? table_pattern(speaker, call) : NULL;
    if (pattern) return english_fill(speaker, pattern, &call->parts);
    Speaker inner;
    const Expr *body = english_inline(speaker, call, &inner);
    if (body) return english_noun(&inner, body);
    const Expr *arguments = expr_compound(speaker->arena, EXPR_LIST, call->parts.items, call->parts.count);
    return format_string(speaker->arena, "the %s of %s", english_label(speaker->arena, called_name(call)),
                         english_noun(speaker, arguments));
}
