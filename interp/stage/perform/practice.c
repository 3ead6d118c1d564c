#include "stage/perform/practice.h"

#include "explain/prose.h"
#include "run/draw.h"
#include "stage/perform/reply.h"
#include "stage/speech/sentence.h"
#include "syntax/expr.h"

#include <inttypes.h>
#include <string.h>

enum { DRAWS_TO_AVOID_A_REPEAT = 8 };
static const Work WORK_OF_DRAWING = WORK_OF_MILLISECONDS(500);

static uint64_t picks_hash(const Spectator *spectator) {
    uint64_t hash = 0;
    for (size_t i = 0; i < spectator->picks.count; i++)
        hash = hash_mix(hash, value_hash(spectator->picks.items[i].value));
    return hash;
}

static void draw_spectator(Practice *practice) {
    const Verdict *verdict = &practice->trick.verdict;
    const uint64_t last_hash = practice->last_hash;
    Fuel fuel = fuel_part(practice->fuel, WORK_OF_DRAWING);
    for (size_t draw = 0; draw < DRAWS_TO_AVOID_A_REPEAT && practice->last_hash == last_hash; draw++) {
        practice->spectator =
            spectator_random(&practice->round, verdict->program, NULL, &practice->random, &fuel);
        if (practice->spectator.outcome != OUTCOME_FINISHED)
            practice->spectator =
                *verdict->spectators.items[random_below(&practice->random, verdict->spectators.count)];
        practice->last_hash = picks_hash(&practice->spectator);
    }
}

static void tell(Arena *arena, const Practice *practice) {
    const Spectator *spectator = &practice->spectator;
    const Routine *routine = practice->trick.routine;
    const Program *program = practice->trick.verdict.program;
    const Console *console = &practice->console;
    Knowledge knowledge = knowledge_start(arena, routine, NULL, practice->fuel);
    for (size_t i = 0; i < program->known.count; i++)
        knowledge.values[program->known.items[i]] = spectator->names[program->known.items[i]];
    for (size_t i = 0; i < program->known.count; i++) {
        size_t slot = program->known.items[i];
        const Name *name = &program->names.items[slot];
        const Cue *ask = routine->roles[slot].question;
        Speaker speaker = speaker_at(arena, &knowledge, ask);
        const char *words = ask ? sentence_question(&speaker, ask) : "chosen in the open";
        const char *line = format_string(arena, "%s = %s", name->name,
                                         english_typed(arena, spectator->names[slot], name->type));
        console->write(console->context, TONE_PLAIN, 1, format_string(arena, "%s   (%s)", line, words));
    }
    if (program->known.count == 0) console->write(console->context, TONE_PLAIN, 1, "I tell you nothing.");
}

/* The examples are other spectators', so that no hint gives this one's target away. */
static void await_guess(Practice *practice) {
    const Routine *routine = practice->trick.routine;
    const Expr *expr = routine->program.targets.items[practice->target];
    Expectation expectation =
        reply_expect(program_target_type(&routine->program, practice->target), expr, NULL);
    const Spectators *others = &practice->trick.verdict.spectators;
    for (size_t i = 0; i < others->count; i++)
        reply_add_example(&practice->round, &expectation, others->items[i]->targets[practice->target], false);
    practice->console.awaited =
        (Awaited){.name = expr_string(&practice->round, expr), .expectation = expectation};
}

static const char *truth(Arena *arena, const Program *program, const Spectator *spectator) {
    Strings clauses = {0};
    for (size_t i = 0; i < program->targets.count; i++)
        ARRAY_PUSH(
            arena, &clauses,
            format_string(arena, "%s is %s", expr_string(arena, program->targets.items[i]),
                          english_typed(arena, spectator->targets[i], program_target_type(program, i))));
    return prose_list(arena, &clauses, " and ");
}

static void end_round(Practice *practice) {
    Arena *arena = &practice->round;
    Score *score = &practice->score;
    const double seconds = clock_seconds() - practice->started;
    score->rounds++;
    score->seconds += seconds;
    if (!practice->is_right) {
        console_say(&practice->console, TONE_DOUBT,
                    format_string(arena, "No: %s. Here is what I did.",
                                  truth(arena, &practice->trick.routine->program, &practice->spectator)));
        practice->show_working(practice->console.context, &practice->spectator);
        return;
    }
    if (score->right++ == 0 || seconds < score->best_seconds) score->best_seconds = seconds;
    console_say(&practice->console, TONE_GOOD, format_string(arena, "Right, in %.1f seconds.", seconds));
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

static bool begin_round(Practice *practice) {
    Arena *arena = &practice->round;
    if (practice->score.rounds == practice->rounds || fuel_is_out(practice->fuel)) {
        tell_score(arena, &practice->console, &practice->score);
        return false;
    }
    arena_free(arena);
    draw_spectator(practice);
    console_say(&practice->console, TONE_PLAIN, "");
    console_say(
        &practice->console, TONE_STRONG,
        format_string(arena, "Round %" PRIu64 " of %" PRIu64, practice->score.rounds + 1, practice->rounds));
    tell(arena, practice);
    practice->target = 0;
    practice->is_right = true;
    practice->started = clock_seconds();
    await_guess(practice);
    return true;
}

bool practice_start(Practice *practice) {
    console_say(&practice->console, TONE_ASIDE,
                "I am the spectator, and you reveal. Type ? to give up a round, or q to stop.");
    return begin_round(practice);
}

static bool gives_up(const char *line) {
    return strchr(line, '?') && line[strspn(line, "? \t")] == '\0';
}

bool practice_answer(Practice *practice, const char *line) {
    Arena *arena = &practice->round;
    const ArenaMark start = arena_mark(arena);
    const Console *console = &practice->console;
    const Value target = practice->spectator.targets[practice->target];
    Expectation with_target = console->awaited.expectation;
    ARRAY_PUSH(arena, &with_target.examples, target);
    const Value guess = line ? reply_read(arena, &with_target, line, practice->fuel) : value_none();
    if (value_is_none(guess) && (!line || reply_is_quit(arena, line))) {
        tell_score(arena, console, &practice->score);
        return false;
    }
    if (value_is_none(guess) && !gives_up(line)) {
        console_say(console, TONE_DOUBT,
                    format_string(arena, "%s Type ? to give up, or q to stop.",
                                  reply_hint(arena, &console->awaited.expectation)));
        arena_release(arena, start);
        return true;
    }
    practice->is_right &= !value_is_none(guess) && value_equal(guess, target);
    if (++practice->target < practice->trick.routine->program.targets.count) {
        await_guess(practice);
        return true;
    }
    end_round(practice);
    return begin_round(practice);
}
