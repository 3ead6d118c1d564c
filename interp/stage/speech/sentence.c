#include "stage/speech/sentence.h"

#include "syntax/expr.h"

#include <string.h>

static const char *spoken_part(const Speaker *speaker, const Expr *part) {
    Value value = knowledge_value(speaker_knowledge(speaker), part);
    if (value_is_none(value)) return english_noun(speaker, part);
    return english_value(speaker->arena, value, english_type(speaker, part), " and ");
}

const char *sentence_own_words(const Speaker *speaker, const char *words) {
    Arena *arena = speaker->arena;
    Buffer out = {.arena = arena};
    for (const char *open = strchr(words, '{'); open && strchr(open, '}'); open = strchr(words, '{')) {
        size_t length = strcspn(open + 1, "}");
        const Source *source = source_of_text(arena, "words", arena_string(arena, open + 1, length));
        const Expr *part = program_compile_expression(arena, speaker_knowledge(speaker)->routine->script,
                                                      REACH_KNOWN, source, &(Diagnostics){.arena = arena});
        buffer_add_bytes(&out, words, (size_t)(open - words) + (part ? 0 : length + 2));
        if (part) buffer_add(&out, spoken_part(speaker, part));
        words = open + length + 2;
    }
    buffer_add(&out, words);
    return buffer_string(&out);
}

const char *sentence_question(const Speaker *speaker, const Cue *ask) {
    const Statement *statement = &ask->statement;
    return statement->words ? sentence_own_words(speaker, statement->words)
                            : english_question(speaker, statement->value);
}

const char *sentence_patter(const Speaker *speaker, const Cue *say) {
    Buffer out = {.arena = speaker->arena};
    for (size_t i = 0; i < say->statement.arguments.count; i++)
        buffer_add(&out, spoken_part(speaker, say->statement.arguments.items[i]));
    return buffer_string(&out);
}

static const char *spaced_items(Arena *arena, const List *list, Type item) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0) buffer_add(&out, " ");
        value_print_as(&out, list->items[i], item);
    }
    return buffer_string(&out);
}

/* The L of `x in L "Is it on this card?"`, or what the library says to show. NULL for nothing. */
static const Expr *exhibited(const Statement *ask) {
    const Expr *asked = ask->value;
    if (expr_is_operator(asked, OPERATOR_IN) && ask->words) return asked->parts.items[1];
    const Annotation *show =
        asked->function ? annotations_find(&asked->function->annotations, ANNOTATION_SHOW) : NULL;
    return show ? asked->parts.items[show->parameter] : NULL;
}

Strings sentence_exhibit(const Speaker *speaker, const Cue *ask, const Cue *before) {
    Arena *arena = speaker->arena;
    const Expr *list = exhibited(&ask->statement);
    Strings lines = {0};
    Value shown = list ? knowledge_value(speaker_knowledge(speaker), list) : value_none();
    if (shown.kind != VALUE_LIST || (before && cue_speaks(before, list))) return lines;
    const Type item = type_of_items(english_type(speaker, list));
    if (!ask->statement.value->function) {
        ARRAY_PUSH(arena, &lines, spaced_items(arena, shown.list, item));
        return lines;
    }
    for (size_t i = 0; i < shown.list->count && shown.list->items[i].kind == VALUE_LIST; i++)
        ARRAY_PUSH(arena, &lines,
                   format_string(arena, "Pile %zu: %s", i + 1,
                                 spaced_items(arena, shown.list->items[i].list, type_of_items(item))));
    return lines;
}
