#include "report/layout.h"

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

static json_t *plain_json(Arena *arena, const char *text) {
    Buffer plain = {.arena = arena};
    style_render(&plain, text, false);
    const bool ends_line = plain.length && plain.bytes[plain.length - 1] == '\n';
    return json_stringn(buffer_string(&plain), plain.length - ends_line);
}

json_t *layout_part(TextLayout *out, const char *kind, const char *text) {
    if (!out->parts) return NULL;
    json_t *part = json_pack("{ss}", "kind", kind);
    if (text) json_object_set_new(part, "text", plain_json(out->arena, text));
    json_array_append_new(out->parts, part);
    return part;
}

void layout_add(TextLayout *out, const char *kind, const char *format, ...) {
    const size_t start = out->text.length;
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&out->text, format, arguments);
    va_end(arguments);
    layout_part(out, kind, buffer_string(&out->text) + start);
}

void layout_blank_line(TextLayout *out) {
    buffer_add(&out->text, "\n");
}

void layout_table(TextLayout *out, const char *kind, const TextColumns *table) {
    columns_print(&out->text, table);
    if (!out->parts || !table->cells.count) return;
    json_t *rows = json_array();
    for (size_t row = 0; row < table->cells.count / table->count; row++) {
        json_t *cells = json_array();
        for (size_t i = 0; i < table->count; i++)
            json_array_append_new(cells, plain_json(out->arena, table->cells.items[row * table->count + i]));
        json_t *object = json_pack("{so}", "cells", cells);
        if (row < table->spans.count) report_set_span(object, table->spans.items[row]);
        json_array_append_new(rows, object);
    }
    json_object_set_new(layout_part(out, kind, NULL), "rows", rows);
}
