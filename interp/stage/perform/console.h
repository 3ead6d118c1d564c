/* How the stage talks with a person. The caller supplies the streams. */
#ifndef BACHET_STAGE_PERFORM_CONSOLE_H
#define BACHET_STAGE_PERFORM_CONSOLE_H

#include "base/arena.h"

#include <stdbool.h>

typedef enum Tone { TONE_PLAIN, TONE_ASIDE, TONE_STRONG, TONE_GOOD, TONE_DOUBT } Tone;

typedef struct Console {
    /* One line, without its line feed. It may hold a script's text, unescaped. */
    void (*write)(void *context, Tone tone, size_t depth, const char *line);
    /* One line, for the value of this name, or with NULL for a yes or no that no name holds.
     * NULL once there is no more input. */
    const char *(*read)(void *context, Arena *arena, const char *name);
    /* Waits until the person has caught up; false if they stop instead. NULL where nobody is typing. */
    bool (*pause)(void *context);
    void *context;
} Console;

static inline void console_say(const Console *console, Tone tone, const char *line) {
    console->write(console->context, tone, 0, line);
}

#endif
