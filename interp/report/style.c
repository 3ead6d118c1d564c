#include "report/style.h"

#include "base/unicode.h"

#include <string.h>

static const char *escape_of(char code) {
    switch (code) {
    case 'p': return "\033[0m";
    case 'b': return "\033[1m";
    case 'd': return "\033[2m";
    case 'g': return "\033[1;32m";
    case 'r': return "\033[1;31m";
    case 'y': return "\033[1;33m";
    default: return NULL;
    }
}

void style_render(Buffer *out, const char *text, bool colour) {
    const char *unwritten = text;
    for (const char *mark = strchr(text, STYLE_MARK[0]); mark; mark = strchr(mark + 1, STYLE_MARK[0])) {
        const char *escape = escape_of(mark[1]);
        if (!escape) continue;
        unicode_add_printable(out, unwritten, (size_t)(mark - unwritten));
        if (colour) buffer_add(out, escape);
        unwritten = mark + 2;
    }
    unicode_add_printable(out, unwritten, strlen(unwritten));
}
