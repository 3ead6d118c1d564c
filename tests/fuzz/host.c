#include "bachet.h"

#include <stdlib.h>

_Noreturn void bachet_out_of_memory(void) {
    abort();
}
