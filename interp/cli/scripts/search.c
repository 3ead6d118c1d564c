#include "cli/scripts/search.h"

#include "base/path.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A link to a folder is not followed, so that the search ends. */
static bool add_folder(Invocation *invocation, const char *folder, Strings *scripts) {
    Strings names = {0};
    if (!path_list(invocation->arena, folder, &names)) {
        invocation_error(invocation, "cannot read the folder \"%s\": %s", folder, strerror(errno));
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(invocation->arena, folder, names.items[i]);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (!add_folder(invocation, path, scripts)) return false;
        } else if (path_is_script(path) && (stat(path, &status) != 0 || S_ISREG(status.st_mode))) {
            ARRAY_PUSH(invocation->arena, scripts, path);
        }
    }
    return true;
}

bool script_search(Invocation *invocation, Strings *scripts) {
    if (invocation->inline_text) ARRAY_PUSH(invocation->arena, scripts, NULL);
    for (size_t i = 0; i < invocation->operands.count; i++) {
        const char *path = invocation->operands.items[i];
        const size_t before = scripts->count;
        if (!path_is_folder(path))
            ARRAY_PUSH(invocation->arena, scripts, path);
        else if (!add_folder(invocation, path, scripts))
            return false;
        if (scripts->count > before) continue;
        invocation_error(invocation, "there is no .trick file in or below \"%s\"", path);
        return false;
    }
    if (!scripts->count)
        invocation_error_at(invocation, (Span){0}, "`check` needs files or folders",
                            "for every script in and below this folder, type: bachet check .");
    return scripts->count > 0;
}
