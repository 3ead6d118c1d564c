#include "cli/talk/dialogue.h"
#include "report/report.h"
#include "stage/perform/performance.h"

static Indices open_choice_slots(Arena *arena, const Program *program) {
    Indices slots = {0};
    for (size_t i = 0; i < program->known.count; i++)
        if (program->names.items[program->known.items[i]].is_given)
            ARRAY_PUSH(arena, &slots, program->known.items[i]);
    return slots;
}

static BachetStatus report_early_end(Invocation *invocation, const Performance *performance,
                                     const Console *console) {
    if (invocation_interrupted(invocation)) return BACHET_ERROR;
    if (performance->ending == ENDING_NOT_ALLOWED)
        return invocation_error_at(invocation, performance->statement->span,
                                   "the trick cannot go on with these open choices",
                                   "this does not allow them");
    if (performance->ending == ENDING_TOO_LONG) return dialogue_too_long(invocation);
    if (console->is_live) {
        output_remark(invocation, "bachet: stopped before the reveal\n");
        return BACHET_ERROR;
    }
    return invocation_error_at(
        invocation, (Span){0},
        format_string(invocation->arena, "the input ended with no answer to \"%s\"", performance->question),
        "standard input needs one line for each question");
}

static BachetStatus perform_trick(Invocation *invocation) {
    StagedTrick trick;
    Dialogue dialogue = {.invocation = invocation, .shows_names = invocation->json};
    Console console = dialogue_console(&dialogue);
    PerformanceSetup setup = {.verdict = &trick.verdict,
                              .console = &console,
                              .fuel = &invocation->unlimited,
                              .seconds_to_think = invocation->timeout};
    const Program *program = invocation_seed(invocation, &setup.seed) ? invocation_script(invocation) : NULL;
    if (!program) return BACHET_ERROR;
    Indices open_choices = open_choice_slots(invocation->arena, program);
    setup.open_choices = invocation_bindings(invocation, program, &open_choices);
    if (!setup.open_choices || !dialogue_stage(invocation, program, &trick)) return BACHET_ERROR;
    setup.routine = trick.routine;
    setup.opening = trick.time_left;

    /* The title stays unspoken: "Always five" would give the trick away. */
    dialogue_warn(invocation, &trick.verdict);
    Performer *performer = performer_start(invocation->arena, &setup);
    while (performer_outcome(performer)->ending == ENDING_NONE)
        performer_answer(performer, dialogue_read(&console));
    const Performance performance = *performer_outcome(performer);
    if (performance.ending != ENDING_REVEAL || invocation_interrupted(invocation))
        return report_early_end(invocation, &performance, &console);
    if (invocation->json) {
        json_t *object = dialogue_json(invocation, &trick.verdict, &performance.divination);
        json_object_set_new(object, "told",
                            report_names_json(invocation->arena, trick.verdict.program,
                                              &trick.verdict.program->known, performance.told));
        output_json(invocation, object);
    }
    return dialogue_status(&trick.verdict, &performance.divination);
}

static const Option OPTIONS[] = {{"seed", 0, "N", "make the same open choices each time"}};

const Command perform_command = {
    .name = "perform",
    .usage = "SCRIPT [m=7 ...]",
    .summary = "the program is the magician, and you are the spectator",
    .examples = "bachet perform age-cards\n"
                "bachet perform seeger-any-gift gift=50\n"
                "echo 63 | bachet perform seeger-third-way\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = perform_trick,
};
