/* Catalogue entries as Markdown, each derived afresh: the generated part of docs/catalogue.md. */
#ifndef BACHET_API_CATALOGUE_PAGE_H
#define BACHET_API_CATALOGUE_PAGE_H

#include "api/catalogue.h"

typedef struct Listed {
    CatalogueEntry entry;
    const Program *program;
} Listed;

typedef ARRAY(Listed) Listing;

/* The errata, then a table for each family. False, once the error is reported, if a script has one. */
bool catalogue_page(BachetCall *call, const Listing *listing);

#endif
