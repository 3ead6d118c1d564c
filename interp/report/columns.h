/* Text laid out in columns, by its width on a terminal. */
#ifndef BACHET_REPORT_COLUMNS_H
#define BACHET_REPORT_COLUMNS_H

#include "base/array.h"
#include "base/buffer.h"
#include "syntax/source.h"

/* `TextColumns table = {.arena = arena, .count = 3, .gap = 2}` is empty. */
typedef struct TextColumns {
    Arena *arena;
    size_t count, gap, indent;
    size_t least_widths[2]; /* of the first two columns */
    Strings cells;          /* row by row */
    ARRAY(Span) spans;      /* none, or for each row the part of a script that it is about */
} TextColumns;

/* The next cell, which may hold the codes of report/style.h. */
void columns_add(TextColumns *columns, const char *cell);
/* A column with nothing in it takes no room. After a very wide cell, its row goes on on the next line. */
void columns_print(Buffer *out, const TextColumns *columns);
/* Down one column, and on down a second. */
TextColumns columns_of_list(Arena *arena, const Strings *items);

#endif
