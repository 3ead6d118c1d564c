#include "derive/advice/roll_call.h"

#include "base/hash.h"
#include "run/draw.h"
#include "run/walk.h"

enum { MOST_RUNS = 60000, MOST_RUNS_IF_ENDLESS = 1000, DRAWS = 200, MOST_BYTES = 48 * 1024 * 1024 };

/* Those who look alike. */
typedef struct Group {
    const Spectator *first;
    bool mixed; /* their targets differ */
} Group;

typedef struct Taker {
    Arena *arena;
    const Program *program;
    const Fuel *fuel;
    RollCall roll;
    ARRAY(Group) groups;
    HashIndex index;
    Indices group_of; /* for each who is counted; SIZE_MAX for none */
    uint64_t runs_left;
    size_t bytes_at_start;
    bool gaps; /* somebody did not finish */
} Taker;

static size_t join_group(Taker *taker, const Spectator *spectator) {
    const uint64_t hash = spectator_known_hash(taker->program, spectator);
    for (HashProbe probe = hash_probe(hash); hash_next(&taker->index, &probe);) {
        Group *group = &taker->groups.items[probe.entry];
        if (!spectators_look_alike(taker->program, group->first, spectator)) continue;
        group->mixed |= spectators_differ(taker->program, group->first, spectator, NULL);
        return probe.entry;
    }
    hash_insert(taker->arena, &taker->index, hash, taker->groups.count);
    ARRAY_PUSH(taker->arena, &taker->groups, (Group){spectator, false});
    return taker->groups.count - 1;
}

static bool is_misled(Taker *taker, const Spectator *spectator) {
    const Program *program = taker->program;
    RollCall *roll = &taker->roll;
    for (size_t target = 0; target < program->rules.count; target++) {
        const RuleFit fit = rule_fit(program, program->rules.items[target], target, spectator, taker->fuel);
        taker->gaps |= fit == FIT_UNKNOWN;
        if (fit != FIT_WRONG) continue;
        if (!roll->misled || spectator_order(spectator, roll->misled) < 0) {
            roll->misled = spectator;
            roll->misled_target = target;
        }
        return true;
    }
    return false;
}

static bool count(void *context, const Spectator *visitor) {
    Taker *taker = context;
    const bool finished = visitor->outcome == OUTCOME_FINISHED;
    if (finished || visitor->outcome == OUTCOME_STUCK) {
        const Spectator *spectator = spectator_copy(taker->arena, taker->program, visitor);
        const size_t group =
            finished && !taker->program->rules.count ? join_group(taker, spectator) : SIZE_MAX;
        ARRAY_PUSH(taker->arena, &taker->group_of, group);
        const Counted counted = {spectator->names, !finished || is_misled(taker, spectator)};
        ARRAY_PUSH(taker->arena, &taker->roll.counted, counted);
    } else if (visitor->outcome != OUTCOME_EXCLUDED) {
        taker->gaps = true;
    }
    return --taker->runs_left > 0 && !taker->gaps && taker->arena->bytes - taker->bytes_at_start < MOST_BYTES;
}

static void count_some_more(Taker *taker, const Spectator *const *witnesses) {
    for (size_t i = 0; i < 2; i++)
        if (witnesses[i]) count(taker, witnesses[i]);
    Random random = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < DRAWS && !taker->gaps && !fuel_is_out(taker->fuel); i++) {
        const Spectator drawn = spectator_draw(&scratch, taker->program, NULL,
                                               i % 2 ? SPREAD_WIDE : SPREAD_HUMAN, &random, taker->fuel);
        count(taker, &drawn);
        arena_release(&scratch, (ArenaMark){0});
    }
    arena_free(&scratch);
}

RollCall roll_call_take(Arena *arena, const Program *program, const Spectator *const *witnesses, bool endless,
                        const Fuel *fuel) {
    Taker taker = {.arena = arena,
                   .program = program,
                   .fuel = fuel,
                   .bytes_at_start = arena->bytes,
                   .runs_left = endless ? MOST_RUNS_IF_ENDLESS : MOST_RUNS};
    const Fuel for_walk = fuel_share(fuel, 0.8);
    taker.roll.complete =
        walk_smallest_first(program, &for_walk, count, &taker) == WALK_COMPLETE && !taker.gaps;
    if (!taker.roll.complete) count_some_more(&taker, witnesses);
    for (size_t i = 0; i < taker.roll.counted.count; i++) {
        Counted *counted = &taker.roll.counted.items[i];
        if (taker.group_of.items[i] != SIZE_MAX)
            counted->fails = taker.groups.items[taker.group_of.items[i]].mixed;
        taker.roll.failing += counted->fails;
    }
    return taker.roll;
}
