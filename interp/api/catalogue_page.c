#include "api/catalogue_page.h"

#include "syntax/expr.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_RULE_SHOWN = 160 };

/* What is being written. Its arena is its own, so that each verdict's memory can be released. */
typedef struct CataloguePage {
    Buffer errata, tables;
    const char *family;
    size_t working, failing;
} CataloguePage;

static void add_link(Buffer *out, const CatalogueEntry *entry) {
    buffer_format(out, "[%s](../examples/%s/%s.trick)", entry->name, entry->family, entry->name);
}

static void add_heading(Buffer *out, const char *family) {
    buffer_format(out, "\n## %c", toupper((unsigned char)family[0]));
    for (const char *letter = family + 1; *letter; letter++)
        buffer_add_bytes(out, *letter == '-' ? " " : letter, 1);
    buffer_add(out, "\n\n| Entry | Source | Verdict | Derived rule |\n| --- | --- | --- | --- |\n");
}

static void add_rules(Arena *arena, Buffer *out, const Verdict *verdict) {
    const Exprs *targets = &verdict->program->targets;
    for (size_t i = 0; verdict->rules && i < targets->count; i++) {
        const char *target = expr_string(arena, targets->items[i]);
        const char *rule = expr_string(arena, verdict->rules[i]);
        buffer_add(out, i > 0 ? "<br>" : "");
        if (strlen(rule) > LONGEST_RULE_SHOWN) {
            buffer_format(out, "`%s` by a rule too long for this table", target);
        } else {
            buffer_format(out, "`%s` = `%s`", target, rule);
        }
    }
}

static void add_row(Arena *arena, CataloguePage *page, const Listed *listed, const Verdict *verdict) {
    Buffer *out = &page->tables;
    if (!page->family || strcmp(page->family, listed->entry.family) != 0) {
        page->family = listed->entry.family;
        add_heading(out, page->family);
    }
    buffer_add(out, "| ");
    add_link(out, &listed->entry);
    buffer_format(out, "<br>%s | %s | %s", listed->program->title, listed->program->attribution,
                  verdict_kind_name(verdict->kind));
    if (verdict->kind == VERDICT_FAILS) buffer_format(out, ": %s", reason_name(verdict->reason));
    buffer_add(out, " | ");
    add_rules(arena, out, verdict);
    buffer_add(out, " |\n");
}

static void add_erratum(Arena *arena, Buffer *out, const Listed *listed, const Verdict *verdict,
                        const Fuel *fuel) {
    buffer_add(out, "| ");
    add_link(out, &listed->entry);
    buffer_format(out, " | %s | %s |\n", listed->program->flawed,
                  report_headline(arena, verdict, NULL, fuel));
}

static bool add_entry(BachetCall *call, CataloguePage *page, const Listed *listed) {
    const ArenaMark mark = arena_mark(call->arena);
    const Fuel fuel = call_fuel(call);
    Verdict verdict;
    if (!call_derive(call, listed->program, NEED_BEST_RULE, &fuel, &verdict)) {
        return false;
    }
    add_row(call->arena, page, listed, &verdict);
    if (listed->program->flawed) add_erratum(call->arena, &page->errata, listed, &verdict, &fuel);
    page->working += verdict.kind == VERDICT_WORKS;
    page->failing += verdict.kind == VERDICT_FAILS;
    arena_release(call->arena, mark);
    return true;
}

bool catalogue_page(BachetCall *call, const Listing *listing) {
    Arena arena = {0};
    CataloguePage page = {.errata = {.arena = &arena}, .tables = {.arena = &arena}};
    bool derived = true;
    for (size_t i = 0; derived && i < listing->count; i++)
        derived = add_entry(call, &page, &listing->items[i]);
    static const char ERRATA[] =
        "\n## Errata\n\n| Entry | The fault | What `bachet` finds |\n| --- | --- | --- |\n";
    if (derived)
        layout_add(&call->out, "code", "Entries: %zu. Proved to work: %zu. Shown to fail: %zu.\n%s%s%s",
                   listing->count, page.working, page.failing, page.errata.length ? ERRATA : "",
                   buffer_string(&page.errata), buffer_string(&page.tables));
    arena_free(&arena);
    return derived;
}
