#include "cli/system/style.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool style_can_redraw(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool style_wanted(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && style_can_redraw(stream);
}
