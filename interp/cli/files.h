/* The system's files, as the engine asks for them. */
#ifndef BACHET_CLI_FILES_H
#define BACHET_CLI_FILES_H

#include "bachet.h"
#include "cli/progress.h"

/* The wait for standard input does not count on the progress line. */
BachetFiles files_of_the_system(ProgressLine *progress);

#endif
