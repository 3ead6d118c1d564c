/* Sentences for steps and for `let`. */
#include "stage/speech/noun.h"
#include "stage/speech/sentence.h"
#include "syntax/expr.h"

#include <string.h>

typedef struct StepWords {
    const char *phrase; /* with _ for each value */
    const char *pattern;
} StepWords;

/* The standard steps that are not spoken just as they are written. */
static const StepWords step_words[] = {
    {"subtract _", "take away $1"},
    {"take away _", "take away $1"},
    {"take off _", "take away $1"},
    {"subtract from _", "take it away from $1"},
    {"subtract _ from _", "take @1 away from @2"},
    {"take _ from _", "take @1 away from @2"},
    {"multiply by _", "multiply it by $1"},
    {"divide by _", "divide it by $1"},
    {"multiply by itself", "multiply it by itself"},
    {"add _", "add $1"},
    {"double", "double it"},
    {"triple", "multiply it by 3"},
    {"treble", "multiply it by 3"},
    {"triple _", "multiply @1 by 3"},
    {"treble _", "multiply @1 by 3"},
    {"halve", "halve it"},
    {"square", "multiply it by itself"},
    {"square _", "multiply @1 by itself"},
    {"cube", "cube it"},
    {"negate", "change its sign"},
    {"negate _", "change the sign of @1"},
    {"round up", "round it up, if it is not a whole number"},
    {"round down", "round it down, if it is not a whole number"},
    {"divide by _ ignoring remainder", "divide it by $1, and ignore any remainder"},
    {"keep remainder after dividing by _", "divide it by $1, and keep only the remainder"},
    {"add digits", "add up its digits"},
    {"cast out nines", "add up its digits, again and again, until one digit is left"},
    {"reverse digits", "write its digits backwards"},
    {"drop last digit", "cross out its last digit"},
    {"tack on _", "write $1 at the end of it, as a new last digit"},
    {"cut _", "move cards from the top to the bottom, all in one block: as many as $1"},
    {"discard _", "put aside cards from the top: as many as $1"},
    {"count off _", "deal cards one onto another, as many as $1, and put them back on top"},
    {"deal into _ piles", "deal the cards face up into #1 piles, one to each in turn"},
    {"gather with pile _ at _",
     "gather the piles, putting the one whose number is $1 in place #2 from the top"},
};

/* The same, where the first value is a known number other than 1; and where it is 1. */
static const StepWords counted_words[][2] = {
    {{"cut _", "move the top $1 cards to the bottom, all in one block"},
     {"cut _", "move the top card to the bottom"}},
    {{"discard _", "put aside the top $1 cards"}, {"discard _", "put aside the top card"}},
    {{"count off _", "deal $1 cards one onto another, and put them back on top"},
     {"count off _", "lift the top card, and put it back"}},
    {{"gather with pile _ at _", "gather the piles, with pile $1 in place #2 from the top"},
     {"gather with pile _ at _", "gather the piles, with pile 1 in place #2 from the top"}},
};

static const char *phrase_signature(Arena *arena, const Phrase *phrase) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < phrase->pattern.count; i++) {
        PhrasePart part = phrase->pattern.items[i];
        buffer_format(&out, "%s%s", i > 0 ? " " : "", part.is_parameter ? "_" : part.word);
    }
    return buffer_string(&out);
}

static const char *standard_pattern(const Speaker *speaker, const char *signature, const Exprs *arguments) {
    Value first = arguments->count > 0 ? english_known(speaker, arguments->items[0]) : value_none();
    for (size_t i = 0; value_is_number(first) && i < COUNT_OF(counted_words); i++)
        if (strcmp(counted_words[i][0].phrase, signature) == 0)
            return counted_words[i][value_is(first, 1)].pattern;
    for (size_t i = 0; i < COUNT_OF(step_words); i++)
        if (strcmp(step_words[i].phrase, signature) == 0) return step_words[i].pattern;
    return NULL;
}

