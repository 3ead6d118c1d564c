#include "run/ledger.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/varint.h"

#include <stdlib.h>
#include <string.h>

/* An entry is the lengths of its two parts, then the key, then the contents. */
enum { TAG_SMALL, TAG_LIST, TAG_WRITTEN, TAG_BITS = 2 };
enum { WORK_PER_ENTRY = 120, WORK_PER_BYTE = 6 };
enum {
    MOST_SLOTS = LIMIT_LOOK_ALIKE_BYTES / 4 / sizeof(uint32_t),
    MOST_BYTES = LIMIT_LOOK_ALIKE_BYTES / 4 * 3,
};

static bool make_room(Ledger *ledger, size_t more) {
    if (ledger->length + more <= ledger->capacity) return true;
    if (ledger->length + more > MOST_BYTES) return false;
    ledger->capacity = 2 * (ledger->length + more) < MOST_BYTES ? 2 * (ledger->length + more) : MOST_BYTES;
    ledger->bytes = memory_resize(ledger->bytes, ledger->capacity, 1);
    return true;
}

static bool put(Ledger *ledger, uint64_t number, unsigned tag) {
    if (!make_room(ledger, VARINT_MOST_BYTES)) return false;
    ledger->length += varint_write(ledger->bytes + ledger->length, number << TAG_BITS | tag);
    return true;
}

static bool put_values(Ledger *ledger, Arena *scratch, const Value *values, size_t count);

static bool put_value(Ledger *ledger, Arena *scratch, Value value) {
    if (value.kind == VALUE_SMALL) {
        const uint64_t folded = value.small < 0 ? ~((uint64_t)value.small << 1) : (uint64_t)value.small << 1;
        if (folded >> (64 - TAG_BITS) == 0) return put(ledger, folded, TAG_SMALL);
    }
    if (value.kind == VALUE_LIST)
        return put(ledger, value.list->count, TAG_LIST) &&
               put_values(ledger, scratch, value.list->items, value.list->count);
    const char *written = value_string(scratch, value);
    const size_t length = strlen(written);
    if (!put(ledger, length, TAG_WRITTEN) || !make_room(ledger, length)) return false;
    memcpy(ledger->bytes + ledger->length, written, length);
    ledger->length += length;
    return true;
}

static bool put_values(Ledger *ledger, Arena *scratch, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!put_value(ledger, scratch, values[i])) return false;
    return true;
}

typedef struct Parts {
    const uint8_t *key;
    size_t key_length, contents_length;
} Parts;

static Parts parts_at(const Ledger *ledger, size_t offset) {
    Parts parts = {.key = ledger->bytes + offset};
    parts.key_length = varint_read(&parts.key);
    parts.contents_length = varint_read(&parts.key);
    return parts;
}

/* The slot of the entry with the same key, or else the empty one where it belongs. */
static uint32_t *slot_for(const Ledger *ledger, Parts entry) {
    for (uint64_t at = hash_mix(hash_bytes(entry.key, entry.key_length), 0);; at++) {
        uint32_t *slot = &ledger->slots[at & (ledger->slot_count - 1)];
        if (!*slot) return slot;
        const Parts other = parts_at(ledger, *slot - 1);
        if (other.key_length == entry.key_length && memcmp(other.key, entry.key, entry.key_length) == 0)
            return slot;
    }
}

static bool grow_slots(Ledger *ledger) {
    if (ledger->slot_count == MOST_SLOTS) return ledger->count < (size_t)MOST_SLOTS / 4 * 3;
    free(ledger->slots);
    ledger->slot_count = ledger->slot_count ? 4 * ledger->slot_count : MOST_SLOTS >> 14;
    ledger->slots = memory_allocate(ledger->slot_count, sizeof *ledger->slots);
    for (size_t offset = 0; offset < ledger->length;) {
        const Parts entry = parts_at(ledger, offset);
        *slot_for(ledger, entry) = (uint32_t)offset + 1;
        offset = (size_t)(entry.key - ledger->bytes) + entry.key_length + entry.contents_length;
    }
    return true;
}

static bool append_entry(Ledger *ledger, Arena *scratch, const Values *key, const Values *contents) {
    const size_t start = ledger->length;
    if (!put_values(ledger, scratch, key->items, key->count)) return false;
    const size_t middle = ledger->length;
    if (!put_values(ledger, scratch, contents->items, contents->count)) return false;
    uint8_t header[2 * VARINT_MOST_BYTES];
    size_t length = varint_write(header, middle - start);
    length += varint_write(header + length, ledger->length - middle);
    if (!make_room(ledger, length)) return false;
    memmove(ledger->bytes + start + length, ledger->bytes + start, ledger->length - start);
    memcpy(ledger->bytes + start, header, length);
    ledger->length += length;
    return true;
}

Entry ledger_enter(Ledger *ledger, Arena *scratch, const Values *key, const Values *contents,
                   const Fuel *fuel) {
    const size_t start = ledger->length;
    if (2 * ledger->count >= ledger->slot_count && !grow_slots(ledger)) return ENTRY_NO_ROOM;
    if (!append_entry(ledger, scratch, key, contents)) return ENTRY_NO_ROOM;
    fuel_burn(fuel, WORK_PER_ENTRY + WORK_PER_BYTE * (Work)(ledger->length - start));
    const Parts entry = parts_at(ledger, start);
    uint32_t *slot = slot_for(ledger, entry);
    if (!*slot) {
        *slot = (uint32_t)start + 1;
        ledger->count++;
        return ENTRY_NEW;
    }
    ledger->length = start;
    const Parts other = parts_at(ledger, *slot - 1);
    const bool agrees =
        other.contents_length == entry.contents_length &&
        memcmp(other.key + other.key_length, entry.key + entry.key_length, entry.contents_length) == 0;
    return agrees ? ENTRY_AGREES : ENTRY_CONFLICTS;
}

void ledger_free(Ledger *ledger) {
    free(ledger->bytes);
    free(ledger->slots);
}
