/* The parts that a choice was split into: their names, and the sentence that introduces them. */
#include "explain/algebra/algebra.h"
#include "explain/prose.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REMAINDERS = 4 };

static bool is_part(const Letter *letter) {
    return letter->role == LETTER_QUOTIENT || letter->role == LETTER_REMAINDER;
}

static bool is_split(const Origin *origin) {
    return polynomial_degree_in(origin->parts, &origin->letter->atom) == 0;
}

bool algebra_is_split(const Algebra *algebra) {
    for (size_t i = 0; i < algebra->origins.count; i++)
        if (is_split(&algebra->origins.items[i])) return true;
    return false;
}

static int by_order(const void *left, const void *right) {
    const Letter *a = *(Letter *const *)left;
    const Letter *b = *(Letter *const *)right;
    return (a->order > b->order) - (a->order < b->order);
}

/* The origin's own parts, in the order in which they were made; the quotient is the last. */
static Letters parts_of(const Algebra *algebra, const Origin *origin) {
    Letters parts = {0};
    Letter *quotient = NULL;
    const Terms atoms = polynomial_atoms(algebra->arena, origin->parts);
    for (size_t i = 0; i < atoms.count; i++) {
        Letter *letter = algebra->letters.items[atoms.items[i]->id];
        if (letter->origin != origin->letter->origin || !is_part(letter)) continue;
        if (letter->role == LETTER_QUOTIENT)
            quotient = letter;
        else
            ARRAY_PUSH(algebra->arena, &parts, letter);
    }
    if (parts.count > 1) qsort((void *)parts.items, parts.count, sizeof(Letter *), by_order);
    if (quotient) ARRAY_PUSH(algebra->arena, &parts, quotient);
    return parts;
}

static Value weight_of(const Algebra *algebra, Polynomial formula, const Letter *letter) {
    return polynomial_constant_part(polynomial_coefficient(algebra->arena, formula, &letter->atom, 1));
}

static bool are_digits(const Algebra *algebra, const Origin *origin, const Letters *parts, int64_t base) {
    Value weight = value_small(1);
    for (size_t i = 0; i < parts->count; i++) {
        const Letter *part = parts->items[i];
        if (!value_equal(weight_of(algebra, origin->parts, part), weight) ||
            !interval_at_least(part->atom.range, 0) || !interval_at_most(part->atom.range, base - 1))
            return false;
        weight = number_multiply(algebra->arena, weight, value_small(base));
    }
    return parts->count == polynomial_atoms(algebra->arena, origin->parts).count &&
           value_is(number_mod(algebra->arena, polynomial_constant_part(origin->parts), weight), 0);
}

/* The base in which the parts are the digits of their choice, or 0. */
static int64_t base_of(const Algebra *algebra, const Origin *origin, const Letters *parts) {
    if (are_digits(algebra, origin, parts, 10)) return 10;
    return are_digits(algebra, origin, parts, 2) ? 2 : 0;
}

static bool is_letter_name(const Algebra *algebra, const char *name) {
    for (size_t i = 0; i < algebra->letters.count; i++) {
        const char *taken = algebra->letters.items[i]->name;
        if (taken && strcmp(taken, name) == 0) return true;
    }
    return false;
}

/* NULL if it is too long, or taken. */
static const char *free_name(const Algebra *algebra, const Label *label) {
    return label->name && !is_letter_name(algebra, label->name) ? label->name : NULL;
}

static const char *fresh_name(const Algebra *algebra, const char *candidates) {
    const size_t count = strlen(candidates);
    for (size_t i = 0;; i++) {
        const char *name = arena_string(algebra->arena, &candidates[i % count], 1);
        if (i >= count) name = prose_subscript(algebra->arena, name, i / count);
        size_t slot;
        if (!is_letter_name(algebra, name) &&
            !program_find_name(algebra->setting->subject->program, name, &slot))
            return name;
    }
}

