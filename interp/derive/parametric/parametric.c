/* Each case gives `if the answers can come from this case then ...`. */
#include "derive/parametric/parametric.h"

#include "derive/parametric/inverse.h"
#include "solver/relaxation/integer_sets.h"
#include "syntax/expr.h"

enum { MOST_CASES = 64, WORK_PER_OPERATION = 400 };

typedef struct Suggester {
    Arena *arena;
    Arena scratch;
    isl_ctx *context;
    Model *model;
    size_t target;
    const Fuel *fuel;
    Expr *rule;

    /* Of one case: */
    IntegerRelation relation;
    Exprs inputs;
    Expr *shape; /* that the answers have the case's lengths; NULL if there is no list among them */
} Suggester;

static Expr *both(Arena *arena, Expr *a, Expr *b) {
    return a ? expr_compound(arena, EXPR_AND, (Expr *[]){a, b}, 2) : b;
}

static Expr *scaled(Arena *arena, Operator operation, Expr *expr, Value factor) {
    if (value_is(factor, 1)) return expr;
    if (operation == OPERATOR_MULTIPLY)
        return expr_operator(arena, operation, expr_value(arena, factor), expr);
    return expr_operator(arena, operation, expr, expr_value(arena, factor));
}

/* The relation's condition, and that its next variable is the term, made whole. */
static const Term *linked(const Suggester *suggester, const Term *term) {
    TermGraph *graph = suggester->model->graph;
    const IntegerRelation relation = suggester->relation;
    const Term *variable = term_variable(graph, relation.first + relation.inputs, (Interval){0}, true);
    const Term *whole = term_binary(graph, TERM_MULTIPLY, term, term_constant(graph, term->denominator));
    return term_and(graph, relation.condition, term_equal(graph, variable, whole));
}

/* A text is told by its place among the model's. */
static Expr *text_list(const Suggester *suggester) {
    const Strings *texts = &suggester->model->texts;
    Value *items = ARENA_ARRAY(suggester->arena, Value, texts->count);
    for (size_t i = 0; i < texts->count; i++) items[i] = value_text(texts->items[i]);
    return expr_value(suggester->arena, value_list(suggester->arena, items, texts->count));
}

static void add_inputs(Suggester *suggester, Form form, Expr *expr) {
    Arena *arena = suggester->arena;
    if (form.kind == FORM_LIST) {
        Expr *length = expr_call(arena, BUILTIN_LENGTH, &expr, 1);
        suggester->shape =
            both(arena, suggester->shape,
                 expr_operator(arena, OPERATOR_EQUAL, length, expr_small(arena, (int64_t)form.count)));
        for (size_t i = 0; i < form.count; i++)
            add_inputs(suggester, form.items[i],
                       expr_operator(arena, OPERATOR_INDEX, expr, expr_small(arena, (int64_t)i + 1)));
        return;
    }
    if (form_is_none(form) || form.kind == FORM_DIGITS || value_is_none(form.term->denominator)) return;
    if (form.kind == FORM_TEXT)
        expr = expr_operator(arena, OPERATOR_SUBTRACT,
                             expr_call(arena, BUILTIN_POSITION, (Expr *[]){expr, text_list(suggester)}, 2),
                             expr_small(arena, 1));
    suggester->relation.condition = linked(suggester, form.term);
    suggester->relation.inputs++;
    ARRAY_PUSH(arena, &suggester->inputs, scaled(arena, OPERATOR_MULTIPLY, expr, form.term->denominator));
}

static isl_set *set_for(Suggester *suggester, const Term *output) {
    IntegerRelation relation = suggester->relation;
    relation.condition = linked(suggester, output);
    return relation_set(suggester->context, &suggester->scratch, relation, suggester->fuel);
}

static Expr *rule_for(Suggester *suggester, Form target) {
    Arena *arena = suggester->arena;
    if (target.kind == FORM_LIST) {
        Expr **items = ARENA_ARRAY(arena, Expr *, target.count);
        for (size_t i = 0; i < target.count; i++) {
            items[i] = rule_for(suggester, target.items[i]);
            if (!items[i]) return NULL;
        }
        return expr_compound(arena, EXPR_LIST, items, target.count);
    }
    if (value_is_none(target.term->denominator)) return NULL;
    Expr *whole = set_least_output(arena, set_for(suggester, target.term), suggester->inputs.items);
    if (!whole) return NULL;
    if (target.kind != FORM_TEXT) return scaled(arena, OPERATOR_DIVIDE, whole, target.term->denominator);
    return expr_operator(arena, OPERATOR_INDEX, text_list(suggester),
                         expr_operator(arena, OPERATOR_ADD, whole, expr_small(arena, 1)));
}

/* The rule for this case and, if there is one, `otherwise`. Sets `failed` if there is none. */
static Expr *with_case(Suggester *suggester, const Case *in, Expr *otherwise, bool *failed) {
    Arena *arena = suggester->arena;
    const Program *program = suggester->model->program;
    suggester->relation = (IntegerRelation){in->finishes, in->choices.count, 0};
    suggester->inputs = (Exprs){0};
    suggester->shape = NULL;
    for (size_t i = 0; i < program->known.count; i++) {
        const size_t slot = program->known.items[i];
        add_inputs(suggester, in->names[slot], program_name_expr(arena, program, slot));
    }
    isl_set *told = set_for(suggester, term_small(suggester->model->graph, 0));
    const isl_bool empty = isl_set_is_empty(told);
    Expr *rule = empty == isl_bool_false ? rule_for(suggester, in->targets[suggester->target]) : NULL;
    *failed = empty != isl_bool_true && !rule;
    if (!rule || !otherwise) {
        isl_set_free(told);
        return rule ? rule : otherwise;
    }
    Expr *fits = set_has_output(arena, told, suggester->inputs.items);
    *failed = !fits;
    return fits ? expr_compound(arena, EXPR_IF,
                                (Expr *[]){both(arena, suggester->shape, fits), rule, otherwise}, 3)
                : NULL;
}

static void suggest(isl_ctx *context, void *argument) {
    Suggester *suggester = argument;
    const Model *model = suggester->model;
    suggester->context = context;
    Expr *rule = NULL;
    bool failed = false;
    for (size_t i = model->cases.count; i-- > 0 && !failed;)
        if (model->cases.items[i].targets) rule = with_case(suggester, &model->cases.items[i], rule, &failed);
    suggester->rule = failed ? NULL : rule;
}

Expr *parametric_rule(Arena *arena, Model *model, size_t target, const Fuel *fuel) {
    if (model->cases.count > MOST_CASES) return NULL;
    Suggester suggester = {.arena = arena, .model = model, .target = target, .fuel = fuel};
    const bool is_sound = integer_sets_run(suggest, &suggester, WORK_PER_OPERATION, fuel);
    arena_free(&suggester.scratch);
    return is_sound ? suggester.rule : NULL;
}
