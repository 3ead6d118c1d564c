#include "cli/files.h"

#include "cli/process.h"
#include "cli/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static BachetBytes read_to_end(int descriptor) {
    BachetBytes file = {.bytes = allocated(malloc(BACHET_MOST_BYTES + 1))};
    for (ssize_t got = 1; got > 0 && file.length <= BACHET_MOST_BYTES;) {
        got = read(descriptor, file.bytes + file.length, BACHET_MOST_BYTES + 1 - file.length);
        if (got < 0) file.error = errno;
        if (got > 0) file.length += (size_t)got;
    }
    return file;
}

static BachetBytes read_standard_input(ProgressLine *progress) {
    if (isatty(STDIN_FILENO)) terminal_write(stderr, "Type the script, then Ctrl-D on a line of its own.\n");
    const BachetBytes file = read_to_end(STDIN_FILENO);
    progress_clear(progress);
    return file;
}

static BachetBytes read_file(void *context, const char *path, bool regular_only) {
    if (strcmp(path, "-") == 0) return read_standard_input(context);
    const int descriptor =
        open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC | (regular_only ? O_NONBLOCK | O_NOFOLLOW : 0));
    if (descriptor < 0) {
        const int error = errno;
        return (BachetBytes){.error = is_folder(path) ? EISDIR : error};
    }
    struct stat status;
    const bool may_read = !regular_only || (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode));
    const BachetBytes file =
        may_read ? read_to_end(descriptor) : (BachetBytes){.error = BACHET_NOT_A_REGULAR_FILE};
    (void)close(descriptor);
    return file;
}

static BachetBytes real_path(void *context, const char *path) {
    (void)context;
    char *real = realpath(path, NULL);
    return real ? (BachetBytes){0, real, strlen(real)} : (BachetBytes){.error = errno};
}

static int is_not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* A link to a folder is not followed, so that the walk ends. A broken link is listed, and gets its error. */
static void add_folder(FILE *list, const char *folder, bool below, BachetBytes *failure) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_not_hidden, alphasort);
    if (count < 0) {
        failure->error = errno;
        failure->bytes = formatted("%s", folder);
        failure->length = strlen(folder) + 1;
    }
    const char *start = strcmp(folder, ".") == 0 ? "" : folder;
    for (int i = 0; i < count; i++) {
        char *path = formatted("%s%s%s", start, *start && start[strlen(start) - 1] != '/' ? "/" : "",
                               entries[i]->d_name);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (below && !failure->error) add_folder(list, path, below, failure);
        } else if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
            (void)fprintf(list, "%s%c", path, '\0');
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static BachetBytes list_folder(void *context, const char *folder, bool below) {
    (void)context;
    if (!is_folder(folder)) return (BachetBytes){.error = ENOTDIR};
    BachetBytes paths = {0};
    BachetBytes failure = {0};
    FILE *list = allocated(open_memstream(&paths.bytes, &paths.length));
    add_folder(list, folder, below, &failure);
    close_memory_stream(list);
    if (!failure.error) return paths;
    free(paths.bytes);
    return failure;
}

BachetFiles files_of_the_system(ProgressLine *progress) {
    return (BachetFiles){read_file, real_path, list_folder, write_file, progress};
}
