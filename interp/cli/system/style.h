/* Colour. Write these codes into any text for output_text, which drops them unless colour is wanted. */
#ifndef BACHET_CLI_SYSTEM_STYLE_H
#define BACHET_CLI_SYSTEM_STYLE_H

/* Each starts with a byte that UTF-8 never holds, so that no script can forge one. */
#define STYLE_MARK "\377"
#define STYLE_PLAIN STYLE_MARK "p"
#define STYLE_BOLD STYLE_MARK "b"
#define STYLE_DIM STYLE_MARK "d"
#define STYLE_GOOD STYLE_MARK "g"
#define STYLE_BAD STYLE_MARK "r"
#define STYLE_DOUBT STYLE_MARK "y"

#include "base/buffer.h"

#include <stdbool.h>
#include <stdio.h>

/* Whether this is a terminal that understands escape codes. */
bool style_can_redraw(FILE *stream);
/* Only on such a terminal, and never with NO_COLOR. */
bool style_wanted(FILE *stream);
/* Adds the text with its codes turned into the terminal's, or dropped, and all else made printable. */
void style_render(Buffer *out, const char *text, bool colour);

#endif
