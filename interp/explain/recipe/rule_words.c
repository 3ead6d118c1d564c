#include "explain/recipe/rule_words.h"

#include "explain/english/english.h"
#include "explain/prose.h"
#include "explain/recipe/rule_bounds.h"
#include "explain/recipe/rule_shape.h"
#include "explain/recipe/weighted_sum.h"
#include "syntax/linear.h"
#include "value/number.h"

#include <string.h>

enum { MOST_OPERAND_SIZE = 5, MOST_RULE_SIZE = 60, MOST_STEPS = 8 };

typedef struct Recipe {
    Arena *arena;
    const Subject *subject;
    bool names_start;  /* the performer knows more than one thing, so the words say which comes first */
    bool is_top_level; /* the expression reads no name of a `for` clause */
    const char *start; /* what the first step works on, unless it says so itself */
    Strings steps;
    bool *unspeakable;
} Recipe;

static void describe(Recipe *recipe, const Expr *expr);

static void add_step(Recipe *recipe, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_step(Recipe *recipe, const char *format, ...) {
    Buffer out = {.arena = recipe->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&out, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(recipe->arena, &recipe->steps, buffer_string(&out));
}

static bool is_yes_or_no(const Recipe *recipe, const Expr *expr) {
    return rule_is_answer(expr) && program_type_of(recipe->subject->program, expr).kind == TYPE_TRUTH;
}

static const char *operand(const Recipe *recipe, const Expr *expr) {
    *recipe->unspeakable |= expr_size(expr) > MOST_OPERAND_SIZE;
    const char *text = expr_string(recipe->arena, expr);
    const bool is_loose = expr->kind == EXPR_OPERATOR
                              ? expr->operation < OPERATOR_MULTIPLY || expr->operation == OPERATOR_DIV ||
                                    expr->operation == OPERATOR_MOD
                              : expr->kind > EXPR_NEGATE;
    return is_loose || (expr->kind == EXPR_OPERATOR && strstr(text, " * "))
               ? format_string(recipe->arena, "(%s)", text)
               : text;
}

/* The performer reads the rule beside its words, so a short part of it stays a formula. */
static Noun formula_noun(const Speaker *speaker, const Expr *expr) {
    return (Noun){operand(speaker->context, expr), LOOSE_AS_FIGURE};
}

/* What is added: "twice a", "4 if a is yes". */
static Noun amount_noun(const Speaker *speaker, const Expr *expr) {
    Value times;
    const Expr *answer = rule_multiple_of(expr, &times);
    if (answer && is_yes_or_no(speaker->context, answer))
        return (Noun){format_string(speaker->arena, "%s if %s is yes", value_string(speaker->arena, times),
                                    expr_string(speaker->arena, answer)),
                      LOOSE_AS_FIGURE};
    if (!answer || value_is(times, 1)) return formula_noun(speaker, answer ? answer : expr);
    return (Noun){english_operation(speaker, expr).text, LOOSE_AS_FIGURE};
}

static Value nothing_known(const Speaker *speaker, const Expr *expr) {
    (void)speaker;
    (void)expr;
    return value_none();
}

static bool is_whole_from(const Speaker *speaker, const Expr *expr, int64_t least) {
    const Recipe *recipe = speaker->context;
    return recipe->is_top_level && rule_is_whole_from(recipe->subject, expr, least);
}

static const Voice FORMULAS = {nothing_known, formula_noun, is_whole_from};
static const Voice AMOUNTS = {nothing_known, amount_noun, is_whole_from};

static Speaker speaker_of(const Recipe *recipe, const Voice *voice) {
    return (Speaker){
        .arena = recipe->arena, .program = recipe->subject->program, .voice = voice, .context = recipe};
}

/* What is done to the first operand of a sum or difference, or else to the second. */
static void add_term(Recipe *recipe, const Voice *voice, Expr *sum, size_t running) {
    const Speaker speaker = speaker_of(recipe, voice);
    add_step(recipe, "%s", english_working(&speaker, sum, &(const Expr *){sum->parts.items[running]}));
}

/* 70a + 21b + 15c */
static bool describe_products(Recipe *recipe, const Addends *summands) {
    Arena *arena = recipe->arena;
    Strings products = {0};
    for (size_t i = 0; i < summands->count; i++) {
        Value times;
        const Expr *answer = rule_multiple_of(summands->items[i].expr, &times);
        if (!answer || !value_is(summands->items[i].weight, 1) || value_is(times, 1) ||
            is_yes_or_no(recipe, answer))
            return false;
        ARRAY_PUSH(arena, &products,
                   format_string(arena, "%s by %s", expr_string(arena, answer), value_string(arena, times)));
    }
    add_step(recipe, "multiply %s", prose_list(arena, &products, " and "));
    add_step(recipe, "add them up");
    return true;
}

/* A long term must come first, since only a short one can be added in a breath; yes and no come last. */
static size_t fitness_to_start(const Recipe *recipe, Addend summand) {
    Value times;
    const Expr *answer = rule_multiple_of(summand.expr, &times);
    if (expr_size(summand.expr) > MOST_OPERAND_SIZE) return 6;
    if (answer && is_yes_or_no(recipe, answer)) return 0;
    if (rule_names_in(summand.expr) == 0) return value_is(summand.weight, 1) ? 2 : 0;
    if (value_is(summand.weight, 1)) return answer ? 4 : 5;
    return answer && recipe->names_start ? 1 : 3;
}

static void describe_sum(Recipe *recipe, const Expr *expr) {
    const Addends summands = linear_terms(recipe->arena, expr);
    if (describe_products(recipe, &summands)) return;
    *recipe->unspeakable |=
        !type_is(program_type_of(recipe->subject->program, expr), TYPE_NUMBER); /* it may join lists */
    size_t start = 0;
    for (size_t i = 0; i < summands.count; i++) {
        if (fitness_to_start(recipe, summands.items[i]) > fitness_to_start(recipe, summands.items[start]))
            start = i;
    }
    Expr *running = summands.items[start].expr;
    describe(recipe, running);
    for (size_t i = 0; i < summands.count; i++) {
        const Addend summand = summands.items[i];
        const Operator sign = value_is(summand.weight, 1) ? OPERATOR_ADD : OPERATOR_SUBTRACT;
        if (i == 0 && !value_is(summands.items[start].weight, 1))
            add_term(recipe, &FORMULAS,
                     expr_operator(recipe->arena, OPERATOR_SUBTRACT, summand.expr, running), 1);
        else if (i != start)
            add_term(recipe, &AMOUNTS, expr_operator(recipe->arena, sign, running, summand.expr), 0);
    }
}

/* A product is worked from the side with more names in it. */
static void describe_operation(Recipe *recipe, const Expr *expr) {
    Expr *const *parts = expr->parts.items;
    const bool is_turned =
        expr_is_operator(expr, OPERATOR_MULTIPLY) && rule_names_in(parts[0]) < rule_names_in(parts[1]);
    const Expr *running = is_turned ? parts[1] : NULL;
    const Speaker speaker = speaker_of(recipe, &FORMULAS);
    const char *words = english_working(&speaker, expr, &running);
    *recipe->unspeakable |= !words;
    if (!words) return;
    describe(recipe, running);
    add_step(recipe, "%s", words);
}

static const char *joined_steps(const Recipe *recipe) {
    bool has_commas = false;
    for (size_t i = 0; i < recipe->steps.count; i++)
        has_commas = has_commas || strchr(recipe->steps.items[i], ',');
    Buffer out = {.arena = recipe->arena};
    const char *joint = has_commas ? "; " : ", ";
    const bool names_start = recipe->start && recipe->names_start;
    if (names_start) buffer_format(&out, "start with %s%s", recipe->start, joint);
    for (size_t i = 0; i < recipe->steps.count; i++)
        buffer_format(&out, "%s%s%s", i > 0 ? joint : "",
                      (i > 0 || names_start) && i + 1 == recipe->steps.count ? "then " : "",
                      recipe->steps.items[i]);
    return buffer_string(&out);
}

static void describe_each(Recipe *recipe, const Expr *each) {
    const Expr *clause = each->parts.items[1];
    Recipe item = {.arena = recipe->arena, .subject = recipe->subject, .unspeakable = recipe->unspeakable};
    describe(&item, each->parts.items[0]);
    if (each->parts.count > 2 || clause->parts.count > 1 || clause->parts.items[0]->kind != EXPR_NAME ||
        item.steps.count == 0 || !item.start || strcmp(item.start, clause->variable.name) != 0 ||
        rule_names_in(each->parts.items[0]) > 1)
        *recipe->unspeakable = true;
    else
        add_step(recipe, "for each number in %s, %s", clause->parts.items[0]->variable.name,
                 joined_steps(&item));
}

/* Whether "it" can only mean this: a number that the spectator has told, or the item of a `for` clause. */
static bool is_just_heard(const Recipe *recipe, const Expr *expr) {
    if (expr->kind != EXPR_NAME || is_yes_or_no(recipe, expr)) return false;
    return expr->variable.scope == SCOPE_LOCAL ||
           recipe->subject->program->names.items[expr->variable.slot].is_answer;
}

static void describe(Recipe *recipe, const Expr *expr) {
    const Strings weighing = weighted_sum_steps(recipe->arena, recipe->subject->program, expr);
    if (weighing.count > 0) {
        for (size_t i = 0; i < weighing.count; i++) add_step(recipe, "%s", weighing.items[i]);
    } else if (rule_is_answer(expr) || rule_names_in(expr) == 0) {
        recipe->names_start = recipe->names_start || !is_just_heard(recipe, expr);
        recipe->start = is_yes_or_no(recipe, expr)
                            ? format_string(recipe->arena, "%s (yes is 1, no is 0)", operand(recipe, expr))
                            : operand(recipe, expr);
    } else if (expr_is_builtin(expr, BUILTIN_FIRST) || expr_is_builtin(expr, BUILTIN_LAST) ||
               (expr_is_builtin(expr, BUILTIN_SUM) && recipe->names_start)) {
        recipe->names_start = true;
        const Speaker speaker = speaker_of(recipe, &FORMULAS);
        recipe->start = english_operation(&speaker, expr).text;
    } else if (expr_is_operator(expr, OPERATOR_ADD) || expr_is_operator(expr, OPERATOR_SUBTRACT)) {
        describe_sum(recipe, expr);
    } else if (expr->kind == EXPR_EACH) {
        describe_each(recipe, expr);
    } else {
        describe_operation(recipe, expr);
    }
}

const char *rule_words(Arena *arena, const Subject *subject, const Expr *rule) {
    if (expr_size(rule) > MOST_RULE_SIZE) return NULL;
    Recipe recipe = {.arena = arena,
                     .subject = subject,
                     .names_start = subject->program->known.count > 1 || rule_names_in(rule) > 1,
                     .is_top_level = true,
                     .unspeakable = &(bool){false}};
    describe(&recipe, rule);
    return *recipe.unspeakable || recipe.steps.count == 0 || recipe.steps.count > MOST_STEPS
               ? NULL
               : joined_steps(&recipe);
}
