#include "rules/data/formula.h"

#include "grammar/parse.h"

/* Each text is parsed once in a search. */
static Exprs parsed(RuleSearch *search, const char *text) {
    Arena *arena = search->arena;
    for (size_t i = 0; i < search->formulas.count; i++)
        if (search->formulas.items[i].text == text) return search->formulas.items[i].trees;
    const Source *source = source_of_text(arena, "formula", format_string(arena, "[%s]", text));
    const Exprs trees = parse_expression(arena, source, &(Diagnostics){.arena = arena})->parts;
    ARRAY_PUSH(arena, &search->formulas, (ParsedFormulas){text, trees});
    return trees;
}

static Expr *filled_name(const Dataset *data, char letter, const Blanks *blanks, bool in_loop) {
    Expr *blank = letter == 'x' ? blanks->x : letter == 'y' ? blanks->y : blanks->z;
    switch (letter) {
    case 'a': return expr_small(data->arena, blanks->a);
    case 'b': return expr_small(data->arena, blanks->b);
    case 'm': return expr_small(data->arena, blanks->m);
    case 'x':
    case 'y':
    case 'z': return blank && in_loop ? rule_moved_inwards(data->arena, blank) : blank;
    default: return dataset_loop_name(data, letter);
    }
}

static Expr *filled(const Dataset *data, const Expr *tree, const Blanks *blanks, bool in_loop) {
    Arena *arena = data->arena;
    if (tree->kind == EXPR_NAME) return filled_name(data, tree->variable.name[0], blanks, in_loop);
    if (tree->kind == EXPR_EACH && data->in_loop) return NULL;
    Expr *expr = expr_compound(arena, tree->kind, tree->parts.items, tree->parts.count);
    Expr **parts = expr->parts.items;
    for (size_t i = 0; i < tree->parts.count; i++) {
        const bool is_source = tree->kind == EXPR_CLAUSE && i == 0;
        parts[i] = filled(data, parts[i], blanks, tree->kind == EXPR_EACH || (in_loop && !is_source));
        if (!parts[i]) return NULL;
    }
    expr->value = tree->value;
    expr->operation = tree->operation;
    if (tree->kind == EXPR_CLAUSE) expr->variable = dataset_loop_name(data, tree->variable.name[0])->variable;
    if (expr_is_operator(expr, OPERATOR_ADD) && parts[1]->kind == EXPR_NEGATE)
        return expr_operator(arena, OPERATOR_SUBTRACT, parts[0], parts[1]->parts.items[0]);
    if (expr_is_operator(expr, OPERATOR_ADD) && expr_is_small(parts[1], 0)) return parts[0];
    if (tree->kind != EXPR_CALL) return expr;
    const BuiltinId id = builtin_named(tree->variable.name)->id;
    const bool has_base = (id == BUILTIN_NUMBER || id == BUILTIN_DIGITS) && tree->parts.count == 2;
    return expr_call(arena, id, parts, has_base && expr_is_small(parts[1], 10) ? 1 : tree->parts.count);
}

Expr *formula(const Dataset *data, const char *text, Blanks blanks) {
    return filled(data, parsed(data->search, text).items[0], &blanks, false);
}

Exprs formulas(const Dataset *data, const char *text, Blanks blanks) {
    const Exprs trees = parsed(data->search, text);
    Exprs exprs = {0};
    for (size_t i = 0; i < trees.count; i++) {
        Expr *expr = filled(data, trees.items[i], &blanks, false);
        if (expr) ARRAY_PUSH(data->arena, &exprs, expr);
    }
    return exprs;
}
