/* The goal is found by way of something else that has a rule: another secret, or a number on the way. That
 * becomes one more known, as `r div (a - 1)` does in `a - r div (a - 1) - r mod (a - 1)`. */
#include "rules/data/encodings.h"
#include "rules/finders/finders.h"

enum { MOST_INTERMEDIATES = 8, LARGEST_INTERMEDIATE = 40 };

static bool is_the_goal(const Problem *problem, const Column *column) {
    for (size_t i = 0; i < problem->data->count; i++)
        if (!value_equal(column->values[i], problem->goal->values[i])) return false;
    return true;
}

static Expr *solve_intermediate(const Problem *problem, Dataset *wider, const Column *intermediate) {
    if (!intermediate || is_the_goal(problem, intermediate)) return NULL;
    const Cost largest = cost_of_size(LARGEST_INTERMEDIATE);
    return solve_goal(wider, intermediate, TIER_ARITHMETIC,
                      problem->limit < largest ? problem->limit : largest);
}

/* The target as the script writes it, with a rule for each name that the performer does not know. */
static void try_target_as_written(Problem *problem) {
    Dataset *data = problem->data;
    const Program *program = data->search->program;
    Expr *target = program->targets.items[data->search->hints.target];
    if (target->kind == EXPR_NAME) return;
    for (size_t slot = 0; slot < program->names.count && problem_wants(problem, 1); slot++) {
        Expr *name = expr_reads(target, slot) ? program_name_expr(data->arena, program, slot) : NULL;
        if (!name || rule_stands_alone(program, name)) continue;
        const Expr *rule = solve_goal(data, column_of_expr(data, name), TIER_SEARCH, problem->limit);
        if (!rule) return;
        target = expr_replace_name(data->arena, target, slot, rule);
    }
    if (rule_stands_alone(program, target)) problem_offer(problem, target);
}

static void add_intermediate(Dataset *wider, Expr *rule) {
    if (!rule) return;
    for (size_t i = 0; i < wider->knowns.count; i++)
        if (expr_equal(wider->knowns.items[i]->expr, rule)) return;
    dataset_add_known(wider, rule);
    wider->encodings = NULL;
}

/* The parts of a sum, or of a sum under a last remainder, that are not linear themselves. */
static void add_parts(const Problem *problem, Dataset *wider, Expr *expr, bool is_last) {
    const Operator operation = expr->kind == EXPR_OPERATOR ? expr->operation : OPERATOR_EQUAL;
    const bool by_constant = expr->parts.count == 2 && (expr->parts.items[0]->kind == EXPR_CONSTANT ||
                                                        expr->parts.items[1]->kind == EXPR_CONSTANT);
    const bool is_sum = operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT ||
                        (operation == OPERATOR_MULTIPLY && by_constant);
    if (is_sum || (is_last && operation == OPERATOR_MOD && by_constant))
        for (size_t i = 0; i < 2; i++) add_parts(problem, wider, expr->parts.items[i], is_last && is_sum);
    if (!is_sum && expr->parts.count > 0 && expr_cost(expr) < problem->limit &&
        wider->knowns.count < problem->data->knowns.count + MOST_INTERMEDIATES && expr != problem->best)
        add_intermediate(wider, expr);
}

static void solve_wider(Problem *problem, Dataset *wider) {
    if (wider->knowns.count > problem->data->knowns.count)
        problem_offer(problem,
                      solve_goal(wider, problem->goal,
                                 problem_wants(problem, 20) ? TIER_SEARCH : TIER_ARITHMETIC, problem->limit));
}

static void try_secrets(Problem *problem) {
    Dataset *data = problem->data;
    const Indices workings = data->search->hints.workings;
    Columns intermediates = columns_copy(data->arena, dataset_encodings(data)->secrets);
    for (size_t i = 0; i < workings.count && intermediates.count < MOST_INTERMEDIATES; i++) {
        const Column *column = column_of_name(data, workings.items[i]);
        if (column && column->residues && column->distinct > 1)
            ARRAY_PUSH(data->arena, &intermediates, column);
    }
    Dataset *wider = dataset_copy(data);
    for (size_t i = 0; i < intermediates.count && i < MOST_INTERMEDIATES && problem_wants(problem, 5); i++) {
        Expr *rule = solve_intermediate(problem, wider, intermediates.items[i]);
        if (rule && (rule_operations(rule) & ~(uses_operator(OPERATOR_DIVIDE) | USES_NEGATION)) != 0)
            add_intermediate(wider, rule);
    }
    solve_wider(problem, wider);
}

void find_by_intermediates(Problem *problem) {
    Dataset *data = problem->data;
    if (data->depth > 0 || data->in_loop) return;
    if (problem->is_target) try_target_as_written(problem);
    const Exprs undone = hints_undo_steps(data->arena, &data->search->hints, &data->search->fuel);
    Dataset *wider = dataset_copy(data);
    for (size_t i = 0; i < undone.count; i++) {
        problem_offer(problem, undone.items[i]);
        add_parts(problem, wider, undone.items[i], true);
    }
    solve_wider(problem, wider);
    try_secrets(problem);
}
