/* Goes through a routine and says what the spectator is to do. What depends only on the performer's knowledge
 * is followed; what depends on a secret is spoken as an instruction. */
#ifndef BACHET_STAGE_SPEECH_NARRATOR_H
#define BACHET_STAGE_SPEECH_NARRATOR_H

#include "stage/speech/english.h"
#include "stage/speech/transcript.h"

typedef struct Narrator Narrator;

/* The spectator of a live performance. Each function may take the lines so far, and returns false to stop. */
typedef struct Interview {
    bool (*answer)(void *context, const Cue *ask, const char *question, Value *answer);
    /* Which way a secret condition went, where there are questions under it. `condition` may be NULL. */
    bool (*decide)(void *context, const Expr *condition, const char *question, bool *holds);
    /* Binds the names of a `given`. */
    bool (*choose)(void *context, const Cue *given);
    /* Told of a `require` that is known not to be met. */
    void (*object)(void *context, const Cue *require);
    void *context;
} Interview;

struct Narrator {
    Arena *arena;
    Knowledge knowledge;
    const Interview *interview; /* NULL on paper */
    SpokenLines lines;
    size_t depth, last_bound; /* as in a SpokenLine, and in a Speaker */
    size_t work;              /* cues so far */
    size_t describing;        /* blocks around this place that are spoken and not followed */
    const Cue *previous;      /* NULL at the start of a block */
    const Cue *sidetrack;     /* NULL, or the choice or `let` since which "it" could mean another number */
    Value last_answer;
    bool stopped;
};

void narrator_tell(Narrator *narrator, const Cues *cues);

/* `cue` is NULL at the reveal. */
Speaker narrator_speaker(const Narrator *narrator, const Cue *cue);
void narrator_say(Narrator *narrator, const Cue *cue, LineKind kind, const char *text);

/* The part of narrator_tell that deals with `if` and loops, and with steps that are spelt out. */
void narrator_tell_blocks(Narrator *narrator, const Cue *cue);

#endif
