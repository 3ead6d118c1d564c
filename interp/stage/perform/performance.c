#include "stage/perform/performer.h"
#include "stage/speech/sentence.h"
#include "syntax/expr.h"

static void start_thinking(Performer *performer) {
    const PerformanceSetup *setup = performer->setup;
    performer->thinking = fuel_for_timeout(setup->fuel, setup->seconds_to_think);
}

static bool catch_up(Performer *performer) {
    const Console *console = performer->setup->console;
    if (!performer->spectator_is_busy || !console->pause) return true;
    bool goes_on = console->pause(console->context);
    start_thinking(performer);
    performer->spectator_is_busy = false;
    if (!goes_on) performer->outcome.ending = ENDING_NO_INPUT;
    return goes_on;
}

/* A block is shown whole, since the spectator has to go round it, or pick a branch. */
static bool speak_lines(Performer *performer) {
    static const Tone tones[] = {
        [LINE_PATTER] = TONE_ASIDE, [LINE_QUESTION] = TONE_STRONG, [LINE_EXHIBIT] = TONE_PLAIN};
    const Console *console = performer->setup->console;
    SpokenLines *lines = &performer->narrator.lines;
    for (size_t i = 0; i < lines->count; i++) {
        const SpokenLine *line = &lines->items[i];
        bool goes_with_last = line->depth > 0 || line->kind == LINE_EXHIBIT ||
                              (i > 0 && line[-1].depth > 0 && line->kind == LINE_HEADING);
        if (!goes_with_last && !catch_up(performer)) return false;
        console->write(console->context, tones[line->kind], line->depth + (line->kind == LINE_EXHIBIT),
                       line->text);
        performer->spectator_is_busy |= line->kind == LINE_INSTRUCTION;
    }
    lines->count = 0;
    return true;
}

Value performer_ask(Performer *performer, const Expectation *expectation, const char *name,
                    const char *question) {
    if (!speak_lines(performer)) return value_none();
    performer->spectator_is_busy = false;
    const PerformanceSetup *setup = performer->setup;
    Value answer = reply_await(performer->arena, setup->console, expectation, name, question, setup->fuel);
    start_thinking(performer);
    if (value_is_none(answer))
        performer->outcome = (Performance){.ending = ENDING_NO_INPUT, .question = question};
    return answer;
}

static bool take_answer(void *context, const Cue *ask, const char *question, Value *answer) {
    Performer *performer = context;
    const PerformanceSetup *setup = performer->setup;
    const Statement *statement = &ask->statement;
    Expectation expectation = reply_expect(routine_shape(setup->routine, statement->value, ask->it_shape),
                                           statement->value, question);
    const Spectators *others = &setup->verdict->spectators;
    for (size_t i = 0; i < others->count; i++)
        reply_add_example(performer->arena, &expectation, others->items[i]->names[statement->variable.slot],
                          statement->variable.repeated);
    *answer = performer_ask(performer, &expectation, statement->variable.name, question);
    return !value_is_none(*answer);
}

static bool take_decision(void *context, const Expr *condition, const char *question, bool *holds) {
    Expectation expectation = reply_expect(SHAPE_TRUTH, condition, question);
    Value answer = performer_ask(context, &expectation, NULL, question);
    *holds = value_is(answer, 1);
    return !value_is_none(answer);
}

static bool take_open_choice(void *context, const Cue *given) {
    return performer_make_open_choice(context, given);
}

static void take_objection(void *context, const Cue *require) {
    Performer *performer = context;
    performer->outcome = (Performance){.ending = ENDING_NOT_ALLOWED, .statement = require->written};
}

/* With the cards in view, the place of a card tells which it is. */
static const char *card_at_place(const Speaker *speaker, const Expr *target, Value place) {
    if (!expr_is_builtin(target, BUILTIN_POSITION) || !english_is_cards(speaker, target->parts.items[1]) ||
        !value_is_none(knowledge_value(speaker->knowledge, target->parts.items[0])))
        return "";
    Value packet = knowledge_value(speaker->knowledge, target->parts.items[1]);
    Value card = packet.kind == VALUE_LIST ? operator_apply(speaker->arena, OPERATOR_INDEX, packet, place)
                                           : value_none();
    return value_is_number(card)
               ? format_string(speaker->arena, ": it is card %s", value_string(speaker->arena, card))
               : "";
}

