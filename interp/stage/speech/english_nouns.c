/* Nouns for names and arithmetic. */
#include "stage/speech/english.h"

#include "stage/speech/locals.h"
#include "syntax/expr.h"

const char *english_fill(const Speaker *speaker, const char *pattern, const Exprs *parts) {
    Buffer out = {.arena = speaker->arena};
    for (const char *at = pattern; *at; at++) {
        if (*at != '$' && *at != '@') {
            buffer_add_bytes(&out, at, 1);
            continue;
        }
        const Expr *part = parts->items[at[1] - '1'];
        buffer_add(&out, *at == '$' ? english_noun(speaker, part) : english_object(speaker, part));
        at++;
    }
    return buffer_string(&out);
}

Value english_known(const Speaker *speaker, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) return expr->value;
    if ((speaker->inlined > 0 && locals_occur_in(expr)) || knowledge_is_private(speaker->knowledge, expr))
        return value_none();
    return knowledge_value(speaker->knowledge, expr);
}

Shape english_shape(const Speaker *speaker, const Expr *expr) {
    return routine_shape(speaker->knowledge->routine, expr, speaker->it_shape);
}

const char *english_aloud(const Speaker *speaker, const Expr *expr, Value value) {
    return english_value(speaker->arena, value,
                         english_shape(speaker, expr) == SHAPE_TRUTH ? SHAPE_TRUTH : SHAPE_TEXT, " and ");
}

bool english_is_cards(const Speaker *speaker, const Expr *expr) {
    if (!speaker->knowledge->routine->has_cards || expr->kind == EXPR_EACH ||
        expr_is_builtin(expr, BUILTIN_DIGITS) || expr_is_builtin(expr, BUILTIN_LETTERS))
        return false;
    if (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL &&
        speaker->knowledge->routine->program.names.items[expr->variable.slot].repeated)
        return false;
    if (expr_is_operator(expr, OPERATOR_INDEX)) return english_is_cards(speaker, expr->parts.items[0]);
    return english_shape(speaker, expr) == SHAPE_LIST;
}

static const char *name_noun(const Speaker *speaker, const Expr *name) {
    const Routine *routine = speaker->knowledge->routine;
    size_t slot = name->variable.slot;
    if (name->variable.scope == SCOPE_LOCAL) return english_label(speaker->arena, name->variable.name);
    if (slot != SLOT_IT) return slot == speaker->it_slot ? "your number" : routine->roles[slot].noun;
    if (speaker->it_shape != SHAPE_LIST) return "the number you have now";
    return routine->has_cards ? "the packet" : "your list";
}

/* How tightly it holds its operands in a formula; 0 for what is put in words. */
static int tightness(const Speaker *speaker, const Expr *expr) {
    if (expr->kind != EXPR_OPERATOR || !value_is_none(english_known(speaker, expr))) return 0;
    switch (expr->operation) {
    case OPERATOR_ADD: return english_shape(speaker, expr) == SHAPE_LIST ? 0 : 1;
    case OPERATOR_SUBTRACT: return 1;
    case OPERATOR_MULTIPLY:
    case OPERATOR_DIVIDE: return 2;
    default: return 0;
    }
}

static bool is_plain(const Speaker *speaker, const Expr *expr) {
    return expr->kind == EXPR_NAME || !value_is_none(english_known(speaker, expr));
}

static void add_formula(const Speaker *speaker, Buffer *out, const Expr *expr, int loosest) {
    static const char *const signs[] = {[OPERATOR_ADD] = " + ",
                                        [OPERATOR_SUBTRACT] = " - ",
                                        [OPERATOR_MULTIPLY] = " × ",
                                        [OPERATOR_DIVIDE] = " ÷ "};
    int tight = tightness(speaker, expr);
    /* A product inside a sum is bracketed too: a child may not know which comes first. */
    bool bracketed = tight == 0 ? !is_plain(speaker, expr) : loosest != 0 && tight != loosest;
    if (bracketed) buffer_add(out, "(");
    if (tight == 0) {
        buffer_add(out, english_noun(speaker, expr));
    } else {
        add_formula(speaker, out, expr->parts.items[0], tight);
        buffer_add(out, signs[expr->operation]);
        add_formula(speaker, out, expr->parts.items[1], -1);
    }
    if (bracketed) buffer_add(out, ")");
}

