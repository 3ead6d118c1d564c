/* Mending by one changed number. Guesses are sifted on a few spectators, in a private copy of the program
 * whose numbers are changed in place; only those that pass are derived in full. */
#include "derive/advice/literals.h"
#include "derive/advice/mender.h"
#include "value/number.h"

#include <stdlib.h>
#include <string.h>

enum { NEARBY = 12, MOST_LITERALS = 200, MOST_FULL_TRIES = 12, MOST_OFFERS = 2, MOST_QUOTED = 48 };

typedef struct ConstantGuess {
    Literal literal;
    int64_t value;
    uint64_t distance;
} ConstantGuess;

typedef struct Sieve {
    const Mender *mender;
    const Program *copy;
    Spectators spectators; /* those who failed come first */
    ARRAY(ConstantGuess) passed;
} Sieve;

static bool passes(const Sieve *sieve) {
    Arena scratch = {0};
    Sample sample = sample_of(&scratch, sieve->copy);
    bool sound = true;
    for (size_t i = 0; sound && i < sieve->spectators.count; i++) {
        const Spectator again =
            spectator_replay(&scratch, sieve->copy, &sieve->spectators.items[i]->picks, sieve->mender->fuel);
        /* One who was stuck has too few picks to finish now. */
        if (again.outcome == OUTCOME_EXCLUDED) continue;
        sample_add(&sample, &again, MET_BY_CHANCE, sieve->mender->fuel);
        sound = again.outcome == OUTCOME_FINISHED && !sample_has_fault(&sample);
    }
    arena_free(&scratch);
    return sound;
}

/* By how much the rules miss for the first spectator, all told; a fault if that is no number. */
static Value miss(const Sieve *sieve) {
    Arena *arena = sieve->mender->arena;
    const Program *program = sieve->copy;
    const Spectator again =
        spectator_replay(arena, program, &sieve->spectators.items[0]->picks, sieve->mender->fuel);
    if (again.outcome != OUTCOME_FINISHED) return value_fault(FAULT_ABSENT);
    Value total = value_small(0);
    for (size_t i = 0; i < program->rules.count; i++) {
        const Value said =
            evaluate(arena, program, program->rules.items[i], again.names, sieve->mender->fuel);
        total = number_add(arena, total, number_subtract(arena, said, again.targets[i]));
    }
    return total;
}

/* Where the miss would vanish, if it changes evenly with the number or with its reciprocal. */
static void add_solutions(const Sieve *sieve, Expr *literal, Values *guesses) {
    Arena *arena = sieve->mender->arena;
    const Value old = literal->value, before = miss(sieve);
    const Value next = literal->value = number_add(arena, old, value_small(1));
    const Value after = miss(sieve), slope = number_subtract(arena, after, before);
    literal->value = old;
    ARRAY_PUSH(arena, guesses, number_subtract(arena, old, number_divide(arena, before, slope)));
    const Value weighted =
        number_subtract(arena, number_multiply(arena, after, next), number_multiply(arena, before, old));
    ARRAY_PUSH(
        arena, guesses,
        number_divide(arena, number_multiply(arena, slope, number_multiply(arena, old, next)), weighted));
}

static Values guesses_for(const Sieve *sieve, Expr *literal) {
    Arena *arena = sieve->mender->arena;
    const Value old = literal->value, ten = value_small(10);
    Values guesses = {0};
    for (int64_t step = -NEARBY; step <= NEARBY; step++)
        ARRAY_PUSH(arena, &guesses, number_add(arena, old, value_small(step)));
    /* One wrong digit, or one too many or too few. */
    for (Value unit = ten; number_compare(unit, old) <= 0; unit = number_multiply(arena, unit, ten)) {
        const int64_t digit = old.small / unit.small % 10;
        for (int64_t other = 0; other < 10; other++)
            ARRAY_PUSH(arena, &guesses,
                       number_add(arena, old, number_multiply(arena, unit, value_small(other - digit))));
    }
    ARRAY_PUSH(arena, &guesses, number_multiply(arena, old, ten));
    ARRAY_PUSH(arena, &guesses, number_divide(arena, old, ten));
    ARRAY_PUSH(arena, &guesses, builtin_call(arena, BUILTIN_REVERSE, &old, 1));
    if (sieve->copy->rules.count) add_solutions(sieve, literal, &guesses);
    return guesses;
}

/* A 0 or a 1 mends many a trick by emptying a step: `multiply by 0`, `it div 1`. */
static uint64_t distance(int64_t old, int64_t value) {
    const uint64_t gap = (uint64_t)(value > old ? value - old : old - value);
    return value < 2 && gap < UINT32_MAX ? gap + UINT32_MAX : gap;
}

