/* The tricks of examples/, built into the program so that a name works as SCRIPT anywhere. */
#ifndef BACHET_API_CATALOGUE_H
#define BACHET_API_CATALOGUE_H

#include "api/call.h"

typedef struct CatalogueEntry {
    const char *family; /* its folder: "cards" */
    const char *name;   /* its file, less ".trick"; unique across the families */
    const char *text;
} CatalogueEntry;

size_t catalogue_count(void);
/* By family, then by file name. */
CatalogueEntry catalogue_entry(Arena *arena, size_t index);
/* Takes "cards-21" in any letter case, also with its family in front or ".trick" behind.
 * False if there is no such entry. */
bool catalogue_find(Arena *arena, const char *name, CatalogueEntry *entry);
/* The name that was probably meant, or NULL. */
const char *catalogue_suggest(Arena *arena, const char *name);

/* NULL, once the errors are reported, if the entry does not compile. */
const Program *catalogue_program(BachetCall *call, const CatalogueEntry *entry);
/* Its name, family, title and source, and why it is flawed if it is. */
json_t *catalogue_json(const CatalogueEntry *entry, const Program *program);

#endif
