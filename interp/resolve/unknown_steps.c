/* What was probably meant by a step that fits no phrase. */
#include "resolve/resolver.h"

#include "grammar/parse.h"
#include "syntax/expr.h"
#include "syntax/nearest.h"

#include <string.h>

/* Verbs that people use for a step that the language has, and the words that go before its value. */
static const WordHint synonyms[] = {
    {"pick select guess imagine input get", "think of"},
    {"times mult mul", "multiply by"},
    {"plus increase increment", "add"},
    {"minus deduct decrease reduce remove sub takeaway less", "subtract"},
    {"share split", "divide by"},
    {"begin", "start with"},
};

static const WordHint verb_meanings[] = {
    {"half", "write \"halve\""},
    {"quadruple", "write \"multiply by 4\""},
    {"sum", "write \"add digits\", or \"take sum(L)\" for a list"},
    {"flip swap", "write \"reverse digits\""},
    {"raise", "write \"take it^4\""},
    {"set call name store save write", "write \"remember as y\", or \"let y = ...\""},
    {"tell", "write \"ask r\", which tells the running number as r"},
    {"print show announce predict answer result your",
     "write \"reveal\" to end the trick, or \"say\" for patter"},
    {"end endif fi done stop", "a block goes between \"{\" and \"}\", and a trick ends with \"reveal\""},
    {"otherwise", "write \"else\": if it is odd { add 1 } else { halve }"},
    {"until loop do", "write \"repeat 3 times { double }\" or \"while it > 9 { add digits }\""},
    {"import include load", "write \"use cards\", or use \"file.trick\""},
    {"assert check", "write \"ensure\" or \"require\""},
    {"now next first finally please", "remove this word: a step starts with its verb"},
};

/* Bounds on the work and the length of a hint. */
enum { LONGEST_STEP = 12, MOST_TRIED = 100, MOST_FORMS = 6 };

static bool is_word(const Expr *item, const char *word) {
    return step_word(item) && strcmp(step_word(item), word) == 0;
}

static bool is_value(Resolver *resolver, const Expr *item) {
    const char *word = step_word(item);
    return !word || number_word(word) >= 0 || names_bound_above(resolver, &item->variable) ||
           (table_find(&resolver->doubtful, word) && strlen(word) == 1);
}

static const char *value_text_of(Arena *arena, const Expr *item) {
    const char *word = step_word(item);
    return word && number_word(word) >= 0 ? format_string(arena, "%d", number_word(word))
                                          : span_excerpt(arena, item->span);
}

static const char *synonym_hint(Arena *arena, const Statement *step) {
    const char *words = word_hint(synonyms, COUNT_OF(synonyms), step->variable.name);
    if (!words) return word_hint(verb_meanings, COUNT_OF(verb_meanings), step->variable.name);
    const Exprs *items = &step->arguments;
    const char *value = items->count > 0 ? value_text_of(arena, items->items[items->count - 1]) : "...";
    return format_string(arena, "write \"%s %s\"", words, value);
}

static const char *nearest_verb(Resolver *resolver, const char *typed) {
    prelude_load_all(resolver);
    const File *files[] = {resolver->place.file, resolver->prelude};
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t j = 0; j < files[i]->verbs.entries.count; j++)
            nearest_offer(&nearest, files[i]->verbs.entries.items[j].word);
    for (size_t i = 0; opening_word(i); i++) nearest_offer(&nearest, opening_word(i));
    return nearest.word;
}

static bool is_defined_below(const Resolver *resolver, const Statement *step) {
    const Block *body = &resolver->program->body;
    for (size_t i = 0; i < body->count && resolver->place.file == resolver->script; i++)
        if (body->items[i]->kind == STATEMENT_TO &&
            strcmp(body->items[i]->phrase->pattern.items[0].word, step->variable.name) == 0)
            return true;
    return false;
}

