#include "derive/widening.h"

#include "run/draw.h"

enum { FEWEST_OPTIONS = 90, DRAWS = 12 };

/* It is only a short cut, and where it works it takes milliseconds. */
static const double share_of_time = 0.03;

static bool is_wide_range(Arena *arena, const Program *program, const DomainSyntax *domain,
                          const Fuel *fuel) {
    if (domain->kind != DOMAIN_RANGE) return false;
    const Value *no_names = ARENA_ARRAY(arena, Value, program->names.count);
    const Interval range = {evaluate(arena, program, domain->low, no_names, fuel),
                            evaluate(arena, program, domain->high, no_names, fuel)};
    return number_is_whole(range.low) && number_is_whole(range.high) &&
           interval_count(arena, range) >= FEWEST_OPTIONS;
}

/* A wider range could give an option to one who has none. All come alike to the first choice, though. */
static bool always_has_an_option(const Statement *choice, const Spectator *somebody) {
    const Variable *name = choice->variables.items;
    return !choice->value ||
           (!name->repeated && somebody->picks.count && somebody->picks.items[0].slot == name->slot);
}

/* NULL if there is nothing to widen. */
static const Program *widened(Arena *arena, const Program *program, const Spectator *somebody,
                              const Fuel *fuel) {
    Program *wide = arena_copy(arena, program, 1, sizeof *program);
    wide->body = (Block){0};
    bool changed = false;
    for (size_t i = 0; i < program->body.count; i++) {
        Statement *statement = program->body.items[i];
        if (statement->kind == STATEMENT_CHOICE && always_has_an_option(statement, somebody) &&
            is_wide_range(arena, program, &statement->domain, fuel)) {
            statement = arena_copy(arena, statement, 1, sizeof *statement);
            statement->domain.kind = DOMAIN_FROM;
            statement->domain.high = NULL;
            changed = true;
        }
        ARRAY_PUSH(arena, &wide->body, statement);
    }
    return changed ? wide : NULL;
}

static bool counts_digits(const Model *model) {
    const Terms *terms = &model->graph->terms;
    for (size_t i = 0; i < terms->count; i++)
        if (terms->items[i]->kind == TERM_CALL && terms->items[i]->builtin == BUILTIN_LENGTH) return true;
    return false;
}

Widening widening_of(Arena *arena, const Program *program, const Spectator *somebody, const Fuel *fuel) {
    const Fuel brief = fuel_share(fuel, share_of_time);
    const Program *wide = widened(arena, program, somebody, &brief);
    Widening widening = {.model = wide ? model_build_if_simple(arena, wide, &brief) : NULL};
    if (!widening.model || !counts_digits(widening.model)) return (Widening){0};
    Arena scratch = {0};
    Random random = {0};
    for (size_t i = 0; i < DRAWS && widening.model && !fuel_is_out(&brief); i++) {
        const Spectator drawn = spectator_draw(&scratch, wide, NULL, SPREAD_WIDE, &random, &brief);
        if (drawn.outcome == OUTCOME_STUCK) widening.model = NULL;
        if (drawn.outcome == OUTCOME_FINISHED)
            ARRAY_PUSH(arena, &widening.larger, spectator_copy(arena, wide, &drawn));
        arena_release(&scratch, (ArenaMark){0});
    }
    arena_free(&scratch);
    return widening;
}

static Crowd crowd_of(const Widening *widening, const Fuel *fuel) {
    return (Crowd){.program = widening->model->program, .model = widening->model, .fuel = fuel, .jobs = 1};
}

/* One claim that is too hard is taken as a sign that the others are. */
static Proof giving_up_if_unknown(Widening *widening, Proof proof) {
    if (proof.status == PROOF_UNKNOWN) widening->model = NULL;
    return proof;
}

Proof widening_prove_nobody_stuck(Arena *arena, Widening *widening, const Fuel *fuel) {
    if (!widening->model) return (Proof){0};
    const Fuel brief = fuel_share(fuel, share_of_time);
    const Crowd crowd = crowd_of(widening, &brief);
    return giving_up_if_unknown(widening, prove_nobody_stuck(arena, &crowd));
}

Proof widening_prove_rule(Arena *arena, Widening *widening, size_t target, const Expr *rule,
                          const Fuel *fuel) {
    if (!widening->model) return (Proof){0};
    const Fuel brief = fuel_share(fuel, share_of_time);
    const Crowd crowd = crowd_of(widening, &brief);
    for (size_t i = 0; i < widening->larger.count; i++)
        if (rule_fit(crowd.program, rule, target, widening->larger.items[i], &brief) == FIT_WRONG)
            return (Proof){0};
    return giving_up_if_unknown(widening, prove_rule(arena, &crowd, target, rule));
}
