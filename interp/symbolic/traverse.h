/* Work over whole terms. Terms can be very deep, so none of it recurses, and nor should its users. */
#ifndef BACHET_SYMBOLIC_TRAVERSE_H
#define BACHET_SYMBOLIC_TRAVERSE_H

#include "symbolic/term.h"

/* The roots and all that they are made of, each once, by rising id: parts come before their users. */
Terms terms_below(Arena *arena, const Term *const *roots, size_t count);
/* Where a term stands in a result of terms_below, which makes a plain array a map from terms. */
size_t terms_place(const Terms *sorted, const Term *term);
/* Sorts by rising id, and drops repeats. */
void terms_sort(Terms *terms);
/* By rising index. */
Terms term_variables(Arena *arena, const Term *root);

/* Given a term and the same term on rewritten parts, returns what is to stand for it. */
typedef const Term *Rewriter(void *context, const Term *original, const Term *rebuilt);
/* Bottom up, folding as it goes. */
const Term *term_rewrite(TermGraph *graph, const Term *root, Rewriter *rewrite, void *context);
/* The same term in another graph. */
const Term *term_copy(TermGraph *graph, const Term *root);
/* With `fresh` wherever `old` stands. */
const Term *term_replace(TermGraph *graph, const Term *root, const Term *old, const Term *fresh);
/* `replacements` is by variable index; NULL, or an index past `count`, keeps the variable. */
const Term *term_substitute(TermGraph *graph, const Term *root, const Term *const *replacements,
                            size_t count);

/* The same for many terms at once, in place. */
void terms_substitute(TermGraph *graph, Terms *roots, const Term *const *replacements, size_t count);

/* One operation on the values of its parts. A fault only past a limit. */
Value term_apply(Arena *arena, const Term *term, const Value *parts);
/* The value of each of the sorted terms, for the variables' values by index. */
Value *terms_evaluate(Arena *arena, const Terms *sorted, const Value *variables);
/* The same for terms in any order, without those below them. */
Value *terms_evaluate_roots(Arena *arena, const Terms *roots, const Value *variables);
Value term_evaluate(Arena *arena, const Term *root, const Value *variables);

#endif
