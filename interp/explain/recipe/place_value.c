/* A recipe that reads the targets off the digits of one answer. */
#include "explain/recipe/wordings.h"

#include "explain/column/formulas.h"
#include "explain/column/outcomes.h"
#include "explain/prose.h"
#include "syntax/expr.h"

#include <stdlib.h>

enum { MOST_TARGETS = 12 };

/* A target, and how many of the answer's digits stand after it. */
typedef struct DigitField {
    const char *name;
    const Term *term;
    size_t shift;
} DigitField;

static int64_t ten_to_the(size_t power) {
    return power == 0 ? 1 : 10 * ten_to_the(power - 1);
}

/* What multiplies the target in the answer, judged by a letter that no other target has. */
static Value weight_in(const CaseFormulas *formulas, Polynomial answer, const Terms *targets, size_t which) {
    Arena *arena = formulas->alphabet->arena;
    const Polynomial target = formulas_get(formulas, targets->items[which]);
    for (size_t i = 0; i < target.count; i++) {
        if (monomial_degree(&target.monomials[i]) != 1) continue;
        const Term *atom = target.monomials[i].factors[0].atom;
        size_t users = 0;
        for (size_t j = 0; j < targets->count; j++)
            users += polynomial_degree_in(formulas_get(formulas, targets->items[j]), atom) > 0;
        if (users > 1) continue;
        return number_divide(arena, polynomial_weight(arena, answer, atom), target.monomials[i].coefficient);
    }
    return value_none();
}

static int by_falling_shift(const void *left, const void *right) {
    const DigitField *a = left;
    const DigitField *b = right;
    return (a->shift < b->shift) - (a->shift > b->shift);
}

/* The answer as whole targets times powers of ten, plus the whole number that is returned; else no value. */
static Value find_fields(Arena *arena, const Subject *subject, const Case *in, const Term *answer,
                         DigitField *fields) {
    const size_t count = subject->program->targets.count;
    Terms roots = {0};
    for (size_t i = 0; i < count; i++) {
        if (in->targets[i].kind != FORM_NUMBER || !term_is_whole(in->targets[i].term)) return value_none();
        ARRAY_PUSH(arena, &roots, in->targets[i].term);
    }
    ARRAY_PUSH(arena, &roots, answer);
    const CaseFormulas formulas = formulas_of(alphabet_of(arena, subject, in, 0), &roots);
    roots.count--;
    const Polynomial whole = formulas_get(&formulas, answer);
    Polynomial left = whole;
    for (size_t i = 0; i < count; i++) {
        const Value weight = weight_in(&formulas, whole, &roots, i);
        fields[i] = (DigitField){expr_string(arena, subject->program->targets.items[i]), roots.items[i],
                                 prose_zeros(weight)};
        if (fields[i].shift == SIZE_MAX) return value_none();
        left = polynomial_subtract(arena, left,
                                   polynomial_scale(arena, formulas_get(&formulas, roots.items[i]), weight));
    }
    qsort(fields, count, sizeof *fields, by_falling_shift);
    const Value offset = polynomial_is_constant(left) ? polynomial_constant_part(left) : value_none();
    return number_is_whole(offset) ? offset : value_none();
}

static const char *undo(Arena *arena, Value added) {
    return format_string(arena, "%s %s", number_sign(added) > 0 ? "take away" : "add",
                         value_string(arena, number_abs(arena, added)));
}

/* Something must be left standing once the digits are dropped. */
static const char *drop_digits(Arena *arena, const DigitField *field, Value offset) {
    const Value carried = number_div(arena, offset, value_small(ten_to_the(field->shift)));
    if (field->shift == 0 ||
        !interval_at_least(interval_add(arena, field->term->range, interval_point(carried)), 1))
        return NULL;
    const char *drop = format_string(arena, "drop the last %s", prose_digits(arena, field->shift));
    return value_is(carried, 0) ? drop : format_string(arena, "%s, then %s", drop, undo(arena, carried));
}

static bool fields_stay_apart(const DigitField *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!interval_at_least(fields[i].term->range, 0)) return false;
        if (i == 0) continue;
        const size_t width = fields[i - 1].shift - fields[i].shift;
        if (width == 0 || !interval_at_most(fields[i].term->range, ten_to_the(width) - 1)) return false;
    }
    return fields[count - 1].shift == 0;
}

static const char *read_fields(Arena *arena, const DigitField *fields, size_t count) {
    const bool may_be_short = !interval_at_least(fields[0].term->range, 1);
    Strings pieces = {0};
    if (fields[0].shift == count - 1 && interval_at_most(fields[0].term->range, 9)) {
        for (size_t i = 0; i < count; i++) ARRAY_PUSH(arena, &pieces, fields[i].name);
        return format_string(arena, "the %s digits are %s%s", prose_count(arena, count),
                             prose_list(arena, &pieces, " and "),
                             may_be_short ? " (put 0 in front if there are fewer)" : "");
    }
    for (size_t i = count - 1; i > 0; i--) {
        const size_t width = fields[i - 1].shift - fields[i].shift;
        const char *digits = i == count - 1
                                 ? format_string(arena, "the last %s", prose_digits(arena, width))
                                 : format_string(arena, "the %s before", prose_count(arena, width));
        ARRAY_PUSH(arena, &pieces,
                   format_string(arena, "%s %s %s", digits, width == 1 ? "is" : "are", fields[i].name));
    }
    ARRAY_PUSH(arena, &pieces,
               format_string(arena, "the rest is %s%s", fields[0].name,
                             may_be_short ? " (0 if nothing is left)" : ""));
    return prose_list(arena, &pieces, ", and ");
}

const char *place_value_recipe(Arena *arena, const Subject *subject, size_t answer) {
    const size_t count = subject->program->targets.count;
    const Case *in = subject->model ? only_finishing_case(subject->model) : NULL;
    if (!in || count > MOST_TARGETS || in->names[answer].kind != FORM_NUMBER) return NULL;
    DigitField fields[MOST_TARGETS] = {0};
    const Value offset = find_fields(arena, subject, in, in->names[answer].term, fields);
    if (value_is_none(offset)) return NULL;
    if (count == 1) return drop_digits(arena, fields, offset);
    if (!fields_stay_apart(fields, count)) return NULL;
    const char *reading = read_fields(arena, fields, count);
    return value_is(offset, 0) ? reading : format_string(arena, "%s; %s", undo(arena, offset), reading);
}
