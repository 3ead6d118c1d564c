/* Phrases and functions: resolving them, and finding those in force. */
#include "resolve/resolver.h"

#include "base/limits.h"

#include <string.h>

static const Definition *latest(const File *file, const WordTable *table, const char *word) {
    const WordEntry *entry = table_find(table, word);
    return entry ? file->definitions.items[entry->value] : NULL;
}

const Definition *definitions_of_verb(Resolver *resolver, const char *verb) {
    const File *file = resolver->place.file;
    const Definition *own = latest(file, &file->verbs, verb);
    if (own || file == resolver->prelude) return own;
    prelude_load_verb(resolver, verb);
    return latest(resolver->prelude, &resolver->prelude->verbs, verb);
}

const Function *definitions_function(const Resolver *resolver, const char *name) {
    const File *file = resolver->place.file;
    const Definition *definition = latest(file, &file->functions, name);
    return definition ? definition->function : NULL;
}

void definitions_add(Resolver *resolver, Phrase *phrase, const Function *function) {
    File *file = resolver->place.file;
    const char *word = phrase ? phrase->pattern.items[0].word : function->name;
    Definition *definition = ARENA_NEW(resolver->arena, Definition);
    *definition = (Definition){phrase, function, phrase ? definitions_of_verb(resolver, word) : NULL};
    table_put(resolver->arena, phrase ? &file->verbs : &file->functions, word, file->definitions.count);
    ARRAY_PUSH(resolver->arena, &file->definitions, definition);
}

static bool same_shape(const Phrase *a, const Phrase *b) {
    if (a->pattern.count != b->pattern.count) return false;
    for (size_t i = 0; i < a->pattern.count; i++) {
        const PhrasePart *part = &a->pattern.items[i];
        if (part->is_parameter != b->pattern.items[i].is_parameter) return false;
        if (!part->is_parameter && strcmp(part->word, b->pattern.items[i].word) != 0) return false;
    }
    return true;
}

bool definitions_in_force(Resolver *resolver, const Phrase *phrase) {
    const Definition *definition = definitions_of_verb(resolver, phrase->pattern.items[0].word);
    while (definition && !same_shape(definition->phrase, phrase)) definition = definition->earlier;
    return definition && definition->phrase == phrase;
}

const char *phrase_string(Arena *arena, const Phrase *phrase) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < phrase->pattern.count; i++) {
        const PhrasePart *part = &phrase->pattern.items[i];
        if (i > 0) buffer_add(&out, " ");
        buffer_format(&out, part->is_parameter ? "(%s)" : "%s", part->word);
    }
    return buffer_string(&out);
}

static void add_parameter(Resolver *resolver, const Variable *parameter) {
    size_t slot = 0;
    if (names_find_local(resolver, parameter, &slot))
        resolver_error(resolver, parameter->span, "give each its own name",
                       "two parameters are called \"%s\"", parameter->name);
    ARRAY_PUSH(resolver->arena, &resolver->place.locals, parameter->name);
}

static Place enter(Resolver *resolver, Phrase *phrase) {
    const Place outside = resolver->place;
    resolver->place = (Place){.file = outside.file, .phrase = phrase};
    return outside;
}

void resolve_to(Resolver *resolver, Phrase *phrase) {
    const Place outside = enter(resolver, phrase);
    Place *place = &resolver->place;
    for (size_t i = 0; i < phrase->pattern.count; i++) {
        const PhrasePart *part = &phrase->pattern.items[i];
        if (!part->is_parameter) continue;
        if (strcmp(part->word, "it") == 0)
            resolver_error(resolver, phrase->span,
                           "call it (n), or leave it out: a step has the running number anyway",
                           "a parameter of a step cannot be called \"it\"");
        add_parameter(resolver, &(Variable){.name = part->word, .span = phrase->span});
    }
    phrase->annotations = annotations_read(resolver, phrase->span);
    const size_t parameters = place->bound_locals = place->locals.count;
    names_collect_locals(resolver, &phrase->body);
    phrase->local_count = place->locals.count;
    phrase->is_standard = place->file->is_standard;
    phrase->number = resolver->adopted.count;
    ARRAY_PUSH(resolver->arena, &resolver->adopted, place->file == resolver->script);
    resolve_block(resolver, &phrase->body);
    if (phrase->depth > LIMIT_CALL_DEPTH) {
        resolver_error(resolver, phrase->span, "use a loop",
                       "more than %s steps and blocks stand inside each other here",
                       format_count(resolver->arena, LIMIT_CALL_DEPTH));
        phrase->body.count = phrase->depth = 0;
    }
    if (phrase->local_count > parameters) flow_check_phrase(resolver, phrase);
    resolver->place = outside;
    definitions_add(resolver, phrase, NULL);
}

void resolve_define(Resolver *resolver, Function *function) {
    definitions_add(resolver, NULL, function);
    const Place outside = enter(resolver, NULL);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Variable *parameter = &function->parameters.items[i];
        parameter->scope = SCOPE_LOCAL;
        parameter->slot = i;
        add_parameter(resolver, parameter);
    }
    function->annotations = annotations_read(resolver, function->span);
    function->reads = resolve_reading(resolver, function->body);
    resolver->place = outside;
}
