/* bachet list: the built-in catalogue, or the entries that mention some words. */
#include "base/unicode.h"
#include "cli/scripts/catalogue_page.h"
#include "cli/system/style.h"

#include <string.h>

static bool mentions_all(Arena *arena, const Listed *listed, const Strings *words) {
    const Program *program = listed->program;
    const char *notes = format_string(arena, "%s/%s\n%s\n%s\n%s", listed->entry.family, listed->entry.name,
                                      program->title, program->attribution, program->flawed ? "flawed" : "");
    notes = unicode_lower(arena, notes, strlen(notes));
    for (size_t i = 0; i < words->count; i++) {
        if (!strstr(notes, unicode_lower(arena, words->items[i], strlen(words->items[i])))) return false;
    }
    return true;
}

static bool select_entries(Invocation *invocation, Listing *listing) {
    for (size_t i = 0; i < catalogue_count(); i++) {
        Listed listed = {.entry = catalogue_entry(invocation->arena, i)};
        listed.program = catalogue_program(invocation, &listed.entry);
        if (!listed.program) return false;
        if (mentions_all(invocation->arena, &listed, &invocation->operands))
            ARRAY_PUSH(invocation->arena, listing, listed);
    }
    return true;
}

static BachetStatus report_no_match(Invocation *invocation) {
    Buffer words = {.arena = invocation->arena};
    for (size_t i = 0; i < invocation->operands.count; i++) {
        buffer_add_separator(&words, i, invocation->operands.count);
        buffer_format(&words, "\"%s\"", invocation->operands.items[i]);
    }
    const char *meant = catalogue_suggest(invocation->arena, invocation->operands.items[0]);
    if (meant && invocation->operands.count == 1) {
        return invocation_error(invocation, "no entry mentions %s; did you mean \"%s\"?",
                                buffer_string(&words), meant);
    }
    return invocation_error(invocation, "no entry mentions %s; \"bachet list\" shows them all",
                            buffer_string(&words));
}

static json_t *listing_json(const Listing *listing) {
    json_t *entries = json_array();
    for (size_t i = 0; i < listing->count; i++)
        json_array_append_new(entries, catalogue_json(&listing->items[i].entry, listing->items[i].program));
    return json_pack("{s:o}", "entries", entries);
}

static void add_listing(Buffer *out, const Listing *listing) {
    size_t width = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const size_t length = strlen(listing->items[i].entry.name);
        width = length > width ? length : width;
    }
    for (size_t i = 0; i < listing->count; i++) {
        const Listed *listed = &listing->items[i];
        if (i == 0 || strcmp(listed->entry.family, listing->items[i - 1].entry.family) != 0)
            buffer_format(out, "%s" STYLE_BOLD "%s" STYLE_PLAIN "\n", i > 0 ? "\n" : "",
                          listed->entry.family);
        buffer_format(out, "  %-*s  %s%s\n", (int)width, listed->entry.name, listed->program->title,
                      listed->program->flawed ? STYLE_BAD " (flawed)" STYLE_PLAIN : "");
    }
}

static BachetStatus run_list(Invocation *invocation) {
    const bool markdown = invocation_option(invocation, "markdown") != NULL;
    if (invocation->inline_text)
        return invocation_error(invocation, "list takes no script; give it a word to look for");
    if (markdown && invocation->json)
        return invocation_error(invocation, "give either --markdown or --json, not both");
    Listing listing = {0};
    if (!select_entries(invocation, &listing)) return BACHET_ERROR;
    if (listing.count == 0) return report_no_match(invocation);
    if (invocation->json) {
        output_json(invocation, listing_json(&listing));
        return BACHET_WORKS;
    }
    Buffer out = {.arena = invocation->arena};
    if (!markdown) {
        add_listing(&out, &listing);
    } else if (!catalogue_page(invocation, &listing, &out)) {
        return BACHET_ERROR;
    }
    output_text(invocation, buffer_string(&out));
    return BACHET_WORKS;
}

static const Option OPTIONS[] = {
    {.name = "markdown", .help = "derive each entry, and print tables of sources, verdicts and rules"},
};

const Command list_command = {
    .name = "list",
    .usage = "[WORD ...]",
    .summary = "the built-in catalogue, or the entries that mention every WORD",
    .examples = "bachet list\nbachet list dice\nbachet list flawed\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run_list,
    .takes_no_script = true,
};
