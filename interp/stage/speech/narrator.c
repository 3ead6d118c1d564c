#include "stage/speech/narrator.h"

#include "base/limits.h"
#include "stage/speech/sentence.h"
#include "syntax/expr.h"

Speaker narrator_speaker(const Narrator *narrator, const Cue *cue) {
    return (Speaker){.arena = narrator->arena,
                     .knowledge = &narrator->knowledge,
                     .it_shape = cue ? cue->it_shape : narrator->knowledge.routine->roles[SLOT_IT].shape,
                     .last_bound = narrator->last_bound};
}

void narrator_say(Narrator *narrator, const Cue *cue, LineKind kind, const char *text) {
    ARRAY_PUSH(narrator->arena, &narrator->lines, (SpokenLine){kind, narrator->depth, text, cue->written});
}

static void follow(Narrator *narrator, const Cue *cue) {
    if (narrator->describing == 0) knowledge_follow(&narrator->knowledge, cue);
}

/* `ask stumbles[] = stage` only notes how far the trick has come, which the performer sees anyway. */
static bool needs_no_asking(const Speaker *speaker, const Cue *ask) {
    return !ask->statement.words && !value_is_none(english_known(speaker, ask->statement.value));
}

static void narrate_ask(Narrator *narrator, const Speaker *speaker, const Cue *ask) {
    const Statement *statement = &ask->statement;
    Value answer = value_none();
    if (needs_no_asking(speaker, ask)) {
        if (narrator->describing > 0)
            narrator_say(narrator, ask, LINE_INSTRUCTION, "Tell me so.");
        else
            answer = english_known(speaker, statement->value);
    } else {
        Strings exhibit = sentence_exhibit(speaker, ask, narrator->previous);
        for (size_t i = 0; i < exhibit.count; i++)
            narrator_say(narrator, ask, LINE_EXHIBIT, exhibit.items[i]);
        const char *question = sentence_question(speaker, ask);
        const Role *role = &narrator->knowledge.routine->roles[statement->variable.slot];
        if (narrator->interview)
            narrator->stopped =
                !narrator->interview->answer(narrator->interview->context, ask, question, &answer);
        else if (role->is_needed && role->is_labelled && !role->is_private)
            narrator_say(narrator, ask, LINE_QUESTION,
                         format_string(narrator->arena, "%s Call that %s.", question, role->noun));
        else
            narrator_say(narrator, ask, LINE_QUESTION, question);
    }
    knowledge_bind(&narrator->knowledge, &statement->variable, answer);
    narrator->last_bound = statement->variable.slot;
    narrator->last_answer = answer;
}

static bool is_made_already(const Narrator *narrator, const Statement *choice) {
    for (size_t i = 0; i < choice->variables.count; i++)
        if (value_is_none(knowledge_supplied(&narrator->knowledge, &choice->variables.items[i])))
            return false;
    return choice->verb == VERB_GIVEN;
}

static void narrate_choice(Narrator *narrator, const Speaker *speaker, const Cue *choice) {
    if (choice->asks && narrator->interview) {
        narrator->stopped = !narrator->interview->choose(narrator->interview->context, choice);
    } else {
        if (!is_made_already(narrator, &choice->statement))
            narrator_say(narrator, choice, LINE_INSTRUCTION, sentence_choice(speaker, choice));
        follow(narrator, choice);
    }
    bool is_performers = choice->statement.verb == VERB_GIVEN && !choice->statement.words;
    if (!is_performers && choice->has_it)
        narrator->sidetrack = choice->statement.verb == VERB_THINK ? NULL : choice;
    const Variables *variables = &choice->statement.variables;
    narrator->last_bound = variables->count == 1 ? variables->items[0].slot : SLOT_IT;
}

static void narrate_require(Narrator *narrator, const Speaker *speaker, const Cue *require) {
    Value known = english_known(speaker, require->statement.value);
    if (value_is(known, 0) && narrator->interview && narrator->describing == 0) {
        narrator->interview->object(narrator->interview->context, require);
        narrator->stopped = true;
    } else if (value_is_none(known) || value_is(known, 0)) {
        narrator_say(narrator, require, LINE_INSTRUCTION,
                     format_string(narrator->arena, "Check that %s. If not, go back and choose differently.",
                                   english_clause(speaker, require->statement.value, true)));
    }
}

