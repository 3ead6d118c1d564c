/* Colour. A report's text may hold these codes, which are dropped unless colour is wanted. */
#ifndef BACHET_REPORT_STYLE_H
#define BACHET_REPORT_STYLE_H

#include "base/buffer.h"

#include <stdbool.h>

/* Each starts with a byte that UTF-8 never holds, so that no script can forge one. */
#define STYLE_MARK "\377"
#define STYLE_PLAIN STYLE_MARK "p"
#define STYLE_BOLD STYLE_MARK "b"
#define STYLE_DIM STYLE_MARK "d"
#define STYLE_GOOD STYLE_MARK "g"
#define STYLE_BAD STYLE_MARK "r"
#define STYLE_DOUBT STYLE_MARK "y"

/* Adds the text with its codes turned into a terminal's, or dropped, and all else made printable. */
void style_render(Buffer *out, const char *text, bool colour);

#endif
