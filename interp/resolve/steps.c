/* Matches a step's words and values against the phrases in force. */
#include "resolve/resolver.h"

#include "grammar/parse.h"

#include <string.h>

const char *step_word(const Expr *item) {
    return item->kind == EXPR_NAME && !item->bracketed ? item->variable.name : NULL;
}

/* How well a phrase fits; a larger rank is better, and 0 is not at all. */
static size_t rank(Resolver *resolver, const Phrase *phrase, const Exprs *items) {
    if (phrase->pattern.count != items->count + 1) return 0;
    size_t fixed_words = 1;
    bool names_agree = true;
    for (size_t i = 0; i < items->count; i++) {
        const PhrasePart *part = &phrase->pattern.items[i + 1];
        const Expr *item = items->items[i];
        const char *word = step_word(item);
        if (part->is_parameter ? word && is_reserved_word(word) : !word || strcmp(word, part->word) != 0)
            return 0;
        fixed_words += !part->is_parameter;
        if (word && part->is_parameter != names_bound_above(resolver, &item->variable)) names_agree = false;
    }
    return fixed_words + (names_agree ? phrase->pattern.count : 0);
}

static Phrase *best_phrase(Resolver *resolver, const Statement *step) {
    Phrase *best = NULL;
    size_t best_rank = 0;
    const Definition *definition = definitions_of_verb(resolver, step->variable.name);
    for (; definition && resolver_spend(resolver, 1 + step->arguments.count, step->span);
         definition = definition->earlier) {
        const size_t its_rank = rank(resolver, definition->phrase, &step->arguments);
        if (its_rank <= best_rank) continue;
        best = definition->phrase;
        best_rank = its_rank;
    }
    return best;
}

/* A step with an unknown verb may have been meant to bind its words, as `pick x` is. */
static void give_up(Resolver *resolver, Statement *step) {
    step->is_broken = true;
    if (definitions_of_verb(resolver, step->variable.name)) return;
    for (size_t i = 0; i < step->arguments.count; i++) {
        const Expr *item = step->arguments.items[i];
        if (item->kind != EXPR_NAME) continue;
        resolver_doubt(resolver, item->variable.name);
        ARRAY_PUSH(resolver->arena, &step->variables, item->variable);
    }
}

void resolve_step(Resolver *resolver, Statement *step) {
    Phrase *phrase = best_phrase(resolver, step);
    if (!phrase) {
        report_unknown_step(resolver, step);
        give_up(resolver, step);
        return;
    }
    Exprs *items = &step->arguments;
    const size_t written = items->count;
    items->count = 0;
    for (size_t i = 0; i < written; i++) {
        if (!phrase->pattern.items[i + 1].is_parameter) continue;
        resolve_expression(resolver, items->items[i]);
        items->items[items->count++] = items->items[i];
    }
    step->phrase = phrase;
    const Place *place = &resolver->place;
    const size_t depth = place->blocks + 1 + phrase->depth;
    if (place->phrase && depth > place->phrase->depth) place->phrase->depth = depth;
    if (place->file == resolver->script) names_adopt(resolver, phrase, step->span);
}
