/* Nouns for calls of functions. */
#include "stage/speech/locals.h"
#include "stage/speech/noun.h"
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
    {"isqrt", 1, "the whole part of the square root of $1"},
    {"root", 2, "the number whose power #2 is $1"},
    {"gcd", 1, "the highest common factor of $1"},
    {"lcm", 1, "the lowest common multiple of $1"},
    {"min", 1, "the smallest of $1"},
    {"min", 2, "the smaller of $1 and $2"},
    {"max", 1, "the largest of $1"},
    {"max", 2, "the larger of $1 and $2"},
    {"sum", 1, "the sum of $1"},
    {"product", 1, "the product of $1"},
    {"sort", 1, "$1, from smallest to largest"},
    {"reverse", 1, "$1 written backwards"},
    {"reverse", 2, "$1 written backwards (as #2 digits, with zeros in front if need be)"},
    {"position", 2, "the place of $1 in $2"},
    {"count", 2, "the number of times that $1 occurs among $2"},
    {"without", 2, "$1, leaving out the one at place #2"},
    {"digits", 1, "the digits of $1"},
    {"digits", 2, "the digits of $1 in base #2"},
    {"padded", 2, "the #2 digits of $1 (with zeros in front if need be)"},
    {"number", 1, "the number made of $1"},
    {"number", 2, "the number made in base #2 of $1"},
    {"digit_sum", 1, "the sum of the digits of $1"},
    {"digit_root", 1, "the single digit left by adding up the digits of $1 again and again"},
    {"permutations", 1, "the orders of $1"},
    {"combinations", 2, "the ways to pick #2 of $1"},
    {"letters", 1, "the places in the alphabet of the letters of $1"},
    {"lookup", 2, "what stands beside $1 in the table $2"},
    {"top", 2, "the top cards of $1 (as many as $2)"},
    {"rest", 2, "the cards of $1 below the top ones (as many as $2)"},
    {"pile_of", 2, "the number of the pile that holds $1"},
    {"digit", 2, "the digit of $1 at place #2 from the right"},
    {"rising", 2, "the number made by putting the #2 digits of $1 in order from smallest to largest"},
    {"falling", 2, "the number made by putting the #2 digits of $1 in order from largest to smallest"},
    {"alternating_sum", 1, "the digits of $1, added and taken away in turn from the right"},
    {"hour_of", 1, "the hour that a clock shows after #1 hours"},
    {"opposite", 1, "the hour across the dial from $1"},
    {"weekday", 3, "the day of the week (0 for Sunday) on day #1 of month #2 in the year #3"},
    {"days_in", 2, "the number of days in month #1 of the year #2"},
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

const Expr *noun_inline(const Speaker *speaker, const Expr *call, Speaker *inner) {
    if (call->kind != EXPR_CALL || !call->function || speaker->inlined >= DEEPEST_INLINING ||
        expr_size(call->function->body) > LONGEST_INLINED || expr_size(call) > LONGEST_INLINED)
        return NULL;
    *inner = *speaker;
    inner->inlined++;
    return locals_replace(speaker->arena, call->function->body, call->parts.items, call->parts.count);
}

static Noun end_noun(const Speaker *speaker, const Expr *call) {
    const Expr *list = call->parts.items[0];
    bool is_last = call->builtin->id == BUILTIN_LAST;
    if (is_last && speaker->last_bound != SLOT_IT && expr_is_name(list, speaker->last_bound)) {
        const Name *name = &speaker->knowledge->routine->program.names.items[speaker->last_bound];
        return (Noun){name->is_answer ? "your last answer" : "the number just chosen", LOOSE_AS_NAME};
    }
    if (english_is_cards(speaker, list))
        return noun_from_pattern(speaker, is_last ? "the bottom card of $1" : "the top card of $1",
                                 &call->parts);
    return noun_from_pattern(speaker, is_last ? "the last of $1" : "the first of $1", &call->parts);
}

