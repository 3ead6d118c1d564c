/* A script that is written in decimals is answered in decimals: 10.89, not 1089/100. */
#ifndef BACHET_REPORT_DECIMALS_H
#define BACHET_REPORT_DECIMALS_H

#include "resolve/program.h"

/* If the script has a decimal point, and the text is a value or `name = value`, its fractions as decimals
 * where those are short and exact. Any other text stays as it is. */
const char *decimals_as_in_script(Arena *arena, const Program *program, const char *text);

#endif
