/* What was probably meant by a name or a function that does not exist. */
#include "resolve/resolver.h"

#include "syntax/nearest.h"

#include <string.h>

static const WordHint name_meanings[] = {
    {"true", "write \"yes\""},
    {"false", "write \"no\""},
    {"half", "write \"it/2\", or \"1/2\""},
    {"root", "for a square root, write \"take sqrt(it)\""},
    {"again", "write the step once more without this word"},
    {"itself", "the running number is \"it\""},
    {"result answer total that this",
     "the running number is \"it\"; to tell it to the performer, \"ask\" for it above"},
    {"integer wholes naturals numbers",
     "a domain is a list, a range such as \"1..\", \"integers\" or \"fractions\""},
    {"integers fractions", "this word is only the domain of a choice: think x in integers"},
    {"infinity", "a range with no end is written \"1..\""},
    {"pi", "numbers are exact fractions, so write one near it, such as 22/7"},
};

static const WordHint function_meanings[] = {
    {"len size", "did you mean \"length\"?"},
    {"int trunc", "did you mean \"floor\"?"},
    {"hcf gcf", "did you mean \"gcd\"?"},
    {"index find", "did you mean \"position\"?"},
    {"cbrt", "write \"root(x, 3)\""},
    {"pow power", "write \"x^2\""},
    {"range", "write \"1..9\""},
    {"rem remainder", "write \"x mod 3\""},
    {"factorial", "write \"product(1..n)\""},
    {"divisible multiple", "write \"x mod 3 = 0\""},
    {"positive", "write \"x > 0\""},
    {"negative", "write \"x < 0\""},
    {"zero", "write \"x = 0\""},
    {"integer", "did you mean \"whole\"?"},
    {"random rand", "let the spectator choose: choose k in 1..6"},
};

int number_word(const char *word) {
    static const struct {
        char word[10];
        int value;
    } numbers[] = {
        {"zero", 0},          {"one", 1},      {"two", 2},        {"three", 3},     {"four", 4},
        {"five", 5},          {"six", 6},      {"seven", 7},      {"eight", 8},     {"nine", 9},
        {"ten", 10},          {"eleven", 11},  {"twelve", 12},    {"thirteen", 13}, {"fourteen", 14},
        {"fifteen", 15},      {"sixteen", 16}, {"seventeen", 17}, {"eighteen", 18}, {"nineteen", 19},
        {"twenty", 20},       {"thirty", 30},  {"forty", 40},     {"fifty", 50},    {"sixty", 60},
        {"seventy", 70},      {"eighty", 80},  {"ninety", 90},    {"hundred", 100}, {"thousand", 1000},
        {"million", 1000000}, {"dozen", 12},   {"twice", 2},      {"thrice", 3},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (strcmp(numbers[i].word, word) == 0) return numbers[i].value;
    return -1;
}

static bool has_name(Resolver *resolver, const char *name) {
    return names_find(resolver, &(Variable){.name = name});
}

static const char *nearest_name(const Resolver *resolver, const char *typed) {
    const Place *place = &resolver->place;
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; i < place->locals.count; i++) nearest_offer(&nearest, place->locals.items[i]);
    for (size_t i = 0; i < place->file->names.entries.count; i++)
        nearest_offer(&nearest, place->file->names.entries.items[i].word);
    return nearest.word;
}

/* `xy` for a product, `x2` for a square, and `3x4` for 3 times 4. */
static const char *run_together_hint(Resolver *resolver, const Variable *variable) {
    Arena *arena = resolver->arena;
    const char *word = variable->name;
    const Span span = variable->span;
    const char *head = arena_string(arena, word, 1);
    const bool after_digit = span.start > 0 && strchr("0123456789", span.source->text[span.start - 1]);
    const bool ends_in_digits = word[1] != '\0' && word[1 + strspn(word + 1, "0123456789")] == '\0';
    if (ends_in_digits && after_digit && word[0] == 'x')
        return "the letter x does not multiply; write \"*\" or \"×\"";
    if (ends_in_digits && after_digit && word[0] == 'e')
        return format_string(arena, "write \"* 10^%s\"", word + 1);
    if (!has_name(resolver, head)) return NULL;
    if (ends_in_digits)
        return format_string(arena, "write \"%s^%s\" or \"%s%s\"", head, word + 1, word + 1, head);
    return has_name(resolver, word + 1)
               ? format_string(arena, "to multiply, write \"%s * %s\"", head, word + 1)
               : NULL;
}

