#include "base/path.h"

#include "base/buffer.h"

#include <string.h>
#include <strings.h>

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool path_is_script(const char *path) {
    return has_ending(path, ".trick");
}

bool path_is_web_page(const char *path) {
    return has_ending(path, ".html") || has_ending(path, ".htm");
}

const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    const size_t with_slash = (size_t)(path_last_name(path) - path);
    if (!with_slash) return ".";
    return with_slash == 1 ? "/" : arena_string(arena, path, with_slash - 1);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0) return name;
    return format_string(arena, "%s%s%s", folder, *path_last_name(folder) ? "/" : "", name);
}
