#include "cli/cli.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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

/* Files are written beside their place and then renamed, so that nobody ever sees half of one. Each of these
 * functions returns 0, or the errno of what went wrong. */

static int write_and_close(int descriptor, const char *text) {
    int problem = 0;
    for (size_t left = strlen(text); left && !problem;) {
        const ssize_t written = write(descriptor, text, left);
        if (written < 0) problem = errno;
        if (written <= 0) continue;
        text += written;
        left -= (size_t)written;
    }
    /* A full disk may only show now. Devices and pipes have nothing to flush. */
    if (!problem && fsync(descriptor) != 0 && errno != EINVAL) problem = errno;
    if (close(descriptor) != 0 && !problem) problem = errno;
    return problem;
}

static int write_to_device(const char *path, const char *text) {
    const int descriptor = open(path, O_WRONLY);
    return descriptor < 0 ? errno : write_and_close(descriptor, text);
}

static int move_into_place(const char *draft, const char *path, bool may_replace) {
    if (!may_replace) {
        const int claim = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (claim < 0) return errno;
        (void)close(claim);
    }
    return rename(draft, path) == 0 ? 0 : errno;
}

static int write_by_draft(char *draft, const char *path, const char *text, mode_t mode, bool may_replace) {
    const int descriptor = mkstemp(draft);
    if (descriptor < 0) return errno;
    (void)fchmod(descriptor, mode);
    int problem = write_and_close(descriptor, text);
    if (!problem) problem = move_into_place(draft, path, may_replace);
    if (problem) (void)unlink(draft);
    return problem;
}

static int write_regular_file(const char *path, const char *text, mode_t mode, bool may_replace) {
    const char *slash = strrchr(path, '/');
    char *draft = formatted("%.*s.bachet-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);

    /* A signal waits until the draft is gone. */
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &before);
    const int problem = write_by_draft(draft, path, text, mode, may_replace);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(draft);
    return problem;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    (void)umask(mask);
    return 0666 & ~mask;
}

static int write_file(void *context, const char *path, const char *text, bool may_replace) {
    (void)context;
    struct stat existing;
    if (stat(path, &existing) != 0) return write_regular_file(path, text, new_file_mode(), may_replace);
    if (!S_ISREG(existing.st_mode)) return write_to_device(path, text);
    if (!may_replace) return EEXIST;
    if (access(path, W_OK) != 0) return errno;
    /* A symbolic link stays, and leads to the new file. */
    char *real = realpath(path, NULL);
    const int problem = real ? write_regular_file(real, text, existing.st_mode & 0777, true) : errno;
    free(real);
    return problem;
}

BachetFiles files_of_the_system(ProgressLine *progress) {
    return (BachetFiles){read_file, real_path, list_folder, write_file, progress};
}
