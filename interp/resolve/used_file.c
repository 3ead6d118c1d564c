/* `use "file"` reads only regular .trick files in or below the script's folder, so that a stranger's script
 * can neither show other files in its error messages nor wait on a pipe. */
#include "resolve/resolver.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_below(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

static const char *joined_path(const Resolver *resolver, const Statement *use) {
    return path_join(resolver->arena, resolver->place.file->source->folder, use->words);
}

const char *used_file_path(Resolver *resolver, const Statement *use) {
    Arena *arena = resolver->arena;
    const Span span = use->variable.span;
    const char *folder = resolver->script->source->folder;
    if (!path_is_script(use->words)) {
        resolver_error(resolver, span, "a standard module has no quotes: use cards",
                       "the name of a used file ends in \".trick\"");
        return NULL;
    }
    if (!folder || !resolver->place.file->source->folder) {
        resolver_error(resolver, span, "save the script in the same folder as that file",
                       "this script is in no folder, so it cannot use a file");
        return NULL;
    }
    const char *root = path_real(arena, folder);
    const char *path = use->words[0] == '/' ? NULL : path_real(arena, joined_path(resolver, use));
    if (root && path && is_below(path, root) && path_is_script(path)) return path;
    /* One message for both, so that a script cannot learn which files exist elsewhere. */
    resolver_error(resolver, span, "copy the file there, and name it by its path from this file's folder",
                   "there is no file \"%s\" in or below the script's folder", use->words);
    return NULL;
}

/* NULL, or why the file cannot be read. */
static const char *read_text(Arena *arena, int descriptor, Source *source) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    return source_read(arena, descriptor, source) ? NULL : strerror(errno);
}

const Source *used_file_read(Resolver *resolver, const Statement *use, const char *path) {
    Arena *arena = resolver->arena;
    Source *source = source_of_text(arena, joined_path(resolver, use), "");
    source->folder = path_folder(arena, source->name);
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC);
    const char *problem = read_text(arena, descriptor, source);
    if (descriptor >= 0) (void)close(descriptor);
    if (problem)
        resolver_error(resolver, use->variable.span, NULL, "\"%s\" cannot be read: %s", use->words, problem);
    return problem ? NULL : source;
}
