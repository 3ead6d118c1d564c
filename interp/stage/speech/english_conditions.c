/* Conditions as clauses; questions; and the nouns for targets. */
#include "stage/speech/noun.h"
#include "syntax/expr.h"

#include <string.h>

enum { LONGEST_TARGET_NOUN = 100 };

/* "it" "is" "odd". With no verb, the subject is a whole clause. */
typedef struct Claim {
    const char *subject, *verb, *predicate;
    bool holds;
} Claim;

static Claim claim_of(const Speaker *speaker, const Expr *condition, bool holds);

/* "the numbers you chose", but not "the packet" */
static bool is_plural(const Speaker *speaker, const Expr *expr) {
    if (english_shape(speaker, expr) != SHAPE_LIST) return false;
    return expr->kind != EXPR_NAME || english_is_repeated_name(speaker, expr);
}

static Claim about(const Speaker *speaker, const Expr *subject, const char *predicate, bool holds) {
    bool plural = is_plural(speaker, subject);
    return (Claim){noun_or_it(speaker, subject, LOOSE_AS_SUM), plural ? "are" : "is", predicate, holds};
}

static Claim comparison(const Speaker *speaker, const Expr *expr, bool holds) {
    static const char *const patterns[] = {
        [OPERATOR_EQUAL] = "the same as $2", [OPERATOR_NOT_EQUAL] = "the same as $2",
        [OPERATOR_LESS] = "less than $2",    [OPERATOR_LESS_EQUAL] = "at most $2",
        [OPERATOR_GREATER] = "more than $2", [OPERATOR_GREATER_EQUAL] = "at least $2",
        [OPERATOR_IN] = "one of $2",
    };
    const Expr *left = expr->parts.items[0];
    const Expr *right = expr->parts.items[1];
    const char *pattern = patterns[expr->operation];
    if (expr->operation == OPERATOR_NOT_EQUAL) holds = !holds;
    if (expr->operation <= OPERATOR_NOT_EQUAL) {
        if (expr_is_operator(left, OPERATOR_MOD) && expr_is_small(right, 0))
            return about(speaker, left->parts.items[0],
                         noun_fill(speaker, "a multiple of $2", &left->parts, LOOSE_AS_PHRASE), holds);
        if (!value_is_none(english_known(speaker, right))) pattern = "$2";
    }
    return about(speaker, left, noun_fill(speaker, pattern, &expr->parts, LOOSE_AS_SUM), holds);
}

static const char *property(const Expr *condition) {
    if (!condition->builtin) return NULL;
    switch (condition->builtin->id) {
    case BUILTIN_ODD: return "odd";
    case BUILTIN_EVEN: return "even";
    case BUILTIN_WHOLE: return "a whole number";
    case BUILTIN_PRIME: return "prime";
    case BUILTIN_DISTINCT: return "all different";
    default: return NULL;
    }
}

static const char *joined(const Speaker *speaker, const Expr *condition, bool holds) {
    const char *sides[2];
    for (size_t i = 0; i < 2; i++) {
        const Expr *side = condition->parts.items[i];
        bool mixed = (side->kind == EXPR_AND || side->kind == EXPR_OR) && side->kind != condition->kind;
        sides[i] = format_string(speaker->arena, mixed ? "(%s)" : "%s", english_clause(speaker, side, holds));
    }
    return format_string(speaker->arena, "%s %s %s", sides[0],
                         (condition->kind == EXPR_AND) == holds ? "and" : "or", sides[1]);
}