/* Moves whole multiples into the quotient, so that 4n - a + 5 becomes 4n + 3a + 1. */
static void carry_into_quotient(Algebra *algebra, const Origin *origin) {
    Arena *arena = algebra->arena;
    const Letters parts = parts_of(algebra, origin);
    const Letter *quotient = parts.items[parts.count - 1];
    if (quotient->name) return;
    const Value weight = weight_of(algebra, origin->parts, quotient);
    Monomial *carried = arena_copy(arena, origin->parts.monomials, origin->parts.count, sizeof *carried);
    for (size_t i = 0; i < origin->parts.count; i++)
        carried[i].coefficient = number_div(arena, carried[i].coefficient, weight);
    const Polynomial sum = polynomial_collect(arena, carried, origin->parts.count);
    Letter larger = *quotient;
    larger.arguments[0] = quotient_whole(arena, sum);
    larger.arguments[1] = quotient_constant(arena, value_small(1));
    const Polynomial kept = polynomial_subtract(arena, origin->parts, polynomial_scale(arena, sum, weight));
    const Interval multiple =
        letters_range(arena, polynomial_subtract(arena, algebra_letter(algebra, origin->letter), kept));
    const Letter *added =
        algebra_add_letter(algebra, larger, interval_divide(arena, multiple, interval_point(weight)), true);
    const Polynomial carry = polynomial_subtract(arena, sum, algebra_letter(algebra, quotient));
    algebra_replace(algebra, quotient, polynomial_subtract(arena, algebra_letter(algebra, added), carry));
}

/* An answer such as "is it even?" is 1 - a; the answer then takes a's place. */
static bool turn_round(Algebra *algebra, const Label *label) {
    Arena *arena = algebra->arena;
    const Quotient one = quotient_constant(arena, value_small(1));
    const Quotient formula = algebra_formula(algebra, label->term);
    const Letter *letter = letters_lone(quotient_subtract(arena, one, formula));
    if (!letter || letter->role != LETTER_REMAINDER || letter->name || letter->is_told ||
        !interval_at_most(letter->atom.range, 1))
        return false;
    Letter opposite = *letter;
    opposite.name = free_name(algebra, label);
    opposite.is_told = true;
    opposite.arguments[0] = formula;
    const Letter *added = algebra_add_letter(algebra, opposite, letter->atom.range, true);
    algebra_replace(algebra, letter,
                    polynomial_subtract(arena, one.numerator, algebra_letter(algebra, added)));
    carry_into_quotient(algebra, &algebra->origins.items[letter->origin]);
    return true;
}

/* "How many nines?" is better shown as the n that it comes to than taken as n's name. */
static void take_label(Algebra *algebra, const Label *label) {
    const Letter *lone = letters_lone(algebra_formula(algebra, label->term));
    if (!lone || !is_part(lone) || lone->name) return;
    Letter *part = algebra->letters.items[lone->atom.id];
    part->is_told = part->is_told || label->is_answer;
    if (part->role == LETTER_QUOTIENT && label->is_answer && !letter_is_yes_or_no(&part->atom)) return;
    part->name = free_name(algebra, label);
}

static void name_the_rest(Algebra *algebra, const Origin *origin) {
    const Letters parts = parts_of(algebra, origin);
    const int64_t base = base_of(algebra, origin, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        Letter *part = parts.items[base ? parts.count - 1 - i : i];
        const char *others = part->role == LETTER_QUOTIENT ? "nmkqp" : "rstuvw";
        part->base = base;
        if (!part->name) part->name = fresh_name(algebra, base ? "abcdefghjk" : others);
    }
}

bool parts_name(Algebra *algebra) {
    const Labels *labels = &algebra->setting->labels;
    if (!algebra_is_split(algebra)) return true;
    for (size_t i = 0; i < labels->count; i++) {
        take_label(algebra, &labels->items[i]);
        if (labels->items[i].is_answer && turn_round(algebra, &labels->items[i])) return false;
    }
    for (size_t i = 0; i < algebra->origins.count; i++) name_the_rest(algebra, &algebra->origins.items[i]);
    return true;
}

static Polynomial rejoin(const Algebra *algebra, Polynomial formula, const Origin *origin) {
    Arena *arena = algebra->arena;
    const Letters parts = parts_of(algebra, origin);
    if (parts.count == 0) return formula;
    const Letter *quotient = parts.items[parts.count - 1];
    const Polynomial others = polynomial_coefficient(arena, origin->parts, &quotient->atom, 0);
    const Value share = number_divide(arena, value_small(1), weight_of(algebra, origin->parts, quotient));
    const Polynomial solved = polynomial_scale(
        arena, polynomial_subtract(arena, algebra_letter(algebra, origin->letter), others), share);
    return polynomial_substitute(arena, formula, &quotient->atom, solved);
}

