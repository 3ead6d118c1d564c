/* Follows every way through a script at once, into its phrases too, to learn which names are bound and which
 * may depend on a secret. A value is public only if the open choices and answers, as they stand at the end,
 * determine it: that is what lets an `as` rule count as something the performer can do. */
#ifndef BACHET_RESOLVE_FLOW_H
#define BACHET_RESOLVE_FLOW_H

#include "resolve/facts.h"
#include "resolve/resolver.h"

typedef struct Flow {
    Resolver *resolver;
    const Name *names;
    FlowFacts facts;
    Phrase *defining;          /* if not NULL, only this phrase's locals are followed */
    size_t frame, local_count; /* of the phrase that is running */
    size_t phrases;            /* that are running */
    const Statement *site;     /* the innermost statement of the script's own text */
    Secret control;            /* on which it depends whether, or how often, this place is reached */
    size_t position;           /* of the top-level statement */
    size_t *last_append;       /* by slot: the last position that can add to the list */
    bool *reported;            /* by slot, or by local while defining: its being unbound is no news */
    const Statement *unread;   /* it set the running number, which nothing has read and no name holds */
    const Expr *culprit;       /* the first name or call that brought a secret, since this was cleared */
} Flow;

/* Checks the names that the expression reads, and gives a secret on which it may depend. It may be NULL. */
Secret flow_read(Flow *flow, const Expr *expr);
Secret flow_secret_of(const Flow *flow, size_t slot);
/* The same as flow_read, with an error for a secret. `reader` is "a rule" or the like. */
void flow_read_public(Flow *flow, const Expr *expr, const char *reader);
/* The running number is about to be replaced by this value, which is NULL for a choice. */
void flow_replace_it(Flow *flow, const Expr *value);

#endif
