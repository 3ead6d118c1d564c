#include "base/files.h"

#include "base/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)BACHET_MOST_BYTES == (int)LIMIT_SOURCE_BYTES, "a host must read all that may be parsed");

static FileBytes take(Arena *arena, BachetBytes given) {
    const size_t length = given.bytes ? given.length : 0;
    const FileBytes taken = {given.error, length ? arena_string(arena, given.bytes, length) : "", length};
    free(given.bytes);
    return taken;
}

FileBytes files_read(Arena *arena, const BachetFiles *files, const char *path, bool regular_only) {
    return take(arena,
                files ? files->read(files->context, path, regular_only) : (BachetBytes){.error = ENOENT});
}

const char *files_real_path(Arena *arena, const BachetFiles *files, const char *path) {
    if (!files) return NULL;
    const FileBytes real = take(arena, files->real_path(files->context, path));
    return real.error ? NULL : real.bytes;
}

int files_list(Arena *arena, const BachetFiles *files, const char *folder, bool below, Strings *paths) {
    if (!files) return ENOTDIR;
    const FileBytes list = take(arena, files->list(files->context, folder, below));
    for (size_t at = 0; at < list.length; at += strlen(list.bytes + at) + 1)
        ARRAY_PUSH(arena, paths, list.bytes + at);
    return list.error;
}

const char *files_problem(int error) {
    return error == BACHET_NOT_A_REGULAR_FILE ? "it is not a regular file" : strerror(error);
}
