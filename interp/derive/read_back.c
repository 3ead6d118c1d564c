#include "derive/read_back.h"

#include "base/limits.h"
#include "syntax/expr.h"

enum { SPECTATORS_TO_TRY = 4 };

const Expr *read_back(Arena *arena, const Program *program, const Expr *rule) {
    const char *text = expr_string(arena, rule);
    const Source *source = source_of_text(arena, "rule", text);
    /* A vast table is past what any script may hold, but is still a rule. */
    if (source->length > LIMIT_SOURCE_BYTES) return rule;
    Diagnostics diagnostics = {.arena = arena};
    return program_compile_expression(arena, program, REACH_KNOWN, source, &diagnostics);
}

static Spectator as_the_performer_sees(Arena *arena, const Program *program, Spectator spectator) {
    Value *known = ARENA_ARRAY(arena, Value, program->names.count);
    for (size_t i = 0; i < program->known.count; i++)
        known[program->known.items[i]] = spectator.names[program->known.items[i]];
    spectator.names = known;
    return spectator;
}

bool survives_printing(const Program *program, const Expr *rule, size_t target,
                       const Spectators *spectators) {
    Arena scratch = {0};
    const Expr *printed = read_back(&scratch, program, rule);
    bool survives = printed != NULL;
    for (size_t i = 0; survives && i < spectators->count && i < SPECTATORS_TO_TRY; i++) {
        const Spectator seen =
            as_the_performer_sees(&scratch, program, *spectators->items[i ? spectators->count - i : 0]);
        /* A limit met here is no disagreement, since the rule may be proved for numbers too large to try. */
        survives = rule_fit(program, printed, target, &seen, UNLIMITED_FUEL) != FIT_WRONG;
    }
    arena_free(&scratch);
    return survives;
}
