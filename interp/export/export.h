/* A trick's claim in SMT-LIB 2, for a second opinion. It is written from the term graph alone, and owes
 * nothing to the solver. */
#ifndef BACHET_EXPORT_EXPORT_H
#define BACHET_EXPORT_EXPORT_H

#include "symbolic/model.h"

typedef struct SmtExport {
    const char *text;    /* ends in one (check-sat); NULL if there is a refusal */
    const char *refusal; /* a clause: "it takes the digits of a number that has no bound" */
} SmtExport;

/* `unsat` means that nobody is stuck, and that the rules, one for each target, hold. With NULL for the rules
 * it means that nobody is stuck, and that no two who look alike differ in a target. */
SmtExport smt_export(Arena *arena, Model *model, const Expr *const *rules, const Fuel *fuel);

#endif
