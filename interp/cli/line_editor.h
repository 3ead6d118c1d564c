/* Lines from a terminal, on libedit: editing, a history that lasts for the session, and completion on Tab. */
#ifndef BACHET_CLI_LINE_EDITOR_H
#define BACHET_CLI_LINE_EDITOR_H

#include "bachet.h"

typedef struct LineEditor LineEditor;

/* Standard input and output are a terminal. The call completes what is typed. */
LineEditor *line_editor_open(BachetCall *call);
/* It may be NULL. */
void line_editor_close(LineEditor *editor);

/* From malloc, without its line feed. NULL after Ctrl-D or Ctrl-C. */
char *line_editor_read(LineEditor *editor, const char *prompt);

#endif
