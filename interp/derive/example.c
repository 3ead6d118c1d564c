#include "derive/example.h"

static bool is_limit(Value value) {
    return value_is_fault(value) && !fault_is_stuck(value.fault);
}

ExampleRun example_run(Arena *arena, const Program *program, const Statement *example, const Fuel *fuel) {
    Value *choices = ARENA_ARRAY(arena, Value, program->names.count);
    const Value *no_names = ARENA_ARRAY(arena, Value, program->names.count);
    bool limited = false;
    for (size_t i = 0; i < example->choices.count; i++) {
        const Binding *choice = &example->choices.items[i];
        const Value value = evaluate(arena, program, choice->value, no_names, fuel);
        limited |= is_limit(value);
        if (!value_is_fault(value)) choices[choice->variable.slot] = value;
    }
    const Spectator spectator = spectator_with_choices(arena, program, choices, fuel);
    ExampleRun run = {EXAMPLE_WRONG, arena_copy(arena, &spectator, 1, sizeof spectator), NULL};
    if (limited || spectator_met_limit(&spectator)) run.result = EXAMPLE_UNFINISHED;
    if (spectator.outcome != OUTCOME_FINISHED) return run;
    for (size_t i = 0; i < example->results.count; i++) {
        const Binding *result = &example->results.items[i];
        const Value stated = evaluate(arena, program, result->value, spectator.names, fuel);
        const Value actual = spectator.names[result->variable.slot];
        if (!value_is_fault(stated) && !value_is_none(actual) && value_equal(stated, actual)) continue;
        if (is_limit(stated)) run.result = EXAMPLE_UNFINISHED;
        run.misprint = result;
        return run;
    }
    run.result = EXAMPLE_RIGHT;
    return run;
}

Examples examples_run(Sample *sample, const Fuel *fuel) {
    Examples examples = {0};
    const Block *all = &sample->program->examples;
    for (size_t i = 0; i < all->count; i++) {
        const ExampleRun run = example_run(sample->arena, sample->program, all->items[i], fuel);
        if (run.spectator->outcome != OUTCOME_EXCLUDED)
            sample_add(sample, run.spectator, MET_BY_CHANCE, fuel);
        if (run.result == EXAMPLE_UNFINISHED && !examples.unfinished) examples.unfinished = all->items[i];
        if (run.result != EXAMPLE_WRONG || examples.wrong) continue;
        examples.wrong = all->items[i];
        examples.run = run;
    }
    return examples;
}