static const char *announcement(const Speaker *speaker, const Expr *target, Value value) {
    Arena *arena = speaker->arena;
    Shape shape = english_shape(speaker, target);
    const char *words = NULL;
    if (shape == SHAPE_TRUTH && target->kind != EXPR_NAME && value_is_number(value))
        words = english_clause(speaker, target, !value_is(value, 0));
    else
        words = format_string(arena, "%s%s %s%s.", english_target(speaker, target),
                              value.kind == VALUE_LIST ? ":" : " is", english_aloud(speaker, target, value),
                              card_at_place(speaker, target, value));
    /* A capital would turn x into another name. */
    return english_sentence(arena, words[1] == ' ' ? format_string(arena, "your %s", words) : words, ".");
}

static void announce(Performer *performer, const Value *revealed) {
    Narrator *narrator = &performer->narrator;
    const Routine *routine = performer->setup->routine;
    const Console *console = performer->setup->console;
    const Exprs *targets = &routine->program.targets;
    Speaker speaker = narrator_speaker(narrator, NULL);
    for (size_t i = 0; i < targets->count; i++)
        if (!routine_announces(routine, targets->items[i]))
            console_say(console, TONE_GOOD, announcement(&speaker, targets->items[i], revealed[i]));

    /* The targets are no secret any more, so the closing patter may speak their values. */
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i]->kind == EXPR_NAME)
            narrator->knowledge.values[targets->items[i]->variable.slot] = revealed[i];
    narrator->knowledge.revealed = revealed;
    for (size_t i = 0; i < routine->afterword.count; i++) {
        const Cue *say = routine->afterword.items[i];
        bool reveals = false;
        for (size_t j = 0; j < targets->count; j++) reveals |= cue_speaks(say, targets->items[j]);
        console_say(console, reveals ? TONE_GOOD : TONE_ASIDE, sentence_patter(&speaker, say));
    }
}

static void voice_doubts(Performer *performer, const Divination *divination) {
    const Console *console = performer->setup->console;
    Strings remarks = divination_remarks(performer->arena, performer->setup->routine, divination);
    for (size_t i = 0; i < remarks.count; i++) console_say(console, TONE_DOUBT, remarks.items[i]);
    for (size_t i = 0; i < divination->slips.count; i++)
        console->write(console->context, TONE_PLAIN, 1, divination->slips.items[i]);
}

static void reveal(Performer *performer) {
    const PerformanceSetup *setup = performer->setup;
    const Program *program = setup->verdict->program;
    Value *told = ARENA_ARRAY(performer->arena, Value, program->names.count);
    for (size_t i = 0; i < program->known.count; i++)
        told[program->known.items[i]] = performer->narrator.knowledge.values[program->known.items[i]];

    Divination divination =
        divination_make(performer->arena, setup->verdict, setup->routine, told, &performer->thinking);
    performer->outcome = (Performance){.ending = ENDING_REVEAL, .told = told, .divination = divination};
    if (fuel_is_out(setup->fuel)) return;
    if (divination.targets && !divination.rival) announce(performer, divination.targets);
    voice_doubts(performer, &divination);
}

Performance performance_give(Arena *arena, const PerformanceSetup *setup) {
    Performer performer = {.arena = arena,
                           .setup = setup,
                           .random = {setup->seed},
                           .thinking = setup->opening,
                           .outcome = {.ending = ENDING_TOO_LONG}};
    Interview interview = {take_answer, take_decision, take_open_choice, take_objection, &performer};
    performer.narrator = (Narrator){
        .arena = arena,
        .knowledge = knowledge_start(arena, setup->routine, setup->open_choices, &performer.thinking),
        .interview = &interview};

    narrator_tell(&performer.narrator, &setup->routine->cues);
    if (!performer.narrator.stopped && speak_lines(&performer) && catch_up(&performer)) reveal(&performer);
    return performer.outcome;
}
