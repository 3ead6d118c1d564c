/* Names of files and folders, as text alone. */
#ifndef BACHET_BASE_PATH_H
#define BACHET_BASE_PATH_H

#include "base/arena.h"

#include <stdbool.h>

/* Whether it ends in ".trick", in either case. */
bool path_is_script(const char *path);
/* Whether it ends in ".html" or ".htm", in either case. */
bool path_is_web_page(const char *path);
/* Where the last name of the path starts. */
const char *path_last_name(const char *path);
/* "." for a bare name. */
const char *path_folder(Arena *arena, const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name);

#endif
