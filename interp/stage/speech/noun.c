#include "stage/speech/noun.h"

#include "explain/prose.h"
#include "syntax/expr.h"
#include "value/number.h"

#include <string.h>

static const char MARKS[] = "$@#";

const char *noun_within(const Speaker *speaker, const Expr *expr, Looseness loosest) {
    Noun noun = noun_of(speaker, expr);
    return noun.looseness > loosest ? format_string(speaker->arena, "(%s)", noun.text) : noun.text;
}

const char *noun_or_it(const Speaker *speaker, const Expr *expr, Looseness loosest) {
    bool is_it = expr_is_name(expr, speaker->it_slot) && english_shape(speaker, expr) != SHAPE_LIST;
    return is_it ? "it" : noun_within(speaker, expr, loosest);
}

static const char *fill(const Speaker *speaker, const char *pattern, const Exprs *parts, Looseness inside,
                        Looseness at_end) {
    Buffer out = {.arena = speaker->arena};
    for (const char *at = pattern; *at; at++) {
        if (!strchr(MARKS, *at)) {
            buffer_add_bytes(&out, at, 1);
            continue;
        }
        char mark = *at++;
        const Expr *part = parts->items[*at - '1'];
        Looseness loosest = at[1] ? inside : at_end;
        buffer_add(&out, mark == '@' ? noun_or_it(speaker, part, loosest)
                                     : noun_within(speaker, part, mark == '#' ? LOOSE_AS_FIGURE : loosest));
    }
    return buffer_string(&out);
}

const char *noun_fill(const Speaker *speaker, const char *pattern, const Exprs *parts, Looseness loosest) {
    return fill(speaker, pattern, parts, loosest, loosest);
}

/* A phrase runs on to the right, so it needs no brackets where it comes last, or a comma ends it. */
Noun noun_from_pattern(const Speaker *speaker, const char *pattern, const Exprs *parts) {
    if (pattern[strcspn(pattern, ",(")] == ',')
        return (Noun){noun_fill(speaker, pattern, parts, LOOSE_AS_PHRASE), LOOSE_AS_CLAUSE};
    return (Noun){fill(speaker, pattern, parts, LOOSE_AS_NAME, LOOSE_AS_PHRASE),
                  strchr(MARKS, pattern[0]) ? LOOSE_AS_PRODUCT : LOOSE_AS_PHRASE};
}

Noun noun_of_items(const Speaker *speaker, const Exprs *items, const char *joint) {
    if (items->count == 1) return noun_of(speaker, items->items[0]);
    Strings nouns = {0};
    for (size_t i = 0; i < items->count; i++) {
        bool may_run_on = i + 1 == items->count && english_shape(speaker, items->items[i]) != SHAPE_LIST;
        ARRAY_PUSH(speaker->arena, &nouns,
                   noun_within(speaker, items->items[i], may_run_on ? LOOSE_AS_PHRASE : LOOSE_AS_NAME));
    }
    return (Noun){prose_list(speaker->arena, &nouns, joint), LOOSE_AS_PHRASE};
}

static Noun value_noun(Arena *arena, Value value) {
    bool is_one_word = value.kind == VALUE_TEXT || (number_is_whole(value) && number_sign(value) >= 0);
    return (Noun){english_value(arena, value, SHAPE_NUMBER, " and "),
                  is_one_word ? LOOSE_AS_FIGURE : LOOSE_AS_PHRASE};
}

static Noun name_noun(const Speaker *speaker, const Variable *name) {
    const Routine *routine = speaker->knowledge->routine;
    if (name->scope == SCOPE_LOCAL) return (Noun){english_label(speaker->arena, name->name), LOOSE_AS_FIGURE};
    if (name->slot == SLOT_IT && speaker->it_shape == SHAPE_LIST)
        return (Noun){routine->has_cards ? "the packet" : "your list", LOOSE_AS_NAME};
    if (name->slot == SLOT_IT) return (Noun){"the number you have now", LOOSE_AS_NAME};
    if (name->slot == speaker->it_slot) return (Noun){"your number", LOOSE_AS_NAME};
    const Role *role = &routine->roles[name->slot];
    return (Noun){role->noun, role->is_labelled ? LOOSE_AS_FIGURE : LOOSE_AS_NAME};
}

/* "i from 1 to y for which i is odd" */
static const char *for_clause(const Speaker *speaker, const Expr *clause) {
    const Expr *list = clause->parts.items[0];
    const char *label = english_label(speaker->arena, clause->variable.name);
    const char *source = expr_is_operator(list, OPERATOR_RANGE)
                             ? noun_fill(speaker, "from $1 to $2", &list->parts, LOOSE_AS_NAME)
                             : noun_fill(speaker, "among $1", &clause->parts, LOOSE_AS_PHRASE);
    if (clause->parts.count == 1) return format_string(speaker->arena, "%s %s", label, source);
    return format_string(speaker->arena, "%s %s for which %s", label, source,
                         english_clause(speaker, clause->parts.items[1], true));
}

static Noun each_noun(const Speaker *speaker, const Expr *each) {
    Speaker inner = *speaker;
    inner.inlined++;
    const Expr *item = each->parts.items[0];
    Buffer out = {.arena = speaker->arena};
    if (each->parts.count == 2 && item->kind == EXPR_NAME && item->variable.scope == SCOPE_LOCAL &&
        item->variable.slot == each->parts.items[1]->variable.slot)
        buffer_add(&out, "the numbers ");
    else
        buffer_format(&out, "the values of %s for each ", noun_within(&inner, item, LOOSE_AS_NAME));
    for (size_t i = 1; i < each->parts.count; i++)
        buffer_format(&out, "%s%s", i > 1 ? ", and each " : "", for_clause(&inner, each->parts.items[i]));
    return (Noun){buffer_string(&out), LOOSE_AS_PHRASE};
}

static Noun either_noun(const Speaker *speaker, const char *then, const Expr *condition,
                        const char *otherwise) {
    return (Noun){format_string(speaker->arena, "%s if %s, and otherwise %s", then,
                                english_clause(speaker, condition, true), otherwise),
                  LOOSE_AS_CLAUSE};
}

static Noun if_noun(const Speaker *speaker, Expr *const *parts) {
    Value condition = english_known(speaker, parts[0]);
    if (value_is_number(condition)) return noun_of(speaker, parts[value_is(condition, 0) ? 2 : 1]);
    return either_noun(speaker, noun_within(speaker, parts[1], LOOSE_AS_SUM), parts[0],
                       noun_within(speaker, parts[2], LOOSE_AS_PHRASE));
}

Noun noun_of(const Speaker *speaker, const Expr *expr) {
    Value known = english_known(speaker, expr);
    if (!value_is_none(known)) return value_noun(speaker->arena, known);
    if (expr_is_condition(expr)) return either_noun(speaker, "1", expr, "0");
    switch (expr->kind) {
    case EXPR_NAME: return name_noun(speaker, &expr->variable);
    case EXPR_OPERATOR: return noun_of_operator(speaker, expr);
    case EXPR_CALL: return noun_of_call(speaker, expr);
    case EXPR_EACH: return each_noun(speaker, expr);
    case EXPR_IF: return if_noun(speaker, expr->parts.items);
    case EXPR_NEGATE: return noun_from_pattern(speaker, "the negative of $1", &expr->parts);
    default: return noun_of_items(speaker, &expr->parts, " and ");
    }
}
