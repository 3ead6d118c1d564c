/* The standard steps are loaded a verb at a time, when first needed: compiling all of them would be a tenth
 * of the time that a simple trick takes. Each stands on one line of stdlib/prelude.trick. */
#include "resolve/resolver.h"

#include "grammar/parse.h"

#include <string.h>

static const char opening[] = "\nto ";

static void load_line(Resolver *resolver, const char *inside) {
    const Source *source = resolver->prelude->source;
    const uint32_t at = (uint32_t)(inside - source->text);
    const Place outside = resolver->place;
    Block body = {0};
    resolver->place = (Place){.file = resolver->prelude};
    if (parse_lines(resolver->arena, span_line((Span){source, at, at}), resolver->diagnostics, &body))
        resolve_block(resolver, &body);
    resolver->place = outside;
}

void prelude_load_verb(Resolver *resolver, const char *verb) {
    if (table_find(&resolver->prelude->verbs, verb)) return;
    Buffer start = {.arena = resolver->arena};
    buffer_add(&start, opening);
    buffer_add(&start, verb);
    buffer_add(&start, " ");
    const char *text = resolver->prelude->source->text;
    for (const char *at = strstr(text, buffer_string(&start)); at; at = strstr(at + 1, buffer_string(&start)))
        load_line(resolver, at + 1);
}

void prelude_load_all(Resolver *resolver) {
    for (const char *at = strstr(resolver->prelude->source->text, opening); at; at = strstr(at, opening)) {
        at += strlen(opening);
        prelude_load_verb(resolver, arena_string(resolver->arena, at, strcspn(at, " ")));
    }
}