static const char *unknown_verb_hint(Resolver *resolver, const Statement *step) {
    Arena *arena = resolver->arena;
    const char *verb = step->variable.name;
    const Phrase *inside = resolver->place.phrase;
    if (inside && strcmp(inside->pattern.items[0].word, verb) == 0)
        return "a step cannot take itself; use \"repeat\" or \"while\"";
    if (is_defined_below(resolver, step)) return "move its \"to\" above this line";
    const char *hint = synonym_hint(arena, step);
    if (!hint) hint = module_hint(resolver, verb, true);
    const size_t letters = strcspn(verb, "0123456789");
    if (!hint && definitions_of_verb(resolver, arena_string(arena, verb, letters)))
        return format_string(arena, "put a space after \"%.*s\"", (int)letters, verb);
    if (!hint && (builtin_named(verb) || definitions_function(resolver, verb)))
        return format_string(arena, "\"%s\" is a function; write \"take %s(it)\"", verb, verb);
    if (!hint) hint = resolver_suggest(resolver, nearest_verb(resolver, verb));
    return hint ? hint
                : format_string(arena,
                                "define it above, \"to %s { ... }\", or put \"say\" before patter in quotes",
                                verb);
}

static bool has_word(const Exprs *items, const char *word) {
    for (size_t i = 0; i < items->count; i++)
        if (is_word(items->items[i], word)) return true;
    return false;
}

/* The phrase with the step's own values in it, or NULL if their numbers differ. `distance` counts the
 * words that only one of the two has. */
static const char *filled_in(Resolver *resolver, const Phrase *phrase, const Exprs *items,
                             const Exprs *values, size_t *distance) {
    Buffer text = {.arena = resolver->arena};
    size_t used = 0;
    size_t shared = 0;
    buffer_add(&text, phrase->pattern.items[0].word);
    for (size_t i = 1; i < phrase->pattern.count; i++) {
        const PhrasePart *part = &phrase->pattern.items[i];
        if (part->is_parameter && used == values->count) return NULL;
        buffer_format(&text, " %s",
                      part->is_parameter ? value_text_of(resolver->arena, values->items[used++])
                                         : part->word);
        shared += !part->is_parameter && has_word(items, part->word);
    }
    *distance = phrase->pattern.count + items->count - 1 - 2 * used - shared -
                (shared < items->count - used ? shared : items->count - used);
    return used == values->count ? buffer_string(&text) : NULL;
}

/* The one phrase that is nearest, if it takes as many values as the step has. */
static const char *mended_step(Resolver *resolver, const Statement *step) {
    const Exprs *items = &step->arguments;
    if (items->count > LONGEST_STEP) return NULL;
    Exprs values = {0};
    for (size_t i = 0; i < items->count; i++)
        if (is_value(resolver, items->items[i])) ARRAY_PUSH(resolver->arena, &values, items->items[i]);
    const char *best = NULL;
    size_t best_distance = SIZE_MAX;
    const Definition *definition = definitions_of_verb(resolver, step->variable.name);
    for (size_t tried = 0; definition && tried < MOST_TRIED; definition = definition->earlier, tried++) {
        size_t distance = 0;
        const char *text = filled_in(resolver, definition->phrase, items, &values, &distance);
        if (!text || distance > best_distance) continue;
        best = distance < best_distance ? text : NULL;
        best_distance = distance;
    }
    return best_distance <= 2 && items->count > 0 ? best : NULL;
}

static const char *forms_hint(Resolver *resolver, const char *verb) {
    const Phrase *forms[MOST_FORMS];
    size_t count = 0;
    const Definition *definition = definitions_of_verb(resolver, verb);
    for (size_t tried = 0; definition && count < MOST_FORMS && tried < MOST_TRIED;
         definition = definition->earlier, tried++)
        if (definitions_in_force(resolver, definition->phrase)) forms[count++] = definition->phrase;
    Buffer hint = {.arena = resolver->arena};
    buffer_add(&hint, "write ");
    for (size_t i = 0; i < count; i++) {
        if (i > 0) buffer_add(&hint, i + 1 == count ? " or " : ", ");
        buffer_format(&hint, "\"%s\"", phrase_string(resolver->arena, forms[count - 1 - i]));
    }
    return buffer_string(&hint);
}

