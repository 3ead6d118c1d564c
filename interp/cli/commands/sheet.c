#include "stage/sheet/sheet.h"
#include "cli/command.h"

#include "base/path.h"
#include "report/report.h"

static BachetStatus run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    const Program *program = invocation_script(invocation);
    if (!program || !invocation_done(invocation)) return BACHET_ERROR;
    const char *path = invocation_option(invocation, "output");
    if (!path) return invocation_error(invocation, "say where the sheet is to go: add -o sheet.html");

    const Fuel deriving = invocation_fuel(invocation);
    Verdict verdict;
    if (!invocation_derive(invocation, program, sheet_need(program), &deriving, &verdict))
        return BACHET_ERROR;
    const Fuel fuel = fuel_for_wording(&deriving);
    const bool works = verdict.kind == VERDICT_WORKS;
    if (works) {
        const char *document = sheet_document(arena, &verdict, &fuel);
        /* An earlier sheet may be replaced; a slip of the hand must not replace anything else. */
        if (!output_file(invocation, path, document, path_is_web_page(path))) return BACHET_ERROR;
    }
    if (invocation->json) {
        json_t *object = report_verdict_json(invocation->arena, &verdict, NULL, &fuel);
        if (works) report_set_text(object, "file", path);
        output_json(invocation, object);
    } else {
        const char *outcome =
            works ? format_string(arena, "Wrote %s: open it in a browser, and print it.", path)
                  : "No sheet was written, since only a trick that is proved gets one. `bachet derive` says "
                    "more.";
        output_text(invocation,
                    format_string(arena, "%s\n%s\n", report_headline(arena, &verdict, NULL, &fuel), outcome));
    }
    return report_status(&verdict);
}

static const Option OPTIONS[] = {{"output", 'o', "FILE.html", "the file to write"}};

const Command sheet_command = {
    .name = "sheet",
    .usage = "SCRIPT -o FILE.html",
    .summary = "a printable worksheet, with its key and a crib card",
    .examples = "bachet sheet always-five -o five.html\n"
                "bachet sheet my.trick -o my.html\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run,
};
