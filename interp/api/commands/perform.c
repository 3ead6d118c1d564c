#include "api/dialogue.h"
#include "stage/perform/performance.h"

typedef struct PerformState {
    StagedTrick trick;
    Console console;
    Performer *performer;
} PerformState;

static Indices open_choice_slots(Arena *arena, const Program *program) {
    Indices slots = {0};
    for (size_t i = 0; i < program->known.count; i++)
        if (program->names.items[program->known.items[i]].is_given)
            ARRAY_PUSH(arena, &slots, program->known.items[i]);
    return slots;
}

static BachetStatus report_early_end(BachetCall *call, const Performance *performance) {
    if (performance->ending == ENDING_NOT_ALLOWED)
        return output_error_at(call, performance->statement->span,
                               "the trick cannot go on with these open choices", "this does not allow them");
    if (performance->ending == ENDING_TOO_LONG) return dialogue_too_long(call);
    if (call->host->is_live) {
        output_remark(call, "bachet: stopped before the reveal\n");
        return BACHET_ERROR;
    }
    return output_error_at(
        call, (Span){0},
        format_string(call->arena, "the input ended with no answer to \"%s\"", performance->question),
        "standard input needs one line for each question");
}

static BachetStatus end_turn(BachetCall *call) {
    const PerformState *state = call->state;
    const Verdict *verdict = &state->trick.verdict;
    const Performance *performance = performer_outcome(state->performer);
    if (call_is_cancelled(call)) return BACHET_CANCELLED;
    if (performance->ending == ENDING_NONE)
        return dialogue_wait(call, &state->console.awaited, !call->wants_text);
    if (performance->ending != ENDING_REVEAL) return report_early_end(call, performance);
    if (call->wants_json) {
        json_t *object = dialogue_json(call, verdict, &performance->divination);
        json_object_set_new(
            object, "told",
            report_names_json(call->arena, verdict->program, &verdict->program->known, performance->told));
        output_json(call, object);
    }
    return dialogue_status(verdict, &performance->divination);
}

static BachetStatus start(BachetCall *call) {
    PerformState *state = call->state = ARENA_NEW(call->arena, PerformState);
    state->console = dialogue_console(call);
    PerformanceSetup setup = {.verdict = &state->trick.verdict,
                              .seed = call->seed,
                              .console = &state->console,
                              .fuel = &call->unlimited,
                              .seconds_to_think = call->timeout};
    const Program *program = call_script(call);
    if (!program) return BACHET_ERROR;
    Indices open_choices = open_choice_slots(call->arena, program);
    setup.open_choices = call_bindings(call, program, &open_choices);
    if (!setup.open_choices || !dialogue_stage(call, program, &state->trick)) return BACHET_ERROR;
    setup.routine = state->trick.routine;
    setup.opening = state->trick.time_left;

    /* The title stays unspoken: "Always five" would give the trick away. */
    dialogue_warn(call, setup.verdict);
    state->performer = performer_start(call->arena, &setup);
    return end_turn(call);
}

static BachetStatus answer(BachetCall *call, const char *line) {
    const PerformState *state = call->state;
    dialogue_echo(call, line);
    performer_answer(state->performer, line);
    return end_turn(call);
}

static const BachetOption OPTIONS[] = {{"seed", 0, "N", "make the same open choices each time"}};

const Command perform_command = {
    .about = {.name = "perform",
              .usage = "SCRIPT [m=7 ...]",
              .summary = "the program is the magician, and you are the spectator",
              .examples = "bachet perform age-cards\n"
                          "bachet perform seeger-any-gift gift=50\n"
                          "echo 63 | bachet perform seeger-third-way\n",
              OPTIONS_ARE(OPTIONS)},
    .start = start,
    .answer = answer,
};
