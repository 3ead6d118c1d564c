#include "stage/perform/practice.h"

#include "run/draw.h"
#include "stage/perform/reply.h"
#include "stage/speech/sentence.h"
#include "syntax/expr.h"

#include <inttypes.h>
#include <string.h>

enum { DRAWS_TO_AVOID_A_REPEAT = 8 };

typedef enum Attempt { ATTEMPT_RIGHT, ATTEMPT_WRONG, ATTEMPT_QUIT } Attempt;

static uint64_t picks_hash(const Spectator *spectator) {
    uint64_t hash = 0;
    for (size_t i = 0; i < spectator->picks.count; i++)
        hash = hash_mix(hash, value_hash(spectator->picks.items[i].value));
    return hash;
}

static Spectator next_spectator(Arena *arena, const Practice *practice, Random *random, uint64_t *last_hash) {
    const Spectators *known = &practice->verdict->spectators;
    Fuel fuel = fuel_for_timeout(practice->fuel, practice->seconds_to_think);
    Spectator spectator = {0};
    for (size_t draw = 0;
         draw == 0 || (draw < DRAWS_TO_AVOID_A_REPEAT && picks_hash(&spectator) == *last_hash); draw++) {
        spectator = spectator_random(arena, practice->verdict->program, NULL, random, &fuel);
        if (spectator.outcome != OUTCOME_FINISHED)
            spectator = *known->items[random_below(random, known->count)];
    }
    *last_hash = picks_hash(&spectator);
    return spectator;
}

static void tell(Arena *arena, const Practice *practice, const Spectator *spectator) {
    const Routine *routine = practice->routine;
    const Program *program = practice->verdict->program;
    const Console *console = practice->console;
    Knowledge knowledge = knowledge_start(arena, routine, NULL, practice->fuel);
    for (size_t i = 0; i < program->known.count; i++)
        knowledge.values[program->known.items[i]] = spectator->names[program->known.items[i]];
    for (size_t i = 0; i < program->known.count; i++) {
        size_t slot = program->known.items[i];
        const Name *name = &program->names.items[slot];
        const Cue *ask = routine->roles[slot].question;
        Speaker speaker = {
            .arena = arena, .knowledge = &knowledge, .it_shape = ask ? ask->it_shape : SHAPE_NUMBER};
        const char *words = ask ? sentence_question(&speaker, ask) : "chosen in the open";
        const char *line =
            format_string(arena, "%s = %s", name->name,
                          english_typed(arena, spectator->names[slot], routine->roles[slot].shape));
        console->write(console->context, TONE_PLAIN, 1, format_string(arena, "%s   (%s)", line, words));
    }
    if (program->known.count == 0) console->write(console->context, TONE_PLAIN, 1, "I tell you nothing.");
}

static Attempt take_guess(Arena *arena, const Practice *practice, const Spectator *spectator, size_t target) {
    const Console *console = practice->console;
    const Routine *routine = practice->routine;
    const Expr *expr = routine->program.targets.items[target];
    Expectation expectation = reply_expect(routine_target_shape(routine, target), expr, NULL);
    const Spectators *others = &practice->verdict->spectators;
    for (size_t i = 0; i < others->count; i++)
        reply_add_example(arena, &expectation, others->items[i]->targets[target], false);
    /* The hint is made first, so that it cannot give this spectator's word away. */
    const char *hint = reply_hint(arena, &expectation);
    ARRAY_PUSH(arena, &expectation.examples, spectator->targets[target]);
    const char *name = expr_string(arena, expr);
    for (;;) {
        const char *line = console->read(console->context, arena, name);
        if (!line) return ATTEMPT_QUIT;
        Value guess = reply_read(arena, &expectation, line, practice->fuel);
        if (!value_is_none(guess))
            return value_equal(guess, spectator->targets[target]) ? ATTEMPT_RIGHT : ATTEMPT_WRONG;
        if (reply_is_quit(arena, line)) return ATTEMPT_QUIT;
        if (strchr(line, '?') && line[strspn(line, "? \t")] == '\0') return ATTEMPT_WRONG;
        console_say(console, TONE_DOUBT, format_string(arena, "%s Type ? to give up, or q to stop.", hint));
    }
}

static const char *truth(Arena *arena, const Practice *practice, const Spectator *spectator) {
    const Routine *routine = practice->routine;
    const Exprs *targets = &routine->program.targets;
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < targets->count; i++) {
        buffer_add_separator(&out, i, targets->count);
        buffer_format(&out, "%s is %s", expr_string(arena, targets->items[i]),
                      english_typed(arena, spectator->targets[i], routine_target_shape(routine, i)));
    }
    return buffer_string(&out);
}

static bool play_round(Arena *arena, const Practice *practice, const Spectator *spectator, Score *score) {
    const Console *console = practice->console;
    console_say(console, TONE_PLAIN, "");
    console_say(console, TONE_STRONG,
                format_string(arena, "Round %" PRIu64 " of %" PRIu64, score->rounds + 1, practice->rounds));
    tell(arena, practice, spectator);
    double start = clock_seconds();
    bool is_right = true;
    for (size_t i = 0; i < practice->routine->program.targets.count; i++) {
        Attempt attempt = take_guess(arena, practice, spectator, i);
        if (attempt == ATTEMPT_QUIT) return false;
        is_right &= attempt == ATTEMPT_RIGHT;
    }
    double seconds = clock_seconds() - start;
    score->rounds++;
    score->seconds += seconds;
    if (!is_right) {
        console_say(console, TONE_DOUBT,
                    format_string(arena, "No: %s. Here is what I did.", truth(arena, practice, spectator)));
        practice->show_working(practice->context, arena, spectator);
        return true;
    }
    if (score->right++ == 0 || seconds < score->best_seconds) score->best_seconds = seconds;
    console_say(console, TONE_GOOD, format_string(arena, "Right, in %.1f seconds.", seconds));
    return true;
}

static void tell_score(Arena *arena, const Console *console, const Score *score) {
    Buffer out = {.arena = arena};
    buffer_format(&out, "Score: %" PRIu64 " of %" PRIu64 " right", score->right, score->rounds);
    if (score->rounds > 0)
        buffer_format(&out, ", at %.1f seconds a round", score->seconds / (double)score->rounds);
    if (score->right > 1) buffer_format(&out, "; your best was %.1f", score->best_seconds);
    buffer_add(&out, ".");
    console_say(console, TONE_PLAIN, "");
    console_say(console, TONE_STRONG, buffer_string(&out));
}

Score practice_run(const Practice *practice) {
    Arena arena = {0};
    Random random = {practice->seed};
    Score score = {0};
    uint64_t last_hash = 0;
    console_say(practice->console, TONE_ASIDE,
                "I am the spectator, and you reveal. Type ? to give up a round, or q to stop.");
    for (bool goes_on = true; goes_on && score.rounds < practice->rounds && !fuel_is_out(practice->fuel);) {
        ArenaMark start = arena_mark(&arena);
        Spectator spectator = next_spectator(&arena, practice, &random, &last_hash);
        goes_on = play_round(&arena, practice, &spectator, &score);
        arena_release(&arena, start);
    }
    tell_score(&arena, practice->console, &score);
    arena_free(&arena);
    return score;
}
