/* `use "file"` reads only regular .trick files in or below the script's folder, so that a stranger's script
 * can neither show other files in its error messages nor wait on a pipe. */
#include "resolve/resolver.h"

#include "base/path.h"

#include <string.h>

static bool is_below(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

static const char *joined_path(const Resolver *resolver, const Statement *use) {
    return path_join(resolver->arena, path_folder(resolver->arena, resolver->place.file->source->name),
                     use->words);
}

const char *used_file_path(Resolver *resolver, const Statement *use) {
    Arena *arena = resolver->arena;
    const Span span = use->variable.span;
    const Source *script = resolver->script->source;
    if (!path_is_script(use->words)) {
        resolver_error(resolver, span, "a standard module has no quotes: use cards",
                       "the name of a used file ends in \".trick\"");
        return NULL;
    }
    if (!script->files || !resolver->place.file->source->files) {
        resolver_error(resolver, span, "save the script in the same folder as that file",
                       "this script is in no folder, so it cannot use a file");
        return NULL;
    }
    const char *root = files_real_path(arena, script->files, path_folder(arena, script->name));
    const char *path =
        use->words[0] == '/' ? NULL : files_real_path(arena, script->files, joined_path(resolver, use));
    if (root && path && is_below(path, root) && path_is_script(path)) return path;
    /* One message for both, so that a script cannot learn which files exist elsewhere. */
    resolver_error(resolver, span, "copy the file there, and name it by its path from this file's folder",
                   "there is no file \"%s\" in or below the script's folder", use->words);
    return NULL;
}

const Source *used_file_read(Resolver *resolver, const Statement *use, const char *path) {
    const BachetFiles *files = resolver->script->source->files;
    const FileBytes file = files_read(resolver->arena, files, path, true);
    if (!file.error) return source_of_file(resolver->arena, files, joined_path(resolver, use), file);
    resolver_error(resolver, use->variable.span, NULL, "\"%s\" cannot be read: %s", use->words,
                   files_problem(file.error));
    return NULL;
}
