#include "symbolic/traverse.h"

#include <stdlib.h>

/* One bit for each of 64 ids, and how many lower ids are marked. Counting bits then sorts the marked terms.
 */
typedef struct IdBitmap {
    uint64_t bits;
    size_t before;
} IdBitmap;

static void mark(Arena *arena, IdBitmap *marks, Terms *found, const Term *term) {
    const uint64_t bit = (uint64_t)1 << term->id % 64;
    if (marks[term->id / 64].bits & bit) return;
    marks[term->id / 64].bits |= bit;
    ARRAY_PUSH(arena, found, term);
}

Terms terms_below(Arena *arena, const Term *const *roots, size_t count) {
    size_t words = 0;
    for (size_t i = 0; i < count; i++)
        if (roots[i]->id / 64 >= words) words = roots[i]->id / 64 + 1;
    Arena scratch = {0};
    IdBitmap *marks = ARENA_ARRAY(&scratch, IdBitmap, words);
    Terms found = {0};
    for (size_t i = 0; i < count; i++) mark(&scratch, marks, &found, roots[i]);
    for (size_t i = 0; i < found.count; i++)
        for (size_t part = 0; part < found.items[i]->count; part++)
            mark(&scratch, marks, &found, found.items[i]->parts[part]);
    for (size_t word = 0, before = 0; word < words; word++) {
        marks[word].before = before;
        if (marks[word].bits) before += (size_t)__builtin_popcountll(marks[word].bits);
    }
    const Terms sorted = {arena_reserve(arena, found.count, sizeof(const Term *)), found.count, found.count};
    for (size_t i = 0; i < found.count; i++) {
        const uint32_t id = found.items[i]->id;
        const uint64_t below = marks[id / 64].bits & (((uint64_t)1 << id % 64) - 1);
        sorted.items[marks[id / 64].before + (size_t)__builtin_popcountll(below)] = found.items[i];
    }
    arena_free(&scratch);
    return sorted;
}

size_t terms_place(const Terms *sorted, const Term *term) {
    size_t low = 0, high = sorted->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(sorted->items[middle]->id <= term->id ? &low : &high) = middle;
    }
    return low;
}

static int by_id(const void *a, const void *b) {
    const uint32_t first = (*(const Term *const *)a)->id, second = (*(const Term *const *)b)->id;
    return (first > second) - (first < second);
}

void terms_sort(Terms *terms) {
    if (terms->count < 2) return;
    qsort((void *)terms->items, terms->count, sizeof(const Term *), by_id);
    size_t kept = 1;
    for (size_t i = 1; i < terms->count; i++)
        if (terms->items[i] != terms->items[kept - 1]) terms->items[kept++] = terms->items[i];
    terms->count = kept;
}

static int by_index(const void *a, const void *b) {
    const size_t first = (*(const Term *const *)a)->index, second = (*(const Term *const *)b)->index;
    return (first > second) - (first < second);
}

Terms term_variables(Arena *arena, const Term *root) {
    Arena scratch = {0};
    const Terms all = terms_below(&scratch, &root, 1);
    Terms variables = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == TERM_VARIABLE) ARRAY_PUSH(arena, &variables, all.items[i]);
    arena_free(&scratch);
    if (variables.count) qsort((void *)variables.items, variables.count, sizeof(const Term *), by_index);
    return variables;
}

static void rewrite_in_place(TermGraph *graph, const Term **roots, size_t count, Rewriter *rewrite,
                             void *context) {
    Arena scratch = {0};
    const Terms sorted = terms_below(&scratch, roots, count);
    graph->rewritten += sorted.count;
    const Term **rewritten = ARENA_ARRAY(&scratch, const Term *, sorted.count);
    for (size_t i = 0; i < sorted.count; i++) {
        const Term *term = sorted.items[i], *parts[3] = {0};
        for (size_t part = 0; part < term->count; part++)
            parts[part] = rewritten[terms_place(&sorted, term->parts[part])];
        rewritten[i] = rewrite(context, term, term_rebuild(graph, term, parts));
    }
    for (size_t i = 0; i < count; i++) roots[i] = rewritten[terms_place(&sorted, roots[i])];
    arena_free(&scratch);
}

const Term *term_rewrite(TermGraph *graph, const Term *root, Rewriter *rewrite, void *context) {
    rewrite_in_place(graph, &root, 1, rewrite, context);
    return root;
}

static const Term *copy_leaf(void *context, const Term *original, const Term *rebuilt) {
    if (original->count > 0) return rebuilt;
    if (term_is_constant(original)) return term_constant(context, original->value);
    return term_variable(context, original->index, original->range, term_is_whole(original));
}

const Term *term_copy(TermGraph *graph, const Term *root) {
    return root->count > 0 ? term_rewrite(graph, root, copy_leaf, graph) : copy_leaf(graph, root, root);
}

typedef struct Replacements {
    const Term *const *items;
    size_t count;
} Replacements;

static const Term *replace_variable(void *context, const Term *original, const Term *rebuilt) {
    const Replacements *replacements = context;
    if (original->kind != TERM_VARIABLE || original->index >= replacements->count) return rebuilt;
    return replacements->items[original->index] ? replacements->items[original->index] : rebuilt;
}

const Term *term_substitute(TermGraph *graph, const Term *root, const Term *const *replacements,
                            size_t count) {
    return term_rewrite(graph, root, replace_variable, &(Replacements){replacements, count});
}

void terms_substitute(TermGraph *graph, Terms *roots, const Term *const *replacements, size_t count) {
    rewrite_in_place(graph, roots->items, roots->count, replace_variable,
                     &(Replacements){replacements, count});
}

typedef struct Exchange {
    const Term *old, *fresh;
} Exchange;

static const Term *exchange(void *context, const Term *original, const Term *rebuilt) {
    const Exchange *terms = context;
    return original == terms->old ? terms->fresh : rebuilt;
}

const Term *term_replace(TermGraph *graph, const Term *root, const Term *old, const Term *fresh) {
    return term_rewrite(graph, root, exchange, &(Exchange){old, fresh});
}