static bool is_spoken_let(const Narrator *narrator, const Speaker *speaker, const Cue *let) {
    return narrator->describing > 0 ||
           narrator->knowledge.routine->roles[let->statement.variable.slot].is_private ||
           value_is_none(english_known(speaker, let->statement.value));
}

static void narrate_let(Narrator *narrator, const Speaker *speaker, const Cue *let) {
    if (is_spoken_let(narrator, speaker, let)) {
        narrator_say(narrator, let, LINE_INSTRUCTION, sentence_let(speaker, let));
        bool is_aside =
            let->statement.variable.slot != SLOT_IT && !expr_is_name(let->statement.value, SLOT_IT);
        narrator->sidetrack = is_aside ? let : NULL;
    }
    follow(narrator, let);
}

static void narrate_step(Narrator *narrator, const Speaker *speaker, const Cue *step) {
    narrator_say(narrator, step, LINE_INSTRUCTION, sentence_step(speaker, step));
    narrator->sidetrack = NULL;
    follow(narrator, step);
}

/* In "multiply it by y", "it" cannot be y. */
static bool names_sidetrack(const Narrator *narrator, const Cue *cue) {
    Indices slots = cue_bound_slots(narrator->arena, narrator->sidetrack);
    for (size_t i = 0; cue->statement.kind == STATEMENT_STEP && i < slots.count; i++)
        if (cue_reads(cue, slots.items[i])) return true;
    return false;
}

/* After "Think of your age", "Double it" would be taken for the age. The script's own words need no help. */
static void leave_sidetrack(Narrator *narrator, const Cue *cue) {
    if (!narrator->sidetrack || cue->it_shape == SHAPE_LIST || cue->own_words || cue->statement.words ||
        cue->statement.kind == STATEMENT_CHOICE || !cue_reads(cue, SLOT_IT))
        return;
    const Role *role = &narrator->knowledge.routine->roles[cue->it_name];
    const char *noun =
        cue->it_name == SLOT_IT || role->is_labelled ? "the number you were working with" : role->noun;
    if (!names_sidetrack(narrator, cue))
        narrator_say(narrator, cue, LINE_REMINDER, format_string(narrator->arena, "Go back to %s.", noun));
    narrator->sidetrack = NULL;
}

static void narrate_cue(Narrator *narrator, const Cue *cue) {
    Speaker speaker = narrator_speaker(narrator, cue);
    leave_sidetrack(narrator, cue);
    switch (cue->statement.kind) {
    case STATEMENT_SAY: narrator_say(narrator, cue, LINE_PATTER, sentence_patter(&speaker, cue)); break;
    case STATEMENT_ASK: narrate_ask(narrator, &speaker, cue); break;
    case STATEMENT_CHOICE: narrate_choice(narrator, &speaker, cue); break;
    case STATEMENT_REQUIRE: narrate_require(narrator, &speaker, cue); break;
    case STATEMENT_LET: narrate_let(narrator, &speaker, cue); break;
    default:
        if (cue->statement.kind == STATEMENT_STEP && !cue->is_spelt_out)
            narrate_step(narrator, &speaker, cue);
        else
            narrator_tell_blocks(narrator, cue);
    }
}

void narrator_tell(Narrator *narrator, const Cues *cues) {
    narrator->work += cues->count + 1;
    narrator->previous = NULL;
    if (narrator->work > LIMIT_STAGED_STATEMENTS || narrator->arena->bytes > LIMIT_SPECTATOR_BYTES)
        narrator->stopped = true;
    for (size_t i = 0; i < cues->count && !narrator->stopped; i++) {
        const Cue *cue = cues->items[i];
        if (cue->is_heard)
            narrate_cue(narrator, cue);
        else
            follow(narrator, cue);
        narrator->previous = cue;
        narrator->stopped |= fuel_is_out(narrator->knowledge.fuel);
    }
}
