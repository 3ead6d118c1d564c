#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NARROWEST_LINE = 20, WIDEST_LINE = 100 };

bool terminal_can_redraw(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool terminal_wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && terminal_can_redraw(stream);
}

size_t terminal_width(FILE *stream) {
    struct winsize size = {0};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col < NARROWEST_LINE) return 0;
    return size.ws_col > WIDEST_LINE ? WIDEST_LINE : size.ws_col - 1U;
}

/* No status but 2 may follow a result that was not delivered. */
void terminal_write(FILE *stream, const char *text) {
    if ((fputs(text, stream) != EOF && fflush(stream) == 0 && !ferror(stream)) || stream != stdout) return;
    if (errno == EINTR) process_end_interrupted();
    /* A reader such as `head` closes the pipe on purpose. */
    if (errno != EPIPE)
        (void)fprintf(stderr, "bachet: error: cannot write the output: %s\n", strerror(errno));
    _exit(BACHET_ERROR);
}

/* Not getline, which would read an endless line until memory ran out. */
char *terminal_read_line(void) {
    int next = getchar();
    if (next == EOF) return NULL;
    char *line = allocated(malloc(BACHET_MOST_BYTES + 2));
    size_t length = 0;
    /* A NUL would hide the rest of the line; as another control character it is refused with it. */
    for (; next != EOF && next != '\n' && length <= BACHET_MOST_BYTES; next = getchar())
        line[length++] = (char)(next == '\0' ? '\x01' : next);
    if (length > 0 && length <= BACHET_MOST_BYTES && line[length - 1] == '\r') length--;
    line[length] = '\0';
    if (!ferror(stdin)) return line;
    free(line);
    return NULL;
}
