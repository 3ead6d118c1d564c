/* bachet show: the script of a catalogue entry, as it can be saved and changed. */
#include "cli/scripts/catalogue.h"

static BachetStatus report_unknown(Invocation *invocation, const char *name) {
    const char *meant = catalogue_suggest(invocation->arena, name);
    if (meant)
        return invocation_error(invocation, "the catalogue has no \"%s\"; did you mean \"%s\"?", name, meant);
    return invocation_error(invocation, "the catalogue has no \"%s\"; \"bachet list\" shows the names", name);
}

static BachetStatus run_show(Invocation *invocation) {
    if (invocation->operands.count != 1 || invocation->inline_text)
        return invocation_error(invocation,
                                "show takes one name from \"bachet list\", as in \"bachet show 1089\"");
    CatalogueEntry entry;
    if (!catalogue_find(invocation->arena, invocation->operands.items[0], &entry))
        return report_unknown(invocation, invocation->operands.items[0]);
    if (!invocation->json) {
        output_text(invocation, entry.text);
        return BACHET_WORKS;
    }
    const Program *program = catalogue_program(invocation, &entry);
    if (!program) return BACHET_ERROR;
    json_t *object = catalogue_json(&entry, program);
    json_object_set_new(object, "script", json_string(entry.text));
    output_json(invocation, object);
    return BACHET_WORKS;
}

const Command show_command = {
    .name = "show",
    .usage = "NAME",
    .summary = "the script of a catalogue entry",
    .examples = "bachet show 1089\nbachet show cards-21 > my-cards.trick\n",
    .run = run_show,
    .takes_no_script = true,
};
