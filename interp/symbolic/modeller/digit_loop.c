/* The one loop without a bound that tricks often have. It is recognised by what it does to a fresh variable:
 * a number that could be any. */
#include "base/limits.h"
#include "symbolic/modeller/modeller.h"

/* For these, following the rounds one by one is no harder. */
enum { FEW_NUMBERS = 10000 };

/* Its index is that of no choice, and of no fresh variable of an enclosing trial. */
static const Term *set_it_to_fresh_variable(Modeller *trial, Value least) {
    const Term *fresh =
        term_variable(trial->graph, LIMIT_CHOICES + trial->depth, (Interval){least, value_none()}, true);
    trial->current.names[SLOT_IT] = form_number(fresh);
    return fresh;
}

static bool goes_on_above_nine(Modeller *trial, const Statement *loop) {
    TermGraph *graph = trial->graph;
    const bool may_be_negative = !interval_at_least(trial->current.names[SLOT_IT].term->range, 0);
    const Term *fresh = set_it_to_fresh_variable(trial, may_be_negative ? value_none() : value_small(0));
    const Term *condition = modeller_condition(trial, modeller_expr(trial, loop->value));
    return condition == term_less(graph, term_small(graph, 9), fresh) ||
           condition == term_at_most(graph, term_small(graph, 10), fresh);
}

static bool sums_digits(Modeller *trial, const Statement *loop) {
    const Term *fresh = set_it_to_fresh_variable(trial, value_small(10));
    if (!modeller_block(trial, &loop->body)) return false;
    const Form it = trial->current.names[SLOT_IT];
    return it.kind == FORM_NUMBER && it.term == term_unary(trial->graph, TERM_DIGIT_SUM, fresh);
}

static bool same_forms(const Form *a, const Form *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].kind != b[i].kind || a[i].term != b[i].term || a[i].items != b[i].items ||
            a[i].count != b[i].count)
            return false;
    return true;
}

static bool changes_only_it(const Modeller *m, const Modeller *trial) {
    return trial->current.events.count == 0 && trial->current.choices.count == 0 &&
           trial->frame.count >= m->frame.count &&
           same_forms(m->frame.items, trial->frame.items, m->frame.count) &&
           same_forms(m->current.names + 1, trial->current.names + 1, m->model->program->names.count - 1);
}

bool modeller_sum_digits_down(Modeller *m, const Statement *loop) {
    const Term *it = m->current.names[SLOT_IT].kind == FORM_NUMBER ? m->current.names[SLOT_IT].term : NULL;
    if (!it || !term_is_whole(it) || interval_count(m->arena, it->range) <= FEW_NUMBERS) return false;
    ModellerWork spent = *m->spent;
    Path path = {.frozen = true};
    Modeller trial = modeller_aside(m, &path);
    trial.spent = &spent;
    trial.guards = NULL;
    const bool fits =
        goes_on_above_nine(&trial, loop) && sums_digits(&trial, loop) && changes_only_it(m, &trial);
    m->spent->work = spent.work;
    if (!fits) return false;
    const Term *negative = term_less(m->graph, it, term_small(m->graph, 0));
    m->current.names[SLOT_IT].term = term_if(m->graph, negative, it, modeller_digit_root(m, it));
    return true;
}