Quotient parts_rejoined(const Algebra *algebra, Quotient formula) {
    for (size_t i = 0; i < algebra->origins.count; i++) {
        if (!is_split(&algebra->origins.items[i])) continue;
        formula.numerator = rejoin(algebra, formula.numerator, &algebra->origins.items[i]);
        formula.denominator = rejoin(algebra, formula.denominator, &algebra->origins.items[i]);
    }
    if (letters_include(formula, LETTER_QUOTIENT) || letters_include(formula, LETTER_REMAINDER))
        return quotient_too_large();
    return formula;
}

static const char *nature_of(Arena *arena, const Letter *part, bool several) {
    const char *verb = several ? "are" : "is";
    if (part->base == 10) return several ? "are digits" : "is a digit";
    if (part->base == 2) return format_string(arena, "%s 0 or 1", verb);
    if (part->role == LETTER_QUOTIENT && !interval_at_least(part->atom.range, 0))
        return several ? "are integers" : "is an integer";
    if (part->role == LETTER_QUOTIENT) return several ? "are whole numbers" : "is a whole number";
    if (interval_at_most(part->atom.range, 1)) return format_string(arena, "%s 0 or 1", verb);
    return format_string(arena, "%s from 0 to %s", verb, value_string(arena, part->atom.range.high));
}

/* "n is a whole number", "a and b are 0 or 1" */
static Strings natures_of(Arena *arena, const Letters *parts) {
    Strings clauses = {0};
    bool *done = ARENA_ARRAY(arena, bool, parts->count);
    for (size_t i = 0; i < parts->count; i++) {
        if (done[i]) continue;
        const char *nature = nature_of(arena, parts->items[i], false);
        Strings names = {0};
        for (size_t j = i; j < parts->count; j++) {
            if (strcmp(nature, nature_of(arena, parts->items[j], false)) != 0) continue;
            ARRAY_PUSH(arena, &names, parts->items[j]->name);
            done[j] = true;
        }
        ARRAY_PUSH(arena, &clauses,
                   format_string(arena, "%s %s", prose_list(arena, &names, " and "),
                                 nature_of(arena, parts->items[i], names.count > 1)));
    }
    return clauses;
}

/* 10000000a + 1000000b + … + h */
static const char *long_numeral(const Algebra *algebra, const Origin *origin, const Letters *digits) {
    Buffer out = {.arena = algebra->arena};
    for (size_t i = 1; i <= 2; i++) {
        const Letter *digit = digits->items[digits->count - i];
        value_print(&out, weight_of(algebra, origin->parts, digit));
        buffer_format(&out, "%s + ", digit->name);
    }
    buffer_format(&out, "… + %s", digits->items[0]->name);
    return buffer_string(&out);
}

const char *parts_note(Arena *arena, const Algebra *algebra) {
    Strings equations = {0};
    Letters introduced = {0};
    size_t remainders = 0;
    for (size_t i = 0; i < algebra->origins.count; i++) {
        const Origin *origin = &algebra->origins.items[i];
        if (!is_split(origin)) continue;
        const Letters parts = parts_of(algebra, origin);
        if (parts.count == 0) return NULL;
        const char *text = letters_string(arena, quotient_whole(arena, origin->parts));
        if (!text && parts.items[0]->base && parts.count == origin->parts.count)
            text = long_numeral(algebra, origin, &parts);
        if (!text) return NULL;
        ARRAY_PUSH(arena, &equations, format_string(arena, "%s = %s", origin->letter->name, text));
        if (!parts.items[0]->base) remainders += parts.count - 1;
        if (remainders > MOST_REMAINDERS) return NULL;
        for (size_t j = 0; j < parts.count; j++) {
            const size_t quotient_first = (j + parts.count - 1) % parts.count;
            ARRAY_PUSH(arena, &introduced,
                       parts.items[parts.items[0]->base ? parts.count - 1 - j : quotient_first]);
        }
    }
    const Strings natures = natures_of(arena, &introduced);
    return format_string(arena, "Write %s, where %s.", prose_list(arena, &equations, " and "),
                         prose_list(arena, &natures, introduced.count > natures.count ? ", and " : " and "));
}
