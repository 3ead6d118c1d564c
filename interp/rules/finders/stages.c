/* The goal is found by way of something else that has a rule: another secret, or a number on the way, as in
 * `a - r div (a - 1) - r mod (a - 1)`. */
#include "rules/clues.h"
#include "rules/finder.h"
#include "rules/undo.h"

enum { MOST_STAGES = 8, LARGEST_STAGE = 40 };

/* Whether it reads only what the performer knows, and calls only functions that are always available. */
static bool is_open(const Program *program, const Expr *expr) {
    if (expr->function) return false;
    if (expr->kind == EXPR_NAME && expr->variable.scope == SCOPE_GLOBAL) {
        const Name *name = &program->names.items[expr->variable.slot];
        return name->is_given || name->is_answer;
    }
    for (size_t i = 0; i < expr->parts.count; i++)
        if (!is_open(program, expr->parts.items[i])) return false;
    return true;
}

static bool is_the_goal(const Task *task, const Column *column) {
    for (size_t i = 0; i < task->sample->count; i++)
        if (!value_equal(column->values[i], task->goal->values[i])) return false;
    return true;
}

static Expr *solve_stage(const Task *task, Sample *wider, const Column *stage) {
    if (!stage || is_the_goal(task, stage)) return NULL;
    const Cost largest = cost_of_size(LARGEST_STAGE);
    return solve_goal(wider, stage, LEVEL_ARITHMETIC, task->limit < largest ? task->limit : largest);
}

/* The target as the script writes it, with a rule for each name that the performer does not know. */
static void try_target_as_written(Task *task) {
    Sample *sample = task->sample;
    const Program *program = sample->search->evidence->program;
    Expr *target = program->targets.items[sample->search->target];
    if (target->kind == EXPR_NAME) return;
    for (size_t slot = 0; slot < program->names.count && task_wants(task, 1); slot++) {
        Expr *name = expr_reads(target, slot) ? program_name_expr(sample->arena, program, slot) : NULL;
        if (!name || is_open(program, name)) continue;
        const Expr *rule = solve_goal(sample, column_of_expr(sample, name), LEVEL_SEARCH, task->limit);
        if (!rule) return;
        target = expr_replace_name(sample->arena, target, slot, rule);
    }
    if (is_open(program, target)) task_offer(task, target);
}

static void add_stage(Sample *wider, Expr *rule) {
    if (!rule) return;
    for (size_t i = 0; i < wider->knowns.count; i++)
        if (expr_equal(wider->knowns.items[i]->expr, rule)) return;
    sample_add_known(wider, rule);
    wider->clues = NULL;
}

/* The parts of a sum, or of a sum under a last remainder, that are not linear themselves. */
static void add_parts(const Task *task, Sample *wider, Expr *expr, bool is_last) {
    const Operator operation = expr->kind == EXPR_OPERATOR ? expr->operation : OPERATOR_EQUAL;
    const bool by_constant = expr->parts.count == 2 && (expr->parts.items[0]->kind == EXPR_CONSTANT ||
                                                        expr->parts.items[1]->kind == EXPR_CONSTANT);
    const bool is_sum = operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT ||
                        (operation == OPERATOR_MULTIPLY && by_constant);
    if (is_sum || (is_last && operation == OPERATOR_MOD && by_constant))
        for (size_t i = 0; i < 2; i++) add_parts(task, wider, expr->parts.items[i], is_last && is_sum);
    if (!is_sum && expr->parts.count > 0 && expr_cost(expr) < task->limit &&
        wider->knowns.count < task->sample->knowns.count + MOST_STAGES && expr != task->best)
        add_stage(wider, expr);
}

static void solve_wider(Task *task, Sample *wider) {
    if (wider->knowns.count > task->sample->knowns.count)
        task_offer(task, solve_goal(wider, task->goal, task_wants(task, 20) ? LEVEL_SEARCH : LEVEL_ARITHMETIC,
                                    task->limit));
}

static void try_secrets(Task *task) {
    Sample *sample = task->sample;
    const Program *program = sample->search->evidence->program;
    Columns stages = columns_copy(sample->arena, sample_clues(sample)->secrets);
    /* The script's own working names, but not those in which the author works out a rule. */
    for (size_t slot = 0; slot < program->names.count && stages.count < MOST_STAGES; slot++) {
        const Name *name = &program->names.items[slot];
        if (name->is_public || name->is_secret || name->is_answer || name->is_given || name->in_module)
            continue;
        const Column *column = column_of_expr(sample, program_name_expr(sample->arena, program, slot));
        if (column && column->residues && column->variety > 1) ARRAY_PUSH(sample->arena, &stages, column);
    }
    Sample *wider = sample_copy(sample);
    for (size_t i = 0; i < stages.count && i < MOST_STAGES && task_wants(task, 5); i++) {
        Expr *rule = solve_stage(task, wider, stages.items[i]);
        if (rule && (rule_form(rule) & ~rule_form_of(OPERATOR_DIVIDE)) != 0) add_stage(wider, rule);
    }
    solve_wider(task, wider);
}

void find_by_stages(Task *task) {
    Sample *sample = task->sample;
    if (sample->depth > 0 || sample->in_loop) return;
    if (task->is_target) try_target_as_written(task);
    const Exprs undone = undo_steps(sample->arena, sample->search);
    Sample *wider = sample_copy(sample);
    for (size_t i = 0; i < undone.count; i++) {
        task_offer(task, undone.items[i]);
        add_parts(task, wider, undone.items[i], true);
    }
    solve_wider(task, wider);
    try_secrets(task);
}
