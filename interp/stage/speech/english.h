/* Expressions in English. What the performer knows, and may say, is spoken as its value; the rest by the
 * nouns of its names. Nothing here has a capital or a full stop unless it is called a sentence or a question.
 */
#ifndef BACHET_STAGE_SPEECH_ENGLISH_H
#define BACHET_STAGE_SPEECH_ENGLISH_H

#include "stage/speech/knowledge.h"

enum { LAST_ORDINAL_WORD = 10 };

typedef struct Speaker {
    Arena *arena;
    const Knowledge *knowledge;
    Shape it_shape;
    size_t it_slot;    /* the name that "it" means: SLOT_IT, or a choice that is being described */
    size_t last_bound; /* the choice or answer that was made last; SLOT_IT for none */
    size_t inlined;    /* functions and lists that the expression at hand lies inside */
} Speaker;

/* "half of the number you first thought of" */
const char *english_noun(const Speaker *speaker, const Expr *expr);
/* The same for what is to be revealed, which is never spoken as its value. */
const char *english_target(const Speaker *speaker, const Expr *target);
/* "it is odd", or with `holds` false "it is not odd" */
const char *english_clause(const Speaker *speaker, const Expr *condition, bool holds);
/* "Is it odd?" */
const char *english_condition_question(const Speaker *speaker, const Expr *condition);
/* "How many whole times does 9 go into it?" */
const char *english_question(const Speaker *speaker, const Expr *expr);

/* The value of this expression, as it is announced. */
const char *english_aloud(const Speaker *speaker, const Expr *expr, Value value);

/* No value unless the performer knows it and may say it. */
Value english_known(const Speaker *speaker, const Expr *expr);
Shape english_shape(const Speaker *speaker, const Expr *expr);
bool english_is_repeated_name(const Speaker *speaker, const Expr *expr);
/* Whether it is, or is picked from, a packet of cards. */
bool english_is_cards(const Speaker *speaker, const Expr *expr);

/* "7/2", "1, 6 and 15", "yes"; a text loses its quotes with SHAPE_TEXT. `joint` stands before the last item
 * of a list. */
const char *english_value(Arena *arena, Value value, Shape shape, const char *joint);
/* As it would be typed: a list keeps its brackets, since a rule may count along it. */
const char *english_typed(Arena *arena, Value value, Shape shape);
/* x, or "had birthday" with its quotes */
const char *english_label(Arena *arena, const char *name);
/* "third", "23rd" */
const char *english_ordinal(Arena *arena, uint64_t number);
/* With a capital, and with `ending` unless it has a stop of its own. */
const char *english_sentence(Arena *arena, const char *words, const char *ending);

/* Whether the text has these whole words, in either case. */
bool english_mentions(const char *text, const char *words);

#endif
