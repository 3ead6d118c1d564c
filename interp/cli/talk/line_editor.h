/* Lines from a terminal, on libedit: editing, a history that lasts for the session, and completion on Tab. */
#ifndef BACHET_CLI_TALK_LINE_EDITOR_H
#define BACHET_CLI_TALK_LINE_EDITOR_H

#include "cli/command.h"
#include "stage/prompt/completion.h"

typedef struct LineEditor LineEditor;

/* `typed` is the line up to the cursor. */
typedef Completion Completer(void *context, Arena *arena, const char *typed);

/* NULL unless standard input and output are a terminal. */
LineEditor *line_editor_open(Invocation *invocation, Completer *completer, void *context);
void line_editor_close(LineEditor *editor);

/* Without its line feed. NULL after Ctrl-D or Ctrl-C. */
const char *line_editor_read(LineEditor *editor, Arena *arena, const char *prompt);

#endif
