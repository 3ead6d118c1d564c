/* A host for WebAssembly: 32-bit words, no threads, no files and a small stack.
 *
 *     host COMMAND [OPTION VALUE]...
 *
 * It gives the command each script on standard input, where a NUL ends each, and prints a line of JSON for
 * it. */
#include "bachet.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void bachet_out_of_memory(void) {
    abort();
}

int main(int count, char **words) {
    if (count < 2) return EXIT_FAILURE;
    /* The time is ample, so that a slow machine cannot change a verdict. A browser has about this much stack.
     */
    const BachetHost host = {.timeout = 600, .stack_bytes = (size_t)768 * 1024};
    bachet_initialise();
    char *script = NULL;
    for (size_t room = 0; getdelim(&script, &room, '\0', stdin) > 0;) {
        const BachetRequest request = {.command = words[1],
                                       .script = script,
                                       .options = (const char *const *)words + 2,
                                       .format = BACHET_AS_JSON};
        BachetCall *call = bachet_start(&host, &request);
        (void)puts(bachet_report(call)->json);
        bachet_end(call);
    }
    free(script);
    return EXIT_SUCCESS;
}
