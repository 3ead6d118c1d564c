#include "resolve/facts.h"

#include "syntax/expr.h"
#include "value/number.h"

static FlowFact join(const FlowFacts *facts, FlowFact a, FlowFact b) {
    return facts->join(facts->context, a, b);
}

void facts_push(FlowFacts *facts, FlowFact fact) {
    if (facts->count == facts->cells.count) ARRAY_PUSH(facts->arena, &facts->cells, (FactCell){0});
    facts->cells.items[facts->count++].fact = fact;
}

FlowFact facts_get(const FlowFacts *facts, size_t index) {
    return facts->cells.items[index].fact;
}

void facts_set(FlowFacts *facts, size_t index, FlowFact fact) {
    FactCell *cell = &facts->cells.items[index];
    if (cell->trial != facts->trial)
        ARRAY_PUSH(facts->arena, &facts->undo, (FactChange){index, cell->trial, cell->fact});
    cell->trial = facts->trial;
    cell->fact = fact;
}

FlowTrial facts_try(FlowFacts *facts) {
    const FlowTrial trial = {facts->trial, facts->undo.count};
    facts->trial = ++facts->trials;
    return trial;
}

FlowOutcome facts_undo(FlowFacts *facts, FlowTrial trial) {
    const size_t start = facts->outcomes.count;
    while (facts->undo.count > trial.undo) {
        const FactChange before = facts->undo.items[--facts->undo.count];
        FactCell *cell = &facts->cells.items[before.index];
        if (before.index < facts->count)
            ARRAY_PUSH(facts->arena, &facts->outcomes, (FactChange){before.index, 0, cell->fact});
        cell->fact = before.fact;
        cell->trial = before.trial;
    }
    facts->trial = trial.outer;
    return (FlowOutcome){start, facts->outcomes.count};
}

void facts_merge(FlowFacts *facts, FlowOutcome first, FlowOutcome second) {
    const FactChange *changes = facts->outcomes.items;
    FactCell *cells = facts->cells.items;
    for (size_t i = second.start; i < second.end; i++) cells[changes[i].index].other = i + 1;
    for (size_t i = first.start; i < first.end; i++) {
        FactCell *cell = &cells[changes[i].index];
        facts_set(facts, changes[i].index,
                  join(facts, changes[i].fact, cell->other ? changes[cell->other - 1].fact : cell->fact));
        cell->other = 0;
    }
    for (size_t i = second.start; i < second.end; i++) {
        FactCell *cell = &cells[changes[i].index];
        if (cell->other) facts_set(facts, changes[i].index, join(facts, changes[i].fact, cell->fact));
        cell->other = 0;
    }
    facts->outcomes.count = first.start;
}

bool facts_would_change(const FlowFacts *facts, FlowOutcome outcome,
                        bool (*matters)(FlowFact before, FlowFact joined)) {
    for (size_t i = outcome.start; i < outcome.end; i++) {
        const FactChange *change = &facts->outcomes.items[i];
        const FlowFact before = facts_get(facts, change->index);
        if (matters(before, join(facts, before, change->fact))) return true;
    }
    return false;
}

void facts_apply(FlowFacts *facts, FlowOutcome outcome, bool surely) {
    for (size_t i = outcome.start; i < outcome.end; i++) {
        const FactChange *change = &facts->outcomes.items[i];
        facts_set(facts, change->index,
                  surely ? change->fact : join(facts, facts_get(facts, change->index), change->fact));
    }
    facts->outcomes.count = outcome.start;
}

static bool is_literal_number(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && value_is_number(expr->value);
}

bool loop_surely_runs(const Statement *loop) {
    const Expr *value = loop->value;
    if (loop->kind == STATEMENT_REPEAT) return is_literal_number(value) && number_sign(value->value) > 0;
    if (loop->kind != STATEMENT_FOR) return false;
    if (value->kind == EXPR_LIST) return value->parts.count > 0;
    Expr *const *ends = value->parts.items;
    return expr_is_operator(value, OPERATOR_RANGE) && is_literal_number(ends[0]) &&
           is_literal_number(ends[1]) && number_compare(ends[0]->value, ends[1]->value) <= 0;
}
