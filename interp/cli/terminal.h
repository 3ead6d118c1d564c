/* The standard streams, and what the terminal behind them can show. */
#ifndef BACHET_CLI_TERMINAL_H
#define BACHET_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Whether this is a terminal that understands escape codes. */
bool terminal_can_redraw(FILE *stream);
/* Only on such a terminal, and never with NO_COLOR. */
bool terminal_wants_colour(FILE *stream);
/* For spoken lines; 0 where they are not to be broken. */
size_t terminal_width(FILE *stream);

/* Flushes the stream. Ends the program if anything that was meant for standard output is lost. */
void terminal_write(FILE *stream, const char *text);
/* A line of standard input without its end, from malloc. NULL at the end of the input, and after Ctrl-C. */
char *terminal_read_line(void);

#endif