static const char *arithmetic_pattern(const Speaker *speaker, const Expr *expr) {
    Value left = english_known(speaker, expr->parts.items[0]);
    Value right = english_known(speaker, expr->parts.items[1]);
    switch (expr->operation) {
    case OPERATOR_ADD: return "$1 plus $2";
    case OPERATOR_SUBTRACT: return "$1 minus $2";
    case OPERATOR_DIVIDE: return value_is(right, 2) ? "half of $1" : "$1 divided by $2";
    default:
        if (value_is(left, 1)) return "$2";
        if (value_is(left, 2)) return "twice $2";
        return value_is_number(right) ? "$2 times $1" : "$1 times $2";
    }
}

static const char *arithmetic_noun(const Speaker *speaker, const Expr *expr) {
    const Expr *left = expr->parts.items[0];
    const Expr *right = expr->parts.items[1];
    if (is_plain(speaker, left) && (is_plain(speaker, right) || right->kind == EXPR_CALL))
        return english_fill(speaker, arithmetic_pattern(speaker, expr), &expr->parts);
    Buffer out = {.arena = speaker->arena};
    add_formula(speaker, &out, expr, 0);
    return buffer_string(&out);
}

static const char *item_noun(const Speaker *speaker, const Expr *expr) {
    const Expr *list = expr->parts.items[0];
    const Expr *index = expr->parts.items[1];
    Value place = english_known(speaker, index);
    const char *item = english_is_cards(speaker, list) ? "card" : "item";
    if (expr_is_builtin(list, BUILTIN_DIGITS) && list->parts.count == 1) {
        item = "digit";
        list = list->parts.items[0];
    }
    const char *whole = english_noun(speaker, list);
    if (place.kind == VALUE_SMALL && place.small > 0)
        return format_string(speaker->arena, "the %s %s of %s",
                             english_ordinal(speaker->arena, (uint64_t)place.small), item, whole);
    if (expr_is_operator(index, OPERATOR_RANGE))
        return format_string(speaker->arena, "the %ss of %s %s", item, whole,
                             english_fill(speaker, "from place $1 to place $2", &index->parts));
    if (english_shape(speaker, index) == SHAPE_LIST)
        return format_string(speaker->arena, "the %ss of %s in places %s", item, whole,
                             english_noun(speaker, index));
    if (index->kind == EXPR_NAME && (index->variable.scope == SCOPE_LOCAL ||
                                     (index->variable.slot != speaker->it_slot &&
                                      speaker->knowledge->routine->roles[index->variable.slot].is_labelled)))
        return format_string(speaker->arena, "%s number %s of %s", item, english_noun(speaker, index), whole);
    return format_string(speaker->arena, "the %s of %s whose place is %s", item, whole,
                         english_noun(speaker, index));
}

static const char *power_pattern(const Speaker *speaker, const Expr *power) {
    Value exponent = english_known(speaker, power->parts.items[1]);
    bool plain = is_plain(speaker, power->parts.items[0]);
    if (value_is(exponent, 2)) return plain ? "the square of $1" : "the square of ($1)";
    if (value_is(exponent, 3)) return plain ? "the cube of $1" : "the cube of ($1)";
    return plain ? "$1 to the power $2" : "($1) to the power $2";
}

