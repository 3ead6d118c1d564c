/* One sitting at the prompt. */
#ifndef BACHET_CLI_TALK_SESSION_H
#define BACHET_CLI_TALK_SESSION_H

#include "cli/talk/line_editor.h"
#include "stage/prompt/draft.h"
#include "stage/prompt/worked_draft.h"

typedef struct Session {
    Invocation *invocation; /* its arena lasts for one line */
    LineEditor *editor;     /* NULL through a pipe */
    Draft draft;
    WorkedDraft worked;
    bool is_over;
} Session;

/* Does what the line asks, if it is one of the prompt's own commands. */
bool session_obey(Session *session, const char *line);
Strings session_command_names(Arena *arena);

/* The algebra of the text from this offset on. */
void session_show_working(Session *session, size_t start);

#endif
