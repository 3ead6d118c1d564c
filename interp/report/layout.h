/* A report as it is written: text for a terminal and, if they are wanted, the same words as a list of parts
 * for a page to lay out. interp/api/README.md lists the kinds of part. */
#ifndef BACHET_REPORT_LAYOUT_H
#define BACHET_REPORT_LAYOUT_H

#include "report/columns.h"
#include "report/json.h"
#include "report/style.h"

typedef struct Layout {
    Arena *arena;
    Buffer text;   /* with the codes of report/style.h */
    json_t *parts; /* NULL if they are not wanted */
} Layout;

/* Whole lines, with their line feeds. */
void layout_add(Layout *out, const char *kind, const char *format, ...) PRINTF_LIKE(3, 4);
void layout_table(Layout *out, const char *kind, const TextColumns *table);
void layout_blank_line(Layout *out);
/* A part that adds nothing to the text. Gives it, for more fields, or NULL, which Jansson's setters ignore.
 */
json_t *layout_part(Layout *out, const char *kind, const char *text);

#endif
