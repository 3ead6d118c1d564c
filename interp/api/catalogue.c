#include "api/catalogue.h"

#include "base/unicode.h"
#include "syntax/embedded.h"
#include "syntax/nearest.h"

#include <string.h>

extern const EmbeddedFiles catalogue_files;

/* Fewer letters are part of too many names to point at one. */
enum { SHORTEST_TELLING_PART = 4 };

static const char suffix[] = ".trick";

/* "cards/21.trick" has the family "cards" and the name "21". The family and the ending may be left out. */
static CatalogueEntry split_path(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    size_t length = strlen(name);
    if (length >= strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0)
        length -= strlen(suffix);
    return (CatalogueEntry){.family = arena_string(arena, path, slash ? (size_t)(slash - path) : 0),
                            .name = arena_string(arena, name, length)};
}

static CatalogueEntry split_typed(Arena *arena, const char *typed) {
    return split_path(arena, unicode_lower(arena, typed, strlen(typed)));
}

size_t catalogue_count(void) {
    return catalogue_files.count;
}

CatalogueEntry catalogue_entry(Arena *arena, size_t index) {
    CatalogueEntry entry = split_path(arena, catalogue_files.items[index].path);
    entry.text = catalogue_files.items[index].text;
    return entry;
}

bool catalogue_find(Arena *arena, const char *name, CatalogueEntry *entry) {
    const CatalogueEntry wanted = split_typed(arena, name);
    for (size_t i = 0; i < catalogue_count(); i++) {
        *entry = catalogue_entry(arena, i);
        if (strcmp(entry->name, wanted.name) == 0)
            return !strchr(name, '/') || strcmp(entry->family, wanted.family) == 0;
    }
    return false;
}

static const char *shortest_name_with(Arena *arena, const char *part) {
    const char *shortest = NULL;
    for (size_t i = 0; i < catalogue_count(); i++) {
        const char *name = catalogue_entry(arena, i).name;
        if (strstr(name, part) && (!shortest || strlen(name) < strlen(shortest))) shortest = name;
    }
    return shortest;
}

static void offer_words(Arena *arena, Nearest *nearest, const char *name) {
    while (*name) {
        const size_t length = strcspn(name, "-");
        nearest_offer(nearest, arena_string(arena, name, length));
        name += length + (name[length] == '-');
    }
}

const char *catalogue_suggest(Arena *arena, const char *name) {
    const char *typed = split_typed(arena, name).name;
    Nearest whole = {.typed = typed};
    Nearest word = {.typed = typed};
    for (size_t i = 0; i < catalogue_count(); i++) {
        const char *known = catalogue_entry(arena, i).name;
        nearest_offer(&whole, known);
        offer_words(arena, &word, known);
    }
    if (whole.word || strlen(typed) < SHORTEST_TELLING_PART) return whole.word;
    const char *longer = shortest_name_with(arena, typed);
    return longer || !word.word ? longer : shortest_name_with(arena, word.word);
}

const Program *catalogue_program(BachetCall *call, const CatalogueEntry *entry) {
    const Source *source = source_of_text(call->arena, entry->name, entry->text);
    Diagnostics diagnostics = {.arena = call->arena};
    const Program *program = program_compile(call->arena, source, &diagnostics);
    if (!program) output_diagnostics(call, &diagnostics);
    return program;
}

json_t *catalogue_json(const CatalogueEntry *entry, const Program *program) {
    return json_pack("{s:s, s:s, s:s, s:s, s:s*}", "name", entry->name, "family", entry->family, "title",
                     program->title, "source", program->attribution, "flawed", program->flawed);
}
