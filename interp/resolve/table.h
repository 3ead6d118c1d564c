/* Words and a number for each, in the order in which they came. `WordTable table = {0}` is empty. */
#ifndef BACHET_RESOLVE_TABLE_H
#define BACHET_RESOLVE_TABLE_H

#include "base/array.h"
#include "base/hash.h"

typedef struct WordEntry {
    const char *word;
    size_t value;
} WordEntry;

typedef struct WordTable {
    HashIndex index;
    ARRAY(WordEntry) entries;
} WordTable;

/* NULL if the word is absent. Good until the next table_put. */
WordEntry *table_find(const WordTable *table, const char *word);
/* Keeps the pointer to the word. */
void table_put(Arena *arena, WordTable *table, const char *word, size_t value);

#endif
