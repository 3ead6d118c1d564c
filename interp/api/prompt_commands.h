/* The words that the prompt itself obeys: undo, list, save and the rest. */
#ifndef BACHET_API_PROMPT_COMMANDS_H
#define BACHET_API_PROMPT_COMMANDS_H

#include "api/call.h"
#include "stage/prompt/draft.h"
#include "stage/prompt/worked_draft.h"

/* One sitting at the prompt. */
typedef struct Session {
    BachetCall *call;
    Draft draft;
    WorkedDraft worked;
    const char *to_replace; /* NULL, or the file that the person is being asked about */
    bool is_over;
} Session;

/* Does what the line asks, if it is one of those commands. */
bool session_obey(Session *session, const char *line);
/* The reply, which may be NULL, on whether to replace the file. */
void session_take_consent(Session *session, const char *line);
Strings session_command_names(Arena *arena);

#endif
