#include "resolve/table.h"

#include <string.h>

WordEntry *table_find(const WordTable *table, const char *word) {
    for (HashProbe probe = hash_probe(hash_bytes(word, strlen(word))); hash_next(&table->index, &probe);)
        if (strcmp(table->entries.items[probe.entry].word, word) == 0)
            return &table->entries.items[probe.entry];
    return NULL;
}

void table_put(Arena *arena, WordTable *table, const char *word, size_t value) {
    WordEntry *entry = table_find(table, word);
    if (entry) {
        entry->value = value;
        return;
    }
    hash_insert(arena, &table->index, hash_bytes(word, strlen(word)), table->entries.count);
    ARRAY_PUSH(arena, &table->entries, (WordEntry){word, value});
}
