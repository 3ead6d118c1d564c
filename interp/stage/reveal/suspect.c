#include "stage/reveal/suspect.h"

#include "syntax/expr.h"

Value suspect_apply_rule(Arena *arena, const Program *program, const Expr *rule, const Value *names,
                         const Fuel *fuel) {
    Indices slots = expr_slots_read(arena, rule);
    for (size_t i = 0; i < slots.count; i++)
        if (value_is_none(names[slots.items[i]])) return value_none();
    return evaluate(arena, program, rule, names, fuel);
}

static bool tells(const Program *program, const Spectator *spectator, const Value *told) {
    if (spectator->outcome != OUTCOME_FINISHED) return false;
    for (size_t i = 0; i < program->known.count; i++) {
        size_t slot = program->known.items[i];
        if (!value_is_none(told[slot]) && !value_equal(told[slot], spectator->names[slot])) return false;
    }
    return true;
}

/* Balanced, so that thousands of answers make no deep tree. */
static Expr *all_of(Arena *arena, Expr *const *conditions, size_t count) {
    if (count == 0) return expr_small(arena, 1);
    if (count == 1) return conditions[0];
    Expr *halves[] = {all_of(arena, conditions, count / 2),
                      all_of(arena, conditions + count / 2, count - count / 2)};
    return expr_compound(arena, EXPR_AND, halves, 2);
}

static Exprs equations(const SuspectSearch *search, const Value *names) {
    Arena *arena = search->arena;
    Exprs conditions = {0};
    for (size_t slot = 0; slot < search->program->names.count; slot++)
        if (!value_is_none(names[slot]))
            ARRAY_PUSH(arena, &conditions,
                       expr_operator(arena, OPERATOR_EQUAL, program_name_expr(arena, search->program, slot),
                                     expr_value(arena, names[slot])));
    return conditions;
}

static Proof nobody_meets(SuspectSearch *search, const Exprs *conditions, const Fuel *fuel) {
    if (!search->model && !search->has_tried_model)
        search->model = model_build(search->arena, search->program, fuel, NULL);
    search->has_tried_model = true;
    Crowd crowd = {.program = search->program, .model = search->model, .fuel = fuel};
    return prove_nobody(search->arena, &crowd, all_of(search->arena, conditions->items, conditions->count));
}

/* Adds the secrets that the proved rules give. False if a rule is stuck, as it is for nobody who finishes. */
static bool add_secrets(const SuspectSearch *search, const Value *told, Value *names, const Fuel *fuel) {
    const Program *program = search->program;
    for (size_t i = 0; search->rules && i < program->targets.count; i++) {
        if (!search->rules[i]) continue;
        Value value = suspect_apply_rule(search->arena, program, search->rules[i], told, fuel);
        if (value_is_fault(value) && fault_is_stuck(value.fault)) return false;
        const Expr *target = program->targets.items[i];
        if (target->kind == EXPR_NAME && program->names.items[target->variable.slot].is_secret &&
            !value_is_fault(value) && value_is_none(names[target->variable.slot]))
            names[target->variable.slot] = value;
    }
    return true;
}

static bool fixes_every_choice(const Program *program, const Value *names) {
    for (size_t i = 0; i < program->choices.count; i++)
        if (value_is_none(names[program->choices.items[i]])) return false;
    return true;
}

Proof suspect_find(SuspectSearch *search, const Value *told, const Fuel *fuel) {
    const Program *program = search->program;
    Arena *arena = search->arena;
    for (size_t i = 0; search->known && i < search->known->count; i++)
        if (tells(program, search->known->items[i], told))
            return (Proof){.status = PROOF_BROKEN, .witnesses = {search->known->items[i]}};

    Value *names = arena_copy(arena, told, program->names.count, sizeof *told);
    if (!add_secrets(search, told, names, fuel)) return (Proof){.status = PROOF_HOLDS};
    if (fixes_every_choice(program, names)) {
        /* Then there is just one spectator to try. */
        Spectator only = spectator_with_choices(arena, program, names, fuel);
        if (tells(program, &only, told))
            return (Proof){.status = PROOF_BROKEN, .witnesses = {arena_copy(arena, &only, 1, sizeof only)}};
        bool ended = only.outcome != OUTCOME_UNFINISHED && only.outcome != OUTCOME_TOO_LARGE;
        return (Proof){.status = ended ? PROOF_HOLDS : PROOF_UNKNOWN};
    }
    Exprs conditions = equations(search, names);
    return nobody_meets(search, &conditions, fuel);
}

Proof suspect_find_rival(SuspectSearch *search, const Value *told, const Value *targets, const Fuel *fuel) {
    Arena *arena = search->arena;
    const Exprs *wanted = &search->program->targets;
    Exprs same = {0};
    for (size_t i = 0; i < wanted->count; i++)
        ARRAY_PUSH(arena, &same,
                   expr_operator(arena, OPERATOR_EQUAL, wanted->items[i], expr_value(arena, targets[i])));
    Expr *all_same = all_of(arena, same.items, same.count);
    Exprs conditions = equations(search, told);
    ARRAY_PUSH(arena, &conditions, expr_compound(arena, EXPR_NOT, &all_same, 1));
    return nobody_meets(search, &conditions, fuel);
}
