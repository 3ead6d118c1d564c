#include "stage/perform/practice.h"
#include "cli/talk/dialogue.h"
#include "explain/recipe/recipe.h"
#include "report/report.h"
#include "syntax/expr.h"

#include <math.h>

enum { USUAL_ROUNDS = 5, MOST_ROUNDS = 10000, LONGEST_SHOWN_RULE = 200 };

typedef struct Coach {
    Invocation *invocation;
    Verdict *verdict;
} Coach;

static void show_working(void *context, Arena *arena, const Spectator *spectator) {
    const Coach *coach = context;
    const Program *program = coach->verdict->program;
    Fuel fuel = invocation_fuel(coach->invocation);
    Subject subject = {.program = program,
                       .model = verdict_model(coach->invocation->arena, coach->verdict, &fuel),
                       .rules = coach->verdict->rules,
                       .fuel = &fuel};
    Buffer out = {.arena = arena};
    report_steps(&out, &subject, spectator, NULL);
    const Expr *const *rules = verdict_performed_rules(coach->verdict);
    for (size_t i = 0; rules && i < program->targets.count; i++)
        if (rules[i] && expr_size(rules[i]) <= LONGEST_SHOWN_RULE)
            buffer_format(&out, "The rule:      %s = %s\n", expr_string(arena, program->targets.items[i]),
                          expr_string(arena, rules[i]));
    Strings recipe = recipe_words(arena, &subject);
    for (size_t i = 0; i < recipe.count; i++) buffer_format(&out, "In your head:  %s.\n", recipe.items[i]);
    dialogue_show(coach->invocation, buffer_string(&out));
}

static BachetStatus refuse(Invocation *invocation, const Verdict *verdict, Fuel fuel) {
    if (invocation->json)
        output_json(invocation, report_verdict_json(invocation->arena, verdict, NULL, &fuel));
    else
        output_remark(invocation,
                      format_string(invocation->arena,
                                    "bachet: there is nothing to practise until the trick works.\n%s\n",
                                    report_headline(invocation->arena, verdict, NULL, &fuel)));
    return report_status(verdict);
}

static BachetStatus practise_trick(Invocation *invocation) {
    StagedTrick trick;
    Dialogue dialogue = {.invocation = invocation, .shows_names = true};
    Console console = dialogue_console(&dialogue);
    Coach coach = {invocation, &trick.verdict};
    PracticeSetup practice = {.verdict = &trick.verdict,
                              .rounds = USUAL_ROUNDS,
                              .console = &console,
                              .show_working = show_working,
                              .context = &coach,
                              .fuel = &invocation->unlimited,
                              .seconds_to_think = invocation->timeout / 10};
    if (!invocation_seed(invocation, &practice.seed) ||
        !invocation_count(invocation, "rounds", 1, MOST_ROUNDS, &practice.rounds))
        return BACHET_ERROR;
    const Program *program = invocation_script(invocation);
    if (!program || !invocation_done(invocation) || !dialogue_stage(invocation, program, &trick))
        return BACHET_ERROR;
    if (trick.verdict.kind == VERDICT_FAILS || trick.verdict.spectators.count == 0)
        return refuse(invocation, &trick.verdict, trick.time_left);
    practice.routine = trick.routine;

    dialogue_warn(invocation, &trick.verdict);
    if (program->title) console_say(&console, TONE_STRONG, program->title);
    Practice running = {.setup = practice};
    for (bool goes_on = practice_start(&running); goes_on;)
        goes_on = practice_answer(&running, dialogue_read(&console));
    arena_free(&running.round);
    const Score score = running.score;
    if (invocation->json)
        output_json(invocation, json_pack("{sIsIsI}", "rounds", (json_int_t)score.rounds, "right",
                                          (json_int_t)score.right, "milliseconds",
                                          (json_int_t)llround(score.seconds * 1000)));
    return report_status(&trick.verdict);
}

static const Option OPTIONS[] = {
    {"rounds", 0, "N", "how many spectators (5 unless given)"},
    {"seed", 0, "N", "the same spectators each time"},
};

const Command practice_command = {
    .name = "practice",
    .usage = "SCRIPT",
    .summary = "the program is the spectator, and you reveal, against the clock",
    .examples = "bachet practice cube-root\n"
                "bachet practice my.trick --rounds 20\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = practise_trick,
};
