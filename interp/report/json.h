/* Values and texts as JSON. */
#ifndef BACHET_REPORT_JSON_H
#define BACHET_REPORT_JSON_H

#include "resolve/program.h"

#include <jansson.h>

/* Never NULL, unlike json_string, whatever bytes the text holds. */
json_t *report_text_json(const char *text);
json_t *report_texts_json(const Strings *texts);
json_t *report_value_json(Arena *arena, Value value);
/* A list, with null for a fault. */
json_t *report_values_json(Arena *arena, const Value *values, size_t count);
/* {"x": "6"}, for those of the slots that have a value. */
json_t *report_names_json(Arena *arena, const Program *program, const Indices *slots, const Value *names);
/* One line. Takes the reference. */
const char *report_json_string(Arena *arena, json_t *json);

/* Sets nothing if the text is NULL. */
void report_set_text(json_t *object, const char *key, const char *text);
void report_set_count(json_t *object, const char *key, uint64_t count);
/* "file", "start" and "end", unless it is in no text. */
void report_set_span(json_t *object, Span span);

#endif