static Noun difference_noun(const Speaker *speaker, const Exprs *sides) {
    const Expr *second = sides->items[1];
    if (!expr_is_builtin(second, BUILTIN_REVERSE) || !expr_equal(second->parts.items[0], sides->items[0]))
        return noun_from_pattern(speaker, "the difference between $1 and $2", sides);
    return noun_from_pattern(speaker,
                             second->parts.count == 1
                                 ? "the difference between $1 and the same number written backwards"
                                 : "the difference between $1 and the same number written backwards (as #2 "
                                   "digits, with zeros in front if need be)",
                             &second->parts);
}

/* For number(list). No text where the table does as well. */
static Noun rewritten_number_noun(const Speaker *speaker, const Expr *list) {
    if (expr_is_builtin(list, BUILTIN_REVERSE) && expr_is_builtin(list->parts.items[0], BUILTIN_PADDED))
        return noun_of_call(speaker,
                            expr_call(speaker->arena, BUILTIN_REVERSE, list->parts.items[0]->parts.items, 2));
    const Expr *half = expr_is_operator(list, OPERATOR_ADD) ? list->parts.items[0] : NULL;
    if (half && expr_is_builtin(half, BUILTIN_DIGITS) && half->parts.count == 1 &&
        expr_equal(half, list->parts.items[1]))
        return noun_from_pattern(speaker, "$1 written twice in a row", &half->parts);
    return (Noun){0};
}

/* No text where the table does as well. */
static Noun idiom(const Speaker *speaker, const Expr *call) {
    if (!call->builtin || call->parts.count != 1) return (Noun){0};
    const Expr *argument = call->parts.items[0];
    BuiltinId id = call->builtin->id;
    for (size_t i = 0; argument->builtin && argument->parts.count == 1 && i < COUNT_OF(nested_words); i++)
        if (strcmp(nested_words[i].outer, call->builtin->name) == 0 &&
            strcmp(nested_words[i].inner, argument->builtin->name) == 0)
            return noun_from_pattern(speaker, nested_words[i].pattern, &argument->parts);
    if (id == BUILTIN_ABS && expr_is_operator(argument, OPERATOR_SUBTRACT))
        return difference_noun(speaker, &argument->parts);
    if (id == BUILTIN_FIRST || id == BUILTIN_LAST) return end_noun(speaker, call);
    if (id == BUILTIN_LENGTH)
        return noun_from_pattern(
            speaker, english_is_cards(speaker, argument) ? "the number of cards in $1" : "the length of $1",
            &call->parts);
    if (id == BUILTIN_REVERSE && english_shape(speaker, argument) == SHAPE_LIST)
        return noun_from_pattern(speaker, "$1, in reverse order", &call->parts);
    return id == BUILTIN_NUMBER ? rewritten_number_noun(speaker, argument) : (Noun){0};
}

static const char *listed_pattern(const char *name, size_t arguments) {
    for (size_t i = 0; i < COUNT_OF(call_words); i++)
        if (call_words[i].arguments == arguments && strcmp(call_words[i].name, name) == 0)
            return call_words[i].pattern;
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
    return listed_pattern(name, call->parts.count);
}

Noun noun_of_call(const Speaker *speaker, const Expr *call) {
    Noun noun = idiom(speaker, call);
    if (noun.text) return noun;
    const char *pattern = is_standard(speaker, call) ? table_pattern(speaker, call) : NULL;
    if (pattern) return noun_from_pattern(speaker, pattern, &call->parts);
    Speaker inner;
    const Expr *body = noun_inline(speaker, call, &inner);
    if (body) return noun_of(&inner, body);

    /* What is left takes its arguments as one list: gcd(a, b, c), or a long function of the script's own. */
    pattern = call->builtin ? listed_pattern(call->builtin->name, 1) : NULL;
    if (!pattern)
        pattern =
            format_string(speaker->arena, "the %s of $1", english_label(speaker->arena, called_name(call)));
    Expr *arguments = expr_compound(speaker->arena, EXPR_LIST, call->parts.items, call->parts.count);
    return noun_from_pattern(speaker, pattern, &(Exprs){.items = &arguments, .count = 1});
}
