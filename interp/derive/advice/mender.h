/* Trying changes to a script's text. Private to interp/derive/advice. */
#ifndef BACHET_DERIVE_ADVICE_MENDER_H
#define BACHET_DERIVE_ADVICE_MENDER_H

#include "derive/advice/advice.h"

typedef struct Edit {
    Span span;
    const char *replacement;
} Edit;

/* They do not overlap. The first is the change proper; any others follow from it. */
typedef ARRAY(Edit) Edits;

typedef struct Mender {
    Arena *arena;
    const Verdict *verdict;
    const Program *program;
    DeriveOptions options;
    const Fuel *fuel;
    Advice *advice;
} Mender;

Edits one_edit(Arena *arena, Span span, const char *replacement);
/* The empty span just after this one. */
Span span_after(Span span);

/* The verdict on the edited script, examples aside, in `arena`. VERDICT_ERROR if it does not compile. */
Verdict mender_try(const Mender *mender, Arena *arena, const Edits *edits, Need need);
/* Adds the mend if the edited script is proved to work. `change` is a clause: `change "2" to "3"`. */
bool mender_offer(const Mender *mender, MendKind kind, const Edits *edits, const char *change);

/* Each offers the best mend or two of its kind. */
void mend_example(const Mender *mender);
void mend_constant(const Mender *mender);
void mend_question(const Mender *mender);
/* Keeps just those who meet the condition. */
bool mend_by_condition(const Mender *mender, const Expr *condition, bool keeps);
void mend_by_bound(const Mender *mender);

#endif
