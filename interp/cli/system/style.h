/* What the terminal can show. */
#ifndef BACHET_CLI_SYSTEM_STYLE_H
#define BACHET_CLI_SYSTEM_STYLE_H

#include "report/style.h"

#include <stdio.h>

/* Whether this is a terminal that understands escape codes. */
bool style_can_redraw(FILE *stream);
/* Only on such a terminal, and never with NO_COLOR. */
bool style_wanted(FILE *stream);

#endif