static const char *division_pattern(const Speaker *speaker, const Expr *division) {
    static const char *const ends[] = {"digit", "two digits", "three digits", "four digits"};
    bool is_mod = division->operation == OPERATOR_MOD;
    const Expr *dividend = division->parts.items[0];
    const char *number = is_plain(speaker, dividend) || dividend->kind == EXPR_CALL ? "$1" : "($1)";
    Value divisor = english_known(speaker, division->parts.items[1]);
    int64_t power = 10;
    /* A difference may be negative, and then its last digit is not its remainder. */
    for (size_t i = 0; i < COUNT_OF(ends) && !expr_is_operator(dividend, OPERATOR_SUBTRACT); i++, power *= 10)
        if (value_is(divisor, power))
            return is_mod ? format_string(speaker->arena, "the last %s of %s", ends[i], number)
                          : format_string(speaker->arena, "%s without its last %s", number, ends[i]);
    return format_string(speaker->arena,
                         is_mod ? "the remainder when %s is divided by $2"
                                : "the number of whole times that $2 goes into %s",
                         number);
}

static const char *operator_noun(const Speaker *speaker, const Expr *expr) {
    if (tightness(speaker, expr) > 0) return arithmetic_noun(speaker, expr);
    const char *pattern = "$1, then $2";
    switch (expr->operation) {
    case OPERATOR_INDEX: return item_noun(speaker, expr);
    case OPERATOR_POWER: pattern = power_pattern(speaker, expr); break;
    case OPERATOR_RANGE: pattern = "the numbers from $1 to $2"; break;
    case OPERATOR_DIV:
    case OPERATOR_MOD: pattern = division_pattern(speaker, expr); break;
    default: break;
    }
    return english_fill(speaker, pattern, &expr->parts);
}

static const char *list_noun(const Speaker *speaker, const Expr *list) {
    Buffer out = {.arena = speaker->arena};
    for (size_t i = 0; i < list->parts.count; i++) {
        buffer_add_separator(&out, i, list->parts.count);
        buffer_add(&out, english_noun(speaker, list->parts.items[i]));
    }
    return buffer_string(&out);
}

static const char *each_noun(const Speaker *speaker, const Expr *each) {
    Speaker inner = *speaker;
    inner.inlined++;
    Buffer out = {.arena = speaker->arena};
    buffer_format(&out, "(%s", english_noun(&inner, each->parts.items[0]));
    for (size_t i = 1; i < each->parts.count; i++) {
        const Expr *clause = each->parts.items[i];
        buffer_format(&out, ", for each %s among %s", english_label(speaker->arena, clause->variable.name),
                      english_noun(&inner, clause->parts.items[0]));
        if (clause->parts.count > 1)
            buffer_format(&out, " where %s", english_clause(&inner, clause->parts.items[1], true));
    }
    buffer_add(&out, ")");
    return buffer_string(&out);
}

static const char *choice_noun(const Speaker *speaker, const Expr *choice) {
    Expr *const *parts = choice->parts.items;
    Value condition = english_known(speaker, parts[0]);
    if (value_is_number(condition)) return english_noun(speaker, parts[value_is(condition, 0) ? 2 : 1]);
    return format_string(speaker->arena, "%s if %s, and otherwise %s", english_noun(speaker, parts[1]),
                         english_clause(speaker, parts[0], true), english_noun(speaker, parts[2]));
}

const char *english_noun(const Speaker *speaker, const Expr *expr) {
    Value known = english_known(speaker, expr);
    if (!value_is_none(known)) return english_value(speaker->arena, known, SHAPE_NUMBER, " and ");
    if (expr_is_condition(expr))
        return format_string(speaker->arena, "1 if %s, and otherwise 0", english_clause(speaker, expr, true));
    switch (expr->kind) {
    case EXPR_NAME: return name_noun(speaker, expr);
    case EXPR_OPERATOR: return operator_noun(speaker, expr);
    case EXPR_CALL: return english_call(speaker, expr);
    case EXPR_EACH: return each_noun(speaker, expr);
    case EXPR_IF: return choice_noun(speaker, expr);
    case EXPR_NEGATE: return english_fill(speaker, "the negative of $1", &expr->parts);
    default: return list_noun(speaker, expr);
    }
}

const char *english_object(const Speaker *speaker, const Expr *expr) {
    bool is_it = expr_is_name(expr, speaker->it_slot) && english_shape(speaker, expr) != SHAPE_LIST;
    return is_it ? "it" : english_noun(speaker, expr);
}