static const char *names_hint(Resolver *resolver, const char *word) {
    enum { MOST_LISTED = 5 };
    const WordTable *names = &resolver->place.file->names;
    const size_t count = names->entries.count;
    if (count == 0) return "only numbers, lists and text can stand here";
    if (resolver->script && (count <= 2 || count > MOST_LISTED))
        return format_string(resolver->arena, "bind it above, with \"choose %s\" or \"let %s = ...\"", word,
                             word);
    Buffer hint = {.arena = resolver->arena};
    buffer_add(&hint, "the names here are ");
    const size_t first = resolver->script ? 1 : 0; /* past `it` */
    for (size_t i = first; i < count; i++) {
        buffer_add_separator(&hint, i - first, count - first);
        buffer_format(&hint, "\"%s\"", names->entries.items[i].word);
    }
    return buffer_string(&hint);
}

const char *first_choice_hint(Resolver *resolver) {
    const Program *program = resolver->program;
    if (!program || program->choices.count == 0)
        return "name the number first, with \"think x\", and use that name";
    return format_string(resolver->arena,
                         "the number first thought of is \"%s\", and the running number is \"it\"",
                         program->names.items[program->choices.items[0]].name);
}

void report_unknown_name(Resolver *resolver, const Expr *name) {
    Arena *arena = resolver->arena;
    const char *word = name->variable.name;
    if (!resolver_doubt(resolver, word)) return;
    const char *hint =
        number_word(word) >= 0 ? format_string(arena, "write it in digits: %d", number_word(word)) : NULL;
    if (!hint) hint = run_together_hint(resolver, &name->variable);
    if (!hint) hint = resolver_suggest(resolver, nearest_name(resolver, word));
    if (!hint && (strcmp(word, "number") == 0 || strcmp(word, "original") == 0))
        hint = first_choice_hint(resolver);
    if (!hint) hint = word_hint(name_meanings, COUNT_OF(name_meanings), word);
    if (!hint && (builtin_named(word) || definitions_function(resolver, word)))
        hint = format_string(
            arena, "\"%s\" is a function; write \"%s(it)\", with no space before the bracket", word, word);
    if (!hint) hint = names_hint(resolver, word);
    resolver_error(resolver, name->variable.span, hint, "there is no name \"%s\"", word);
}

static const char *nearest_function(const Resolver *resolver, const char *typed) {
    const WordTable *own = &resolver->place.file->functions;
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; i < own->entries.count; i++) nearest_offer(&nearest, own->entries.items[i].word);
    for (int id = 0; id < BUILTIN_TOTAL; id++) nearest_offer(&nearest, builtin_get((BuiltinId)id)->name);
    return nearest.word;
}

void report_unknown_function(Resolver *resolver, const Expr *call) {
    Arena *arena = resolver->arena;
    const Variable *name = &call->variable;
    const bool after_is = name->span.start > call->parts.items[0]->span.start;
    if (has_name(resolver, name->name)) {
        const Span rest = {call->span.source, name->span.end, call->span.end};
        resolver_error(resolver, name->span,
                       after_is ? "compare with \"=\", not with \"is\""
                                : format_string(arena, "to multiply, write \"%s * %s\"", name->name,
                                                span_excerpt(arena, rest)),
                       "\"%s\" is a value, not a function", name->name);
        return;
    }
    if (resolver->missing_definitions || !resolver_doubt(resolver, name->name)) return;
    const char *hint = resolver->script ? module_hint(resolver, name->name, false) : NULL;
    if (!hint) hint = word_hint(function_meanings, COUNT_OF(function_meanings), name->name);
    if (!hint && number_word(name->name) >= 0)
        hint = format_string(arena, "write \"= %d\"", number_word(name->name));
    if (!hint) hint = resolver_suggest(resolver, nearest_function(resolver, name->name));
    if (!hint && resolver->script)
        hint = format_string(arena, "define it above: define %s(n) = ...", name->name);
    resolver_error(resolver, name->span, hint, "there is no function \"%s\"", name->name);
}
