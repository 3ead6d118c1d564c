#include "base/path.h"

#include "base/buffer.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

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

const char *path_real(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (!real) return NULL;
    const char *copy = arena_string(arena, real, strlen(real));
    free(real);
    return copy;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool path_list(Arena *arena, const char *folder, Strings *names) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (entry->d_name[0] != '.')
            ARRAY_PUSH(arena, names, arena_string(arena, entry->d_name, strlen(entry->d_name)));
    (void)closedir(listing);
    if (names->count) qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return true;
}
