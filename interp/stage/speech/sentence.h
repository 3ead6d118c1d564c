/* The sentence for one cue, leaving aside its blocks. */
#ifndef BACHET_STAGE_SPEECH_SENTENCE_H
#define BACHET_STAGE_SPEECH_SENTENCE_H

#include "stage/speech/speaker.h"

const char *sentence_step(const Speaker *speaker, const Cue *step);
const char *sentence_let(const Speaker *speaker, const Cue *let);
const char *sentence_choice(const Speaker *speaker, const Cue *choice);
/* The words of a choice or a question, where an {EXPR} of open choices and answers is spoken as in patter. */
const char *sentence_own_words(const Speaker *speaker, const char *words);
const char *sentence_question(const Speaker *speaker, const Cue *ask);
/* An expression is spoken as its value where the performer knows that, and otherwise as a noun. */
const char *sentence_patter(const Speaker *speaker, const Cue *say);

/* The script's own words for a choice, with the options unless the words give them. */
const char *sentence_invitation(const Speaker *speaker, const Statement *choice);
/* What a choice is made from: "a whole number from 1 to 9", with no capital and no full stop. */
const char *sentence_options(const Speaker *speaker, const Statement *choice, size_t count);
/* "Make sure that it is odd."; empty for a choice without a `where`. */
const char *sentence_where(const Speaker *speaker, const Statement *choice);

/* The lines that the performer holds up for a question: a card of numbers, or piles that are dealt.
 * None if the cue before, which may be NULL, has just shown them. */
Strings sentence_exhibit(const Speaker *speaker, const Cue *ask, const Cue *before);

#endif
