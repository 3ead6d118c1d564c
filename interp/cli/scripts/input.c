#include "cli/scripts/input.h"

#include "base/path.h"
#include "cli/scripts/catalogue.h"
#include "syntax/nearest.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const Source *script_inline(Arena *arena, const char *text) {
    Source *source = source_of_text(arena, "-e", text);
    source->folder = ".";
    return source;
}

static const Source *refuse(Diagnostics *diagnostics, const char *message, const char *hint) {
    diagnostics_error(diagnostics, (Span){0}, message, hint);
    return NULL;
}

static const Source *unreadable(Arena *arena, const char *name, Diagnostics *diagnostics) {
    const char *cause = strerror(errno);
    return refuse(diagnostics, format_string(arena, "cannot read \"%s\": %s", name, cause), NULL);
}

static const Source *read_source(Arena *arena, int descriptor, const char *name, Diagnostics *diagnostics) {
    Source *source = source_of_text(arena, name, "");
    source->folder = path_folder(arena, name);
    return source_read(arena, descriptor, source) ? source : unreadable(arena, name, diagnostics);
}

static const Source *read_file(Arena *arena, const char *path, Diagnostics *diagnostics) {
    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) return unreadable(arena, path, diagnostics);
    const Source *source = read_source(arena, descriptor, path, diagnostics);
    (void)close(descriptor);
    return source;
}

static const char *without_ending(Arena *arena, const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? arena_string(arena, name, (size_t)(dot - name)) : name;
}

/* A script beside the one that was asked for: the name misspelt, or without its ending, or saved by an
 * editor that added ".txt". Endings are left out of the comparison, since they would make all names alike. */
static const char *nearest_file(Arena *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    Nearest nearest = {.typed = without_ending(arena, path_last_name(path))};
    const char *as_text = format_string(arena, "%s.trick.txt", nearest.typed);
    const char *found = NULL;
    Strings names = {0};
    (void)path_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *stem = without_ending(arena, name);
        if (strcmp(name, as_text) == 0 || (path_is_script(name) && strcmp(stem, nearest.typed) == 0))
            return path_join(arena, folder, name);
        if (path_is_script(name)) nearest_offer(&nearest, stem);
        if (nearest.word == stem) found = name;
    }
    return found ? path_join(arena, folder, found) : NULL;
}

static const char *hint_for_missing(Arena *arena, const char *operand) {
    if (strpbrk(operand, ";\n") || strcmp(operand, "think") == 0 || strncmp(operand, "think ", 6) == 0)
        return "to give the script itself, put -e before it: -e 'think x; double; reveal'";
    const char *meant = nearest_file(arena, operand);
    if (!meant) meant = catalogue_suggest(arena, operand);
    return meant ? format_string(arena, "did you mean \"%s\"?", meant) : "`bachet list` shows the catalogue";
}

const Source *script_input(Arena *arena, const char *operand, Diagnostics *diagnostics) {
    if (strcmp(operand, "-") == 0) return read_source(arena, STDIN_FILENO, "stdin", diagnostics);
    struct stat status;
    const bool exists = stat(operand, &status) == 0;
    if (!exists && errno != ENOENT && errno != ENAMETOOLONG) return unreadable(arena, operand, diagnostics);
    if (exists && !S_ISDIR(status.st_mode)) return read_file(arena, operand, diagnostics);

    CatalogueEntry entry;
    if (catalogue_find(arena, operand, &entry)) return source_of_text(arena, entry.name, entry.text);
    if (exists)
        return refuse(diagnostics, format_string(arena, "\"%s\" is a folder, not a script", operand),
                      format_string(arena, "to check every script in it, type: bachet check %s", operand));
    return refuse(diagnostics, format_string(arena, "there is no file or catalogue entry \"%s\"", operand),
                  hint_for_missing(arena, operand));
}
