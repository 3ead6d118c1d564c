/* What an expression reads, and the same expression reading something else. */
#ifndef BACHET_STAGE_SPEECH_READING_H
#define BACHET_STAGE_SPEECH_READING_H

#include "syntax/ast.h"

/* The top-level slots that it reads, through functions too, perhaps more than once. `expr` may be NULL. */
Indices reading_slots(Arena *arena, const Expr *expr);

/* Whether it reads or binds a local name. */
bool reading_has_local(const Expr *expr);

/* With the first `count` locals of its frame replaced, and the others moved down. `expr` may be NULL. */
Expr *reading_replace_locals(Arena *arena, Expr *expr, Expr *const *replacements, size_t count);

/* Whether it calls this function of the language, or one that is defined under this name. */
bool reading_is_builtin(const Expr *expr, BuiltinId id);
bool reading_is_call(const Expr *expr, const char *name);
bool reading_is_operator(const Expr *expr, Operator operation);
bool reading_is_name(const Expr *expr, size_t slot);
bool reading_is_small(const Expr *expr, int64_t number);

#endif
