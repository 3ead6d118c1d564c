/* Whether a `where` leaves a spectator any option. Private to interp/symbolic. */
#ifndef BACHET_SYMBOLIC_MODELLER_OPTION_H
#define BACHET_SYMBOLIC_MODELLER_OPTION_H

#include "symbolic/modeller/modeller.h"

/* Records who may have no option: those for whom no values of the next choices to be made meet
 * the condition. All for whom `sure` holds have one. False if that is certainly everyone. */
bool modeller_need_option(Modeller *m, const Term *option, const Term *sure, const ModelChoice *choices,
                          size_t count);

#endif
