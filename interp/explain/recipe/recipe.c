/* The recipe: the targets read off the digits of the answer, or else the easier of two rules in words. */
#include "explain/recipe/recipe.h"

#include "explain/recipe/wordings.h"
#include "rules/shape.h"
#include "run/draw.h"
#include "syntax/cost.h"
#include "syntax/expr.h"
#include "value/number.h"

enum { MOST_CLAUSES = 4, DRAWS = 16 };
static const Cost COST_OF_NEGATIVE = 3 * COST_OF_NODE;

/* How many parts of the rule are below zero for this spectator. */
static size_t negative_parts(Arena *arena, const Subject *subject, const Expr *part,
                             const Spectator *spectator) {
    if (part->kind != EXPR_OPERATOR && part->kind != EXPR_CALL) return 0;
    const Value value = evaluate(arena, subject->program, part, spectator->names, subject->fuel);
    size_t count = value_is_number(value) && number_sign(value) < 0;
    for (size_t i = 0; i < part->parts.count; i++)
        count += negative_parts(arena, subject, part->parts.items[i], spectator);
    return count;
}

/* The same spectators are drawn for every rule. They only choose between rules that are both proved. */
static Cost effort_of(const Subject *subject, const Expr *rule) {
    Arena scratch = {0};
    Random random = {0};
    size_t most = 0;
    for (size_t i = 0; i < DRAWS && !fuel_is_out(subject->fuel); i++) {
        const Spectator drawn =
            spectator_draw(&scratch, subject->program, NULL, SPREAD_HUMAN, &random, subject->fuel);
        const size_t count =
            drawn.outcome == OUTCOME_FINISHED ? negative_parts(&scratch, subject, rule, &drawn) : 0;
        if (count > most) most = count;
        arena_release(&scratch, (ArenaMark){0});
    }
    arena_free(&scratch);
    return expr_cost(rule) + most * COST_OF_NEGATIVE;
}

/* NULL if neither rule has words. */
static const char *easier_words(Arena *arena, const Subject *subject, size_t target) {
    const Expr *rule = subject->rules[target];
    const char *words = rule_words(arena, subject, rule);
    const Expr *written = subject->rules_as_written_hold ? subject->program->rules.items[target] : NULL;
    if (!written || expr_equal(written, rule) || !rule_stands_alone(subject->program, written)) return words;
    const char *written_words = rule_words(arena, subject, written);
    if (!written_words || (words && effort_of(subject, rule) <= effort_of(subject, written))) return words;
    return format_string(arena, "%s (the script's rule)", written_words);
}

static Strings clauses_by_target(Arena *arena, const Subject *subject) {
    const Exprs *targets = &subject->program->targets;
    Strings clauses = {0};
    bool is_any_spoken = false;
    for (size_t i = 0; i < targets->count && clauses.count <= MOST_CLAUSES; i++) {
        if (!subject->rules[i] || expr_size(subject->rules[i]) == 1) continue;
        const char *words = easier_words(arena, subject, i);
        is_any_spoken = is_any_spoken || words;
        if (!words) words = "use the rule as it stands";
        if (targets->count > 1)
            words = format_string(arena, "for %s, %s", expr_string(arena, targets->items[i]), words);
        ARRAY_PUSH(arena, &clauses, words);
    }
    return is_any_spoken && clauses.count <= MOST_CLAUSES ? clauses : (Strings){0};
}

Strings recipe_words(Arena *arena, const Subject *subject) {
    const Program *program = subject->program;
    Strings clauses = {0};
    if (!subject->rules) return clauses;
    bool all_proved = true;
    for (size_t i = 0; i < program->targets.count; i++) all_proved = all_proved && subject->rules[i];
    const char *by_digits = all_proved && program->known.count == 1
                                ? place_value_recipe(arena, subject, program->known.items[0])
                                : NULL;
    if (!by_digits) return clauses_by_target(arena, subject);
    ARRAY_PUSH(arena, &clauses, by_digits);
    return clauses;
}

/* As expr_value builds it: 5, -1/4, [1, 2]. */
static bool is_written_value(const Expr *expr) {
    for (size_t i = 0; i < expr->parts.count; i++)
        if (!is_written_value(expr->parts.items[i])) return false;
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_LIST || expr->kind == EXPR_NEGATE ||
           expr_is_operator(expr, OPERATOR_DIVIDE);
}

const char *recipe_formula(Arena *arena, const Program *program, size_t target, const Expr *rule) {
    const Type type = program_target_type(program, target);
    if (!(type.is_decimal || type.kind == TYPE_TRUTH) || !is_written_value(rule))
        return expr_string(arena, rule);
    const Value value = evaluate(arena, program, rule, NULL, UNLIMITED_FUEL);
    return value_is_fault(value) ? expr_string(arena, rule) : value_string_as(arena, value, type);
}
