/* The host's files, which are the only ones that the engine can reach. `files` is NULL if it has none. */
#ifndef BACHET_BASE_FILES_H
#define BACHET_BASE_FILES_H

#include "bachet.h"
#include "base/array.h"

/* BachetBytes in an arena, with a NUL after the last byte. */
typedef struct FileBytes {
    int error;
    const char *bytes;
    size_t length;
} FileBytes;

FileBytes files_read(Arena *arena, const BachetFiles *files, const char *path, bool regular_only);
/* NULL if there is no such file. */
const char *files_real_path(Arena *arena, const BachetFiles *files, const char *path);
/* Gives the error, after which the paths hold at most the folder at fault. */
int files_list(Arena *arena, const BachetFiles *files, const char *folder, bool below, Strings *paths);
/* "No such file or directory" */
const char *files_problem(int error);

#endif
