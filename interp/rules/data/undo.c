/* Undoing the steps. In the model's terms, a term is known once its parts are, and a part is known once the
 * term and its other part are. Both are applied until nothing more is learnt. */
#include "rules/data/hints.h"

#include "symbolic/term_expr.h"
#include "symbolic/traverse.h"
#include "syntax/linear.h"

enum { LARGEST_SIZE = 120, MOST_TERMS = 5000, MOST_PASSES = 4, MOST_RESULTS = 8, WORK_FOR_A_TERM = 2000 };

typedef struct Undoing {
    Arena *arena;
    Terms terms;
    Expr **exprs; /* by place in `terms`; NULL while unknown */
    size_t *sizes;
    bool learnt;
} Undoing;

static Expr *known(const Undoing *undoing, const Term *term) {
    return undoing->exprs[terms_place(&undoing->terms, term)];
}

static void learn(Undoing *undoing, const Term *term, Expr *expr) {
    const size_t place = terms_place(&undoing->terms, term);
    if (!expr) return;
    const size_t size = expr_size(expr);
    if (size > LARGEST_SIZE || (undoing->exprs[place] && undoing->sizes[place] <= size)) return;
    undoing->exprs[place] = expr;
    undoing->sizes[place] = size;
    undoing->learnt = true;
}

static void learn_form(Undoing *undoing, Form form, Expr *expr) {
    if (form.kind == FORM_NUMBER) learn(undoing, form.term, expr);
    for (size_t i = 0; form.kind == FORM_LIST && i < form.count; i++)
        learn_form(undoing, form.items[i], expr_with(undoing->arena, expr, OPERATOR_INDEX, (int64_t)i + 1));
}

/* The part on this side, from the whole and the other part. */
static Expr *undone(Arena *arena, const Term *term, size_t side, Expr *whole, Expr *other) {
    switch (term->kind) {
    case TERM_ADD: return expr_operator(arena, OPERATOR_SUBTRACT, whole, other);
    case TERM_SUBTRACT:
        return side ? expr_operator(arena, OPERATOR_SUBTRACT, other, whole)
                    : expr_operator(arena, OPERATOR_ADD, whole, other);
    case TERM_MULTIPLY: return expr_operator(arena, OPERATOR_DIVIDE, whole, other);
    case TERM_DIVIDE: return expr_operator(arena, side ? OPERATOR_DIVIDE : OPERATOR_MULTIPLY, other, whole);
    case TERM_POWER:
        return side == 0 && term_is_constant(term->parts[1]) ? expr_root(arena, whole, term->parts[1]->value)
                                                             : NULL;
    case TERM_ROOT: return expr_operator(arena, OPERATOR_POWER, whole, other);
    default: return NULL;
    }
}

static void undo(Undoing *undoing, const Term *term, Expr *whole) {
    Arena *arena = undoing->arena;
    if (term->kind == TERM_CALL && term->builtin == BUILTIN_REVERSE && term->count == 1)
        learn(undoing, term->parts[0], expr_call_on(arena, BUILTIN_REVERSE, whole));
    if (term->kind == TERM_MULTIPLY && term->parts[0] == term->parts[1])
        learn(undoing, term->parts[0], expr_call_on(arena, BUILTIN_SQRT, whole));
    for (size_t side = 0; side < 2 && term->count == 2; side++) {
        Expr *other = known(undoing, term->parts[!side]);
        if (other && !known(undoing, term->parts[side]))
            learn(undoing, term->parts[side], undone(arena, term, side, whole, other));
    }
}

static void propagate(Undoing *undoing) {
    for (size_t i = 0; i < undoing->terms.count; i++) {
        const Term *term = undoing->terms.items[i];
        Expr *parts[3] = {NULL};
        size_t found = 0;
        while (found < term->count && (parts[found] = known(undoing, term->parts[found]))) found++;
        const bool is_long_table = term->kind == TERM_TABLE && term->value.list->count > LARGEST_SIZE;
        if (found == term->count && !undoing->exprs[i] && !is_long_table)
            learn(undoing, term, term_expr(undoing->arena, term, parts));
    }
    for (size_t i = undoing->terms.count; i-- > 0;)
        if (undoing->exprs[i]) undo(undoing, undoing->terms.items[i], undoing->exprs[i]);
}

static void add_result(Arena *arena, Exprs *results, Expr *expr) {
    if (!expr || expr->parts.count == 0 || results->count == MOST_RESULTS) return;
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i] == expr) return;
    ARRAY_PUSH(arena, results, expr);
}

/* Where the known meets the unknown, on the way up or on the way down. */
static void add_frontier(const Undoing *undoing, Exprs *results) {
    for (size_t i = undoing->terms.count; i-- > 0;) {
        const Term *term = undoing->terms.items[i];
        size_t unknown = 0;
        for (size_t k = 0; k < term->count; k++) unknown += !known(undoing, term->parts[k]);
        if (unknown > 0 || term->kind == TERM_VARIABLE)
            add_result(undoing->arena, results, undoing->exprs[i]);
        for (size_t k = 0; k < term->count && unknown > 0; k++)
            if (!term_is_constant(term->parts[k]))
                add_result(undoing->arena, results, known(undoing, term->parts[k]));
    }
}

Exprs hints_undo_steps(Arena *arena, const Hints *hints, const Fuel *fuel) {
    const Program *program = hints->steps->program;
    const Model *model = hints->steps->model;
    /* A trick with few spectators is proved without a model, so there may be none yet. */
    if (!model && hints->steps->complete) model = model_build(arena, program, fuel, NULL);
    Exprs results = {0};
    if (!model || model->cases.count == 0 || !model->cases.items[0].targets) return results;
    const Case *first = &model->cases.items[0];
    const Form target = first->targets[hints->target];
    Terms roots = {0};
    form_collect(arena, target, &roots);
    for (size_t i = 0; i < program->known.count; i++)
        form_collect(arena, first->names[program->known.items[i]], &roots);
    Undoing undoing = {arena, terms_below(arena, roots.items, roots.count), .learnt = true};
    if (undoing.terms.count > MOST_TERMS) return results;
    fuel_burn(fuel, WORK_FOR_A_TERM * (Work)undoing.terms.count);
    undoing.exprs = ARENA_ARRAY(arena, Expr *, undoing.terms.count);
    undoing.sizes = ARENA_ARRAY(arena, size_t, undoing.terms.count);
    for (size_t i = 0; i < program->known.count; i++)
        learn_form(&undoing, first->names[program->known.items[i]],
                   program_name_expr(arena, program, program->known.items[i]));
    for (size_t i = 0; i < MOST_PASSES && undoing.learnt; i++) {
        undoing.learnt = false;
        propagate(&undoing);
    }
    if (target.kind == FORM_NUMBER) add_result(arena, &results, known(&undoing, target.term));
    add_frontier(&undoing, &results);
    for (size_t i = 0; i < results.count; i++) results.items[i] = linear_tidy(arena, results.items[i]);
    return results;
}
