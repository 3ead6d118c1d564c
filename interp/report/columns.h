/* Text laid out in columns, by its width on a terminal. */
#ifndef BACHET_REPORT_COLUMNS_H
#define BACHET_REPORT_COLUMNS_H

#include "base/array.h"
#include "base/buffer.h"

/* `Columns table = {.arena = arena, .count = 3, .gap = 2}` is empty. */
typedef struct Columns {
    Arena *arena;
    size_t count, gap, indent;
    Strings cells; /* row by row */
} Columns;

/* The next cell, which may hold the codes of report/style.h. */
void columns_add(Columns *columns, const char *cell);
/* A column with nothing in it takes no room. After a very wide cell, its row goes on on the next line. */
void columns_print(Buffer *out, const Columns *columns);
/* Down one column, and on down a second. */
void columns_print_list(Buffer *out, const Strings *items);

#endif