static Claim claim_of(const Speaker *speaker, const Expr *condition, bool holds) {
    if (condition->kind == EXPR_NOT) return claim_of(speaker, condition->parts.items[0], !holds);
    if (condition->kind == EXPR_AND || condition->kind == EXPR_OR)
        return (Claim){.subject = joined(speaker, condition, holds)};
    if (condition->kind == EXPR_OPERATOR && condition->operation <= OPERATOR_IN)
        return comparison(speaker, condition, holds);
    if (!holds && condition->builtin &&
        (condition->builtin->id == BUILTIN_ODD || condition->builtin->id == BUILTIN_EVEN))
        return about(speaker, condition->parts.items[0],
                     condition->builtin->id == BUILTIN_ODD ? "even" : "odd", true);
    if (property(condition)) return about(speaker, condition->parts.items[0], property(condition), holds);
    bool is_truth = english_shape(speaker, condition) == SHAPE_TRUTH;
    Speaker inner;
    const Expr *body = is_truth ? noun_inline(speaker, condition, &inner) : NULL;
    if (body) return claim_of(&inner, body, holds);
    if (!is_truth) return about(speaker, condition, "0", !holds);
    const char *subject = english_noun(speaker, condition);
    if (condition->kind == EXPR_NAME) subject = format_string(speaker->arena, "your answer to %s", subject);
    return (Claim){subject, "is", holds ? "yes" : "no", true};
}

const char *english_clause(const Speaker *speaker, const Expr *condition, bool holds) {
    Claim claim = claim_of(speaker, condition, holds);
    if (!claim.verb) return claim.subject;
    return format_string(speaker->arena, "%s %s %s%s", claim.subject, claim.verb, claim.holds ? "" : "not ",
                         claim.predicate);
}

const char *english_condition_question(const Speaker *speaker, const Expr *condition) {
    Claim claim = claim_of(speaker, condition, true);
    /* "Is it not odd?" would leave a yes in doubt. */
    if (!claim.verb || !claim.holds)
        return format_string(speaker->arena, "Is it true that %s?", english_clause(speaker, condition, true));
    return english_sentence(
        speaker->arena, format_string(speaker->arena, "%s %s %s", claim.verb, claim.subject, claim.predicate),
        "?");
}

const char *english_question(const Speaker *speaker, const Expr *expr) {
    Shape shape = english_shape(speaker, expr);
    if (expr_is_name(expr, SLOT_IT) && shape != SHAPE_LIST) return "What number do you have now?";
    if (shape == SHAPE_TRUTH) return english_condition_question(speaker, expr);
    if (expr_is_operator(expr, OPERATOR_DIV))
        return noun_fill(speaker, "How many whole times does $2 go into @1?", &expr->parts, LOOSE_AS_PHRASE);
    if (expr_is_operator(expr, OPERATOR_MOD) && !expr_is_small(expr->parts.items[1], 10))
        return noun_fill(speaker, "What is the remainder when you divide @1 by $2?", &expr->parts,
                         LOOSE_AS_PHRASE);
    if (expr_is_function(expr, "pile_of") && expr->parts.count == 2)
        return noun_fill(speaker, "Which pile holds $1?", &expr->parts, LOOSE_AS_PHRASE);
    bool plural = is_plural(speaker, expr);
    return format_string(speaker->arena, "What %s %s?", plural ? "are" : "is", english_noun(speaker, expr));
}

const char *english_target(const Speaker *speaker, const Expr *target) {
    const Routine *routine = speaker->knowledge->routine;
    if (expr_is_name(target, SLOT_IT) && speaker->it_shape != SHAPE_LIST) return "the number you ended on";
    if (target->kind == EXPR_NAME && target->variable.slot != SLOT_IT) {
        const Role *role = &routine->roles[target->variable.slot];
        return role->is_labelled ? format_string(speaker->arena, "your %s", role->noun) : role->noun;
    }
    Knowledge nothing = knowledge_start(speaker->arena, routine, NULL, speaker->knowledge->fuel);
    Speaker unknowing = *speaker;
    unknowing.last_bound = SLOT_IT;
    if (!value_is_none(english_known(speaker, target))) unknowing.knowledge = &nothing;
    const char *noun =
        english_shape(speaker, target) == SHAPE_TRUTH
            ? format_string(speaker->arena, "whether %s", english_clause(&unknowing, target, true))
            : english_noun(&unknowing, target);
    return strlen(noun) <= LONGEST_TARGET_NOUN ? noun : "the answer";
}
