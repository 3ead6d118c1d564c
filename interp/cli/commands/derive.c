#include "cli/command.h"
#include "explain/recipe/recipe.h"
#include "report/report.h"

static void add_recipe(Invocation *invocation, json_t *object, const Verdict *verdict, const Fuel *fuel) {
    if (!verdict->rules || verdict->kind == VERDICT_UNDECIDED) return;
    const Subject subject = {verdict->program, verdict->model, verdict->rules, fuel,
                             verdict->rules_as_written_hold};
    const Strings words = recipe_words(invocation->arena, &subject);
    if (words.count) json_object_set_new(object, "recipe", report_texts_json(&words));
}

static BachetStatus run(Invocation *invocation) {
    const Program *program = invocation_script(invocation);
    if (!program || !invocation_done(invocation)) return BACHET_ERROR;

    const Fuel fuel = invocation_fuel(invocation);
    Verdict verdict;
    Advice advice;
    if (!invocation_advise(invocation, program, &fuel, &verdict, &advice)) return BACHET_ERROR;

    const Fuel wording = fuel_for_wording(&fuel);
    if (invocation->json) {
        json_t *object = report_verdict_json(invocation->arena, &verdict, &advice, &wording);
        add_recipe(invocation, object, &verdict, &wording);
        output_json(invocation, object);
    } else {
        Buffer out = {.arena = invocation->arena};
        report_whole(&out, &verdict, &advice, &wording);
        output_text(invocation, buffer_string(&out));
    }
    return report_status(&verdict);
}

static const Option OPTIONS[] = {JOBS_OPTION};

const Command derive_command = {
    .name = "derive",
    .usage = "SCRIPT",
    .summary = "the algebra of each step, the verdict, and the rule",
    .examples = "bachet -e 'think x; double; add 10; halve; subtract x; reveal'\n"
                "bachet my.trick\n"
                "bachet derive --json --timeout 60 my.trick\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run,
};
