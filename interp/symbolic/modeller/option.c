#include "symbolic/modeller/option.h"

#include "base/random.h"
#include "symbolic/traverse.h"

enum { MOST_EXACT_OPTIONS = 64, MOST_GUESSES = 48, MOST_EVALUATED_TERMS = 400000, WORK_PER_TERM = 40 };

typedef struct OptionList {
    Modeller *m;
    const Term *option;
    const ModelChoice *choices;
    size_t count, first_index;
    Terms terms; /* of the option */
} OptionList;

static bool is_own_variable(const OptionList *options, const Term *term) {
    return term->kind == TERM_VARIABLE && term->index >= options->first_index;
}

static Value try_value(Arena *arena, Interval range, size_t attempt, Random *random) {
    /* Near one end at first, then anywhere. */
    const uint64_t reach = (uint64_t)2 << random_below(random, attempt / 8 < 60 ? attempt / 8 + 1 : 60);
    const uint64_t size = interval_count(arena, range);
    const Value step = value_small((int64_t)random_below(random, reach < size ? reach : size));
    const bool downward = random_below(random, 4) == 0;
    if (!value_is_none(range.high) && (downward || value_is_none(range.low)))
        return number_subtract(arena, range.high, step);
    if (!value_is_none(range.low)) return number_add(arena, range.low, step);
    return downward ? number_negate(arena, step) : step;
}

/* For an option that depends on no earlier choice. */
static bool find_one(const OptionList *options) {
    Arena scratch = {0};
    Value *values = ARENA_ARRAY(&scratch, Value, options->first_index + options->count);
    const ArenaMark mark = arena_mark(&scratch);
    Random random = {0};
    bool found = false;
    for (size_t attempt = 0; !found && attempt * options->terms.count < MOST_EVALUATED_TERMS; attempt++) {
        fuel_burn(options->m->spent->fuel, WORK_PER_TERM * (Work)options->terms.count);
        if (fuel_is_out(options->m->spent->fuel)) break;
        for (size_t i = 0; i < options->count; i++)
            values[options->first_index + i] =
                try_value(&scratch, options->choices[i].variable->range, attempt, &random);
        found = value_is(terms_evaluate(&scratch, &options->terms, values)[options->terms.count - 1], 1);
        arena_release(&scratch, mark);
    }
    arena_free(&scratch);
    return found;
}

/* The largest parts of the option that depend on earlier choices alone: what the new ones are compared with.
 */
static Terms landmarks(const OptionList *options) {
    Arena *arena = options->m->arena;
    bool *own = ARENA_ARRAY(arena, bool, options->terms.count);
    bool *listed = ARENA_ARRAY(arena, bool, options->terms.count);
    Terms found = {0};
    for (size_t i = 0; i < options->terms.count; i++) {
        const Term *term = options->terms.items[i];
        own[i] = is_own_variable(options, term);
        for (size_t part = 0; part < term->count; part++)
            own[i] |= own[terms_place(&options->terms, term->parts[part])];
        for (size_t part = 0; own[i] && part < term->count; part++) {
            const size_t place = terms_place(&options->terms, term->parts[part]);
            if (own[place] || listed[place] || term_is_constant(term->parts[part])) continue;
            listed[place] = true;
            ARRAY_PUSH(arena, &found, term_floor(options->m->graph, term->parts[part]));
        }
    }
    return found;
}

static Terms guesses_for(const OptionList *options, const Term *variable, bool all) {
    Modeller *m = options->m;
    const Interval range = variable->range;
    const uint64_t size = interval_count(m->arena, range), lowest = all || size < 4 ? size : 4;
    const Term *start = term_constant(m->graph, value_is_none(range.low) ? value_small(0) : range.low);
    Terms guesses = {0};
    ARRAY_PUSH(m->arena, &guesses, start);
    for (uint64_t i = 1; i < lowest; i++)
        ARRAY_PUSH(m->arena, &guesses, term_shift(m->graph, start, (int64_t)i));
    if (lowest == size || (options->choices->by_place && size == UINT64_MAX)) return guesses;
    if (!value_is_none(range.high)) ARRAY_PUSH(m->arena, &guesses, term_constant(m->graph, range.high));
    const Terms marks = landmarks(options);
    for (size_t i = 0; i < marks.count; i++)
        for (int64_t step = -1; step <= 1; step++)
            ARRAY_PUSH(m->arena, &guesses, term_shift(m->graph, marks.items[i], step));
    return guesses;
}

/* The condition that one of some guesses, or with `all` of all possible values, is an option. */
static const Term *some_guess_fits(const OptionList *options, bool all) {
    Modeller *m = options->m;
    Terms *guesses = ARENA_ARRAY(m->arena, Terms, options->count);
    for (size_t i = 0; i < options->count; i++)
        guesses[i] = guesses_for(options, options->choices[i].variable, all);
    const Term **values = ARENA_ARRAY(m->arena, const Term *, options->first_index + options->count);
    const Term *fits = term_small(m->graph, 0);
    for (size_t turn = 0; (all || turn < MOST_GUESSES) && modeller_spend(m, options->terms.count); turn++) {
        const Term *inside = term_small(m->graph, 1);
        size_t rest = turn;
        for (size_t i = 0; i < options->count; rest /= guesses[i++].count) {
            const Term *guess = values[options->first_index + i] = guesses[i].items[rest % guesses[i].count];
            inside =
                term_and(m->graph, inside, term_within(m->graph, guess, options->choices[i].variable->range));
        }
        if (rest > 0 || term_is(fits, 1)) break;
        if (term_is(inside, 0)) continue;
        const Term *option =
            term_substitute(m->graph, options->option, values, options->first_index + options->count);
        fits = term_or(m->graph, fits, term_and(m->graph, inside, option));
    }
    return fits;
}

bool modeller_need_option(Modeller *m, const Term *option, const Term *sure, const ModelChoice *choices,
                          size_t count) {
    const OptionList options = {
        m, option, choices, count, m->current.choices.count, terms_below(m->arena, &option, 1)};
    bool independent = true;
    for (size_t i = 0; i < options.terms.count; i++)
        independent &= options.terms.items[i]->kind != TERM_VARIABLE ||
                       is_own_variable(&options, options.terms.items[i]);
    if (independent && !term_is(option, 0) && find_one(&options)) return true;
    uint64_t combinations = 1;
    for (size_t i = 0; i < count && combinations <= MOST_EXACT_OPTIONS; i++) {
        const uint64_t values = interval_count(m->arena, choices[i].variable->range);
        combinations = values > MOST_EXACT_OPTIONS ? values : combinations * values;
    }
    const bool exact = combinations <= MOST_EXACT_OPTIONS;
    const Term *none = term_not(m->graph, term_or(m->graph, sure, some_guess_fits(&options, exact)));
    if (exact || term_is(none, 0)) return modeller_hazard(m, none);
    modeller_add_event(m, EVENT_DOUBT, none);
    m->current.events.items[m->current.events.count - 1].option = option;
    return true;
}
