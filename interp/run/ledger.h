/* A table from keys to contents, both rows of values, packed into LIMIT_LOOK_ALIKE_BYTES. The values
 * themselves are kept, not their hashes, so that a proof can rest on it. */
#ifndef BACHET_RUN_LEDGER_H
#define BACHET_RUN_LEDGER_H

#include "base/fuel.h"
#include "value/value.h"

/* `Ledger ledger = {0}` is empty. */
typedef struct Ledger {
    uint8_t *bytes;
    size_t length, capacity;
    uint32_t *slots; /* offsets of entries, plus one */
    size_t count, slot_count;
} Ledger;

typedef enum Entry { ENTRY_NEW, ENTRY_AGREES, ENTRY_CONFLICTS, ENTRY_NO_ROOM } Entry;

/* The first contents of a key stay. `scratch` is used for very large numbers. After ENTRY_NO_ROOM the ledger
 * can only be freed. */
Entry ledger_enter(Ledger *ledger, Arena *scratch, const Values *key, const Values *contents,
                   const Fuel *fuel);
void ledger_free(Ledger *ledger);

#endif
