/* Names of files and folders. */
#ifndef BACHET_BASE_PATH_H
#define BACHET_BASE_PATH_H

#include "base/array.h"

#include <stdbool.h>

bool path_is_folder(const char *path);
/* Whether it ends in ".trick", in either case. */
bool path_is_script(const char *path);
/* Whether it ends in ".html" or ".htm", in either case. */
bool path_is_web_page(const char *path);
/* Where the last name of the path starts. */
const char *path_last_name(const char *path);
/* "." for a bare name. */
const char *path_folder(Arena *arena, const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name);
/* With no links or dots in it. NULL, with errno set, if there is no such file. */
const char *path_real(Arena *arena, const char *path);
/* The names in a folder, sorted, without the hidden ones. False, with errno set, if it cannot be read. */
bool path_list(Arena *arena, const char *folder, Strings *names);

#endif