/* Two neighbours that were meant as one value, or as two steps. */
static const char *neighbours_hint(Resolver *resolver, const Expr *left, const Expr *right, bool is_last) {
    Arena *arena = resolver->arena;
    const char *word = step_word(right);
    const char *first = span_excerpt(arena, left->span);
    const char *second = span_excerpt(arena, right->span);
    const bool is_number = left->kind == EXPR_CONSTANT && value_is_number(left->value);
    if (word && definitions_of_verb(resolver, word) && !is_value(resolver, right) &&
        (is_number || is_word(left, "it")))
        return format_string(arena, "put \";\" before \"%s\"", word);
    if (step_word(left) && right->bracketed &&
        (builtin_named(step_word(left)) || definitions_function(resolver, step_word(left))))
        return format_string(arena, "a call has no space before its bracket: write \"%s%s\"", first, second);
    if (step_word(left) && builtin_named(step_word(left)) && !is_value(resolver, left) &&
        is_value(resolver, right))
        return format_string(arena, "a function needs brackets: write \"%s(%s)\"", first, second);
    if (is_last && is_word(right, "times")) return "write \"repeat 3 times { double }\"";
    if (is_value(resolver, left) && !is_last && (is_word(right, "x") || is_word(right, "times")))
        return "to multiply, write \"*\"";
    if (is_value(resolver, left) && word &&
        word_is_among(word, "plus minus over divided squared cubed percent"))
        return "write arithmetic with signs: + - * / ^";
    if (!is_number) return NULL;
    if (right->kind == EXPR_CONSTANT)
        return format_string(arena, "a space does not group digits: write \"%s_%s\", or a sign between them",
                             first, second);
    if (expr_is_operator(right, OPERATOR_DIVIDE))
        return format_string(arena, "write \"%s + %s\"", first, second);
    return is_value(resolver, right) && !(word && number_word(word) >= 0)
               ? format_string(arena, "to multiply, write \"%s * %s\"", first, second)
               : NULL;
}

static const char *unmatched_step_hint(Resolver *resolver, const Statement *step) {
    const Exprs *items = &step->arguments;
    for (size_t i = 1; i < items->count && i < LONGEST_STEP; i++) {
        const char *hint =
            neighbours_hint(resolver, items->items[i - 1], items->items[i], i + 1 == items->count);
        if (hint) return hint;
    }
    if (has_word(items, "your") &&
        (has_word(items, "answer") || has_word(items, "result") || has_word(items, "total")))
        return "the running number is \"it\", and most steps need not name it";
    const char *mended = mended_step(resolver, step);
    if (mended) return resolver_suggest(resolver, mended);
    if (has_word(items, "number") && (has_word(items, "first") || has_word(items, "original") ||
                                      has_word(items, "you") || has_word(items, "your")))
        return first_choice_hint(resolver);
    return forms_hint(resolver, step->variable.name);
}

void report_unknown_step(Resolver *resolver, const Statement *step) {
    const char *verb = step->variable.name;
    if (resolver->missing_definitions || !resolver_spend(resolver, 0, step->span)) return;
    if (!definitions_of_verb(resolver, verb)) {
        if (resolver_doubt(resolver, verb))
            resolver_error(resolver, step->variable.span, unknown_verb_hint(resolver, step),
                           "there is no step \"%s\"", verb);
    } else if (step->arguments.count == 0) {
        resolver_error(resolver, step->span, unmatched_step_hint(resolver, step),
                       "something is missing after \"%s\"", verb);
    } else {
        resolver_error(resolver, step->span, unmatched_step_hint(resolver, step), "there is no step \"%s\"",
                       span_excerpt(resolver->arena, step->span));
    }
}
