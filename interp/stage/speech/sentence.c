#include "stage/speech/sentence.h"

#include "syntax/expr.h"

#include <string.h>

static const char *spoken_part(const Speaker *speaker, const Expr *part) {
    Value value = knowledge_value(speaker->knowledge, part);

    if (value_is_none(value)) return english_noun(speaker, part);
    return english_aloud(speaker, part, value);
}

const char *sentence_own_words(const Speaker *speaker, const char *words) {
    Arena *arena = speaker->arena;
    Buffer out = {.arena = arena};
    for (const char *open = strchr(words, '{'); open && strchr(open, '}'); open = strchr(words, '{')) {
        size_t length = strcspn(open + 1, "}");
        const Source *source = source_of_text(arena, "words", arena_string(arena, open + 1, length));
        const Expr *part = program_compile_expression(arena, speaker->knowledge->routine->script, REACH_KNOWN,
                                                      source, &(Diagnostics){.arena = arena});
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

static const char *spaced_items(Arena *arena, const List *list) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0) buffer_add(&out, " ");
        value_print(&out, list->items[i]);
    }
    return buffer_string(&out);
}

Strings sentence_exhibit(const Speaker *speaker, const Cue *ask, const Cue *before) {
    const Expr *asked = ask->statement.value;
    Strings lines = {0};
    bool is_card = expr_is_operator(asked, OPERATOR_IN) && ask->statement.words;
    if (!is_card && !(expr_is_function(asked, "pile_of") && asked->parts.count == 2)) return lines;
    Value shown = knowledge_value(speaker->knowledge, asked->parts.items[1]);
    if (shown.kind != VALUE_LIST || (before && cue_speaks(before, asked->parts.items[1]))) return lines;
    if (is_card) ARRAY_PUSH(speaker->arena, &lines, spaced_items(speaker->arena, shown.list));
    for (size_t i = 0; !is_card && i < shown.list->count && shown.list->items[i].kind == VALUE_LIST; i++)
        ARRAY_PUSH(speaker->arena, &lines,
                   format_string(speaker->arena, "Pile %zu: %s", i + 1,
                                 spaced_items(speaker->arena, shown.list->items[i].list)));
    return lines;
}
