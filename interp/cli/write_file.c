/* Files are written beside their place and then renamed, so that nobody ever sees half of one. */
#include "cli/files.h"
#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each of these returns 0, or the errno of what went wrong. */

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

int write_file(void *context, const char *path, const char *text, bool may_replace) {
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
