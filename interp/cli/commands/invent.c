#include "base/path.h"
#include "cli/command.h"
#include "report/report.h"
#include "stage/invent/invention.h"
#include "stage/perform/reply_number.h"
#include "stage/sheet/sheet.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_TRICKS = 1000 };

static bool read_kind(Invocation *invocation, Order *order) {
    static const char *const names[] = {
        [KIND_PLAIN] = "plain", [KIND_TWO_SECRETS] = "two-secrets", [KIND_PARITY] = "parity"};
    const char *kind = invocation_option(invocation, "kind");
    for (size_t i = 0; kind && i < COUNT_OF(names); i++) {
        order->kind = (TrickKind)i;
        if (strcmp(kind, names[i]) == 0) return true;
    }
    if (kind) invocation_error(invocation, "--kind takes plain, two-secrets or parity, not \"%s\"", kind);
    return !kind;
}

static bool read_rule(Invocation *invocation, const char *rule, Order *order) {
    const Source *source = source_of_text(invocation->arena, "--reveal", rule);
    if (strchr(rule, '=')) {
        invocation_error(invocation, "--reveal takes only what stands after the =, such as 'r - 7'");
        return false;
    }
    Diagnostics diagnostics = {.arena = invocation->arena};
    bool is_read = invention_read_rule(invocation->arena, source, order, &diagnostics);
    invocation_report(invocation, &diagnostics);
    return is_read;
}

static bool read_order(Invocation *invocation, Order *order) {
    const char *end = invocation_option(invocation, "ends-on");
    const char *rule = invocation_option(invocation, "reveal");
    uint64_t steps = 0;
    if (!invocation_count(invocation, "steps", 1, MOST_INVENTED_STEPS, &steps) ||
        !read_kind(invocation, order))
        return false;
    order->steps = steps;
    if (end) order->ends_on = reply_number(invocation->arena, end, &invocation->unlimited);
    if (end && rule)
        invocation_error(invocation, "give --ends-on for a prediction or --reveal for a rule, but not both");
    else if ((end || rule) && order->kind != KIND_PLAIN)
        invocation_error(invocation, "that --kind makes its own rule, so leave out %s",
                         end ? "--ends-on" : "--reveal");
    else if (end && value_is_none(order->ends_on))
        invocation_error(invocation, "--ends-on takes a number, such as 42, not \"%s\"", end);
    else
        return !rule || read_rule(invocation, rule, order);
    return false;
}

static bool check_output(Invocation *invocation, const char *path, uint64_t count) {
    if (!path || path_is_web_page(path) || (path_is_script(path) && count == 1)) return true;
    invocation_error(invocation, count == 1
                                     ? "-o takes a FILE.trick for the script, or a FILE.html for a sheet"
                                     : "several tricks go into a class set: give -o FILE.html");
    return false;
}

/* Each script opens with the seed, so that a good one can be had again. */
static const char *script_of(Arena *arena, const Collection *collection, size_t index, uint64_t seed) {
    const char *text = collection->verdicts[index].program->source->text;
    if (collection->count == 1)
        return format_string(arena, "# Invented with --seed %" PRIu64 ", and proved.\n%s", seed, text);
    return format_string(arena, "# Trick %zu of %zu, invented with --seed %" PRIu64 ", and proved.\n%s",
                         index + 1, collection->count, seed, text);
}

static bool write_file(Invocation *invocation, const char *path, const Collection *collection, uint64_t seed,
                       const Fuel *spent) {
    Arena *arena = invocation->arena;
    if (!path_is_web_page(path))
        return output_file(invocation, path, script_of(arena, collection, 0, seed), false);
    Fuel fuel = fuel_for_wording(spent);
    const char *document = collection->count == 1
                               ? sheet_document(arena, collection->verdicts, &fuel)
                               : sheet_class_set(arena, collection->verdicts, collection->count, &fuel);
    return output_file(invocation, path, document, true);
}

static void print_json(Invocation *invocation, const char *path, const Collection *collection,
                       uint64_t seed) {
    json_t *scripts = json_array();
    for (size_t i = 0; i < collection->count; i++)
        json_array_append_new(scripts, report_text_json(script_of(invocation->arena, collection, i, seed)));
    json_t *object =
        json_pack("{ssso}", "seed", format_string(invocation->arena, "%" PRIu64, seed), "scripts", scripts);
    report_set_text(object, "file", path);
    output_json(invocation, object);
}

static void print_text(Invocation *invocation, const char *path, const Collection *collection,
                       uint64_t seed) {
    Buffer out = {.arena = invocation->arena};
    if (path)
        buffer_format(&out, "Wrote %s: %zu proved trick%s, invented with --seed %" PRIu64 ".\n", path,
                      collection->count, collection->count == 1 ? "" : "s", seed);
    for (size_t i = 0; !path && i < collection->count; i++)
        buffer_format(&out, "%s%s", i > 0 ? "\n" : "", script_of(invocation->arena, collection, i, seed));
    output_text(invocation, buffer_string(&out));
}

static BachetStatus invent_tricks(Invocation *invocation) {
    Order order = {0};
    uint64_t seed = 0;
    uint64_t count = 1;
    const char *path = invocation_option(invocation, "output");
    if (invocation->inline_text)
        return invocation_error(invocation, "`invent` writes a script, and takes none with -e");
    if (!invocation_done(invocation) || !invocation_seed(invocation, &seed) ||
        !invocation_count(invocation, "count", 1, MOST_TRICKS, &count) ||
        !check_output(invocation, path, count) || !read_order(invocation, &order))
        return BACHET_ERROR;

    Fuel fuel = invocation_fuel(invocation);
    Collection collection = invention_collect(invocation->arena, &order, seed, count, &fuel);
    if (invocation_interrupted(invocation)) return BACHET_ERROR;
    if (collection.refusal) {
        invocation_error(invocation, "%s", collection.refusal);
        return collection.ran_out_of_time ? BACHET_UNDECIDED : BACHET_ERROR;
    }
    if (path && !write_file(invocation, path, &collection, seed, &fuel)) return BACHET_ERROR;
    (invocation->json ? print_json : print_text)(invocation, path, &collection, seed);
    return BACHET_WORKS;
}

static const Option OPTIONS[] = {
    {"ends-on", 0, "N", "a prediction: everyone ends on N"},
    {"reveal", 0, "RULE", "a trick with this rule, in one answer: 'r - 7'"},
    {"kind", 0, "KIND", "plain, or a harder kind: two-secrets, parity"},
    {"steps", 0, "N", "how many steps the spectator takes"},
    {"seed", 0, "N", "the same trick each time"},
    {"count", 0, "N", "so many different tricks"},
    {"output", 'o', "FILE", "write the script to FILE.trick, or a sheet or class set to FILE.html"},
};

const Command invent_command = {
    .name = "invent",
    .usage = "[--ends-on N | --reveal RULE]",
    .summary = "a new trick to order, with patter, proved before it is printed",
    .examples = "bachet invent\n"
                "bachet invent --ends-on 42 --steps 5 -o mine.trick\n"
                "bachet invent --reveal '(r - 3)/10' --seed 7\n"
                "bachet invent --count 30 -o class.html\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = invent_tricks,
    .takes_no_script = true,
};
