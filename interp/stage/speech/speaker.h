/* The performer's voice. What the performer knows, and may say, is spoken as its value; the rest by the nouns
 * that the spectator has for its names. */
#ifndef BACHET_STAGE_SPEECH_SPEAKER_H
#define BACHET_STAGE_SPEECH_SPEAKER_H

#include "explain/english/english.h"
#include "stage/speech/knowledge.h"

/* For the words of this cue or, with NULL, of the reveal. */
Speaker speaker_at(Arena *arena, const Knowledge *knowledge, const Cue *cue);

static inline const Knowledge *speaker_knowledge(const Speaker *speaker) {
    return speaker->context;
}
static inline const Role *speaker_role(const Speaker *speaker, size_t slot) {
    return &speaker_knowledge(speaker)->routine->roles[slot];
}

/* The noun for what is to be revealed, which is never spoken as its value. */
const char *speaker_target(const Speaker *speaker, const Expr *target);

#endif