/* The phrase skips "the", so the words come from the step's own text, around its values. */
static const char *step_as_written(const Speaker *speaker, const Statement *step) {
    Buffer out = {.arena = speaker->arena};
    const Phrase *phrase = step->phrase;
    size_t argument = 0;
    const char *text = phrase->span.source->text;
    const char *at = text + phrase->span.start;
    const char *end = at + strcspn(at, "{");
    for (size_t i = 0; i < phrase->pattern.count; i++) {
        PhrasePart part = phrase->pattern.items[i];
        const char *found =
            strstr(at, format_string(speaker->arena, part.is_parameter ? "(%s" : " %s", part.word));
        bool is_placed = found && found < end;
        if (i > 0) buffer_add(&out, " ");
        if (is_placed && !part.is_parameter && found - at >= 4 && strncmp(found - 4, " the", 4) == 0)
            buffer_add(&out, "the ");
        if (is_placed) at = found + 1 + strlen(part.word);
        buffer_add(&out, part.is_parameter
                             ? noun_or_it(speaker, step->arguments.items[argument++], LOOSE_AS_PHRASE)
                             : part.word);
    }
    return buffer_string(&out);
}

static const char *fresh_start(const Speaker *speaker, const Cue *cue, const Expr *value) {
    Value known = english_known(speaker, value);
    const char *noun = english_noun(speaker, value);
    if (speaker->knowledge->routine->has_cards && english_shape(speaker, value) == SHAPE_LIST) {
        if (known.kind == VALUE_LIST && expr_is_operator(value, OPERATOR_RANGE) &&
            expr_is_small(value->parts.items[0], 1))
            return format_string(speaker->arena, "Take %zu cards, numbered 1 to %zu from the top.",
                                 known.list->count, known.list->count);
        return format_string(speaker->arena, "Make a packet of %s.", noun);
    }
    if (value->kind == EXPR_NAME || value->kind == EXPR_LIST || !value_is_none(known))
        return format_string(speaker->arena, cue->has_it ? "Start afresh with %s." : "Start with %s.", noun);
    return format_string(speaker->arena, cue->has_it ? "Work out %s, and go on with that." : "Work out %s.",
                         noun);
}

/* "Add y plus 1" comes to the same however it is heard, and "take away y plus 1" does not. */
static Looseness loosest_value(const char *signature) {
    if (strcmp(signature, "add _") == 0) return LOOSE_AS_SUM;
    bool takes_away = strcmp(signature, "subtract _") == 0 || strcmp(signature, "take away _") == 0 ||
                      strcmp(signature, "take off _") == 0;
    return takes_away ? LOOSE_AS_PRODUCT : LOOSE_AS_PHRASE;
}

const char *sentence_step(const Speaker *speaker, const Cue *step) {
    const Statement *statement = &step->statement;
    if (step->own_words)
        return english_sentence(speaker->arena, sentence_patter(speaker, step->own_words), ".");
    const char *signature =
        statement->phrase->is_standard ? phrase_signature(speaker->arena, statement->phrase) : "";
    if (strcmp(signature, "take _") == 0 || strcmp(signature, "start with _") == 0)
        return fresh_start(speaker, step, statement->arguments.items[0]);
    const char *pattern = standard_pattern(speaker, signature, &statement->arguments);
    const char *words = pattern ? noun_fill(speaker, pattern, &statement->arguments, loosest_value(signature))
                                : step_as_written(speaker, statement);
    return english_sentence(speaker->arena, words, ".");
}

const char *sentence_let(const Speaker *speaker, const Cue *let) {
    const Expr *value = let->statement.value;
    size_t slot = let->statement.variable.slot;
    if (slot == SLOT_IT) return fresh_start(speaker, let, value);
    const Role *role = &speaker->knowledge->routine->roles[slot];
    const char *noun = english_noun(speaker, value);
    if (!role->is_labelled) return format_string(speaker->arena, "Look at %s: that is %s.", noun, role->noun);
    if (expr_is_name(value, SLOT_IT) && speaker->it_shape != SHAPE_LIST) noun = "this number";
    if (value->kind == EXPR_NAME || !value_is_none(english_known(speaker, value)))
        return format_string(speaker->arena, "Make a note of %s, and call it %s.", noun, role->noun);
    return format_string(speaker->arena, "On the side, %s %s, and call it %s.",
                         english_shape(speaker, value) == SHAPE_LIST ? "keep" : "work out", noun, role->noun);
}