/* If a number far out of reach does as well, the change only keeps a test or a `mod` from ever applying. */
static bool only_switches_off(const Sieve *sieve, Literal literal) {
    const Value old = literal.expr->value;
    literal.expr->value = value_small(INT64_MAX);
    const bool off = literal.can_switch_off && passes(sieve);
    literal.expr->value = old;
    return off;
}

static void sift(Sieve *sieve, Literal literal) {
    if (only_switches_off(sieve, literal)) return;
    const Value old = literal.expr->value;
    const Values guesses = guesses_for(sieve, literal.expr);
    for (size_t i = 0; i < guesses.count && !fuel_is_out(sieve->mender->fuel); i++) {
        const Value value = literal.expr->value = guesses.items[i];
        bool fresh = value.kind == VALUE_SMALL && value.small >= 0 && value.small != old.small;
        for (size_t j = 0; j < i && fresh; j++) fresh = !value_is(guesses.items[j], value.small);
        if (fresh && passes(sieve))
            ARRAY_PUSH(sieve->mender->arena, &sieve->passed,
                       (ConstantGuess){literal, value.small, distance(old.small, value.small)});
    }
    literal.expr->value = old;
}

static int by_distance(const void *a, const void *b) {
    const ConstantGuess *first = a, *second = b;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    const uint32_t left = first->literal.expr->span.start, right = second->literal.expr->span.start;
    return left != right ? (left < right ? -1 : 1)
                         : (first->value > second->value) - (first->value < second->value);
}

static const char *describe_change(Arena *arena, Span around, Span span, const char *replacement) {
    const char *old = span_text(arena, around);
    if (strlen(old) > MOST_QUOTED || strpbrk(old, "\r\n\""))
        return format_string(arena, "change the %s in column %zu to %s", span_text(arena, span),
                             span_position(span).column, replacement);
    const int before = (int)(span.start - around.start);
    return format_string(arena, "change \"%s\" to \"%.*s%s%s\"", old, before, old, replacement,
                         old + (span.end - around.start));
}

static bool offer(const Mender *mender, Span around, Span span, Value value) {
    const char *replacement = value_string(mender->arena, value);
    const Edits edits = one_edit(mender->arena, span, replacement);
    return mender_offer(mender, MEND_CONSTANT, &edits,
                        describe_change(mender->arena, around, span, replacement));
}

void mend_example(const Mender *mender) {
    const Binding *misprint = mender->verdict->misprint;
    const Value actual =
        misprint ? mender->verdict->witnesses[0]->names[misprint->variable.slot] : value_none();
    if (!value_is_none(actual))
        offer(mender, mender->verdict->statement->span, misprint->value->span, actual);
}

static Spectators spectators_to_sift_on(const Mender *mender) {
    const Spectator *failed[] = {mender->advice->misled, mender->verdict->witnesses[0],
                                 mender->verdict->witnesses[1]};
    Spectators spectators = {0};
    for (size_t i = 0; i < COUNT_OF(failed); i++)
        if (failed[i]) ARRAY_PUSH(mender->arena, &spectators, failed[i]);
    for (size_t i = 0; i < mender->verdict->spectators.count; i++)
        ARRAY_PUSH(mender->arena, &spectators, mender->verdict->spectators.items[i]);
    return spectators;
}

/* Nobody is stuck in a block that is never run, but that mends nothing. */
static bool only_skips_the_fault(const Mender *mender, const Statement *statement) {
    const Statement *fault = mender->verdict->statement;
    return fault && statement->span.start < fault->span.start && fault->span.end <= statement->span.end;
}

void mend_constant(const Mender *mender) {
    Diagnostics diagnostics = {.arena = mender->arena};
    const Program *copy = program_compile(mender->arena, mender->program->source, &diagnostics);
    if (copy && mender->program->asks_result && copy->if_no_prediction) copy = copy->if_no_prediction;
    if (!copy) return;
    Sieve sieve = {.mender = mender, .copy = copy, .spectators = spectators_to_sift_on(mender)};
    const Literals literals = script_literals(mender->arena, copy);
    for (size_t i = 0; i < literals.count && i < MOST_LITERALS; i++)
        if (!only_skips_the_fault(mender, literals.items[i].statement)) sift(&sieve, literals.items[i]);
    if (sieve.passed.count) qsort(sieve.passed.items, sieve.passed.count, sizeof(ConstantGuess), by_distance);
    const Expr *mended = NULL;
    for (size_t i = 0, offers = 0; i < sieve.passed.count && i < MOST_FULL_TRIES && offers < MOST_OFFERS;
         i++) {
        const ConstantGuess *guess = &sieve.passed.items[i];
        if (guess->literal.expr == mended || (guess->value < 2 && (offers || !copy->rules.count))) continue;
        if (!offer(mender, guess->literal.statement->span, guess->literal.expr->span,
                   value_small(guess->value)))
            continue;
        mended = guess->literal.expr;
        offers++;
    }
}
