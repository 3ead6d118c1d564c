/* The text of --help. */
#ifndef BACHET_CLI_HELP_H
#define BACHET_CLI_HELP_H

#include "bachet.h"

/* To standard output. With NULL, the overview. */
void help_print(const BachetCommand *command);

#endif
