/* The rule of an order, read from text in which the answer may have any name. */
#include "base/unicode.h"
#include "stage/invent/invention.h"

#include <string.h>

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

/* The first word that is no function and no operator. */
static const char *answer_name(Arena *arena, const char *rule) {
    static const char *const others[] = {"div", "mod", "the", "if", "it"};
    for (const char *at = rule + strcspn(rule, LETTERS); *at; at += strcspn(at, LETTERS)) {
        size_t length = 0;
        while (at[length] && (strchr(LETTERS, at[length]) || (at[length] >= '0' && at[length] <= '9')))
            length++;
        const char *word = unicode_lower(arena, at, length);
        bool is_name = at[length] != '(' && *at != '_';
        for (size_t i = 0; i < COUNT_OF(others); i++) is_name &= strcmp(word, others[i]) != 0;
        if (is_name) return word;
        at += length;
    }
    return "r";
}

static const Program *asking_for(Arena *arena, const char *answer) {
    const char *text =
        format_string(arena, "think %s; ask %s; reveal", strcmp(answer, "x") == 0 ? "n" : "x", answer);
    const Source *source = source_of_text(arena, "invented", text);
    return program_compile(arena, source, &(Diagnostics){.arena = arena});
}

bool invention_read_rule(Arena *arena, const Source *rule, Order *order, Diagnostics *diagnostics) {
    order->answer = answer_name(arena, rule->text);
    const Program *program = asking_for(arena, order->answer);
    if (!program) {
        order->answer = "r";
        program = asking_for(arena, order->answer);
    }
    order->rule = program_compile_expression(arena, program, REACH_KNOWN, rule, diagnostics);
    return order->rule != NULL;
}
