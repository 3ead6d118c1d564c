/* spectator_replay of spectator.h. */
#include "run/machine.h"

typedef struct Replay {
    const Picks *picks;
    size_t made;
} Replay;

/* Past the last pick it takes the first option, to learn whether there is none: such a spectator is stuck
 * without having chosen. */
static Value choose_again(void *context, Arena *arena, const Statement *choice, size_t slot,
                          const Domain *domain, Value *place) {
    Replay *replay = context;
    const size_t at = replay->made++;
    if (at < replay->picks->count)
        return replay->picks->items[at].slot == slot ? replay->picks->items[at].value : value_none();
    if (!choice->value || at - replay->picks->count >= choice->variables.count) return value_none();
    *place = value_small(0);
    return domain_option(arena, domain, *place);
}

Director director_of_replay(Arena *arena, const Picks *picks) {
    return (Director){.choose = choose_again,
                      .context = arena_copy(arena, &(Replay){picks, 0}, 1, sizeof(Replay))};
}

Spectator spectator_replay(Arena *arena, const Program *program, const Picks *picks, const Fuel *fuel) {
    const Director director = director_of_replay(arena, picks);
    Spectator spectator = spectator_run(arena, program, &director, fuel);
    if (spectator.picks.count > picks->count ||
        (spectator.outcome == OUTCOME_FINISHED && spectator.picks.count < picks->count))
        spectator_exclude(program, &spectator);
    return spectator;
}
