#include "stage/invent/invention.h"

#include "stage/invent/design.h"

enum { SHORTEST_USUAL_ROUTE = 4, USUAL_LENGTHS = 3, FURTHER_LENGTHS = 2, TRIES_FOR_A_NEW_TRICK = 40 };

typedef struct Invention {
    const char *script;  /* NULL if the order is refused */
    const char *steps;   /* what makes it this trick, whatever the patter */
    const char *refusal; /* why, and what to order instead */
} Invention;

static Invention written(Arena *arena, const Design *design, const Move *moves, Random *random) {
    Buffer steps = {.arena = arena};
    for (size_t i = 0; i < design->route.steps; i++)
        buffer_format(&steps, "%s;", design_move_text(arena, moves[i], design->secret));
    for (size_t i = 0; i < design->ending.count; i++) buffer_format(&steps, "%s;", design->ending.items[i]);
    return (Invention){.script = design_write(arena, design, moves, random), .steps = buffer_string(&steps)};
}

/* One step more is better than a hard one. */
static bool find_route(RouteGoal *route, size_t fewest, size_t most, size_t strictest, Random *random,
                       Move *moves) {
    for (size_t leniency = strictest; leniency < ROUTE_LENIENCIES; leniency++)
        for (route->steps = fewest; route->steps <= most && route->steps <= LIMIT_INVENTED_STEPS;
             route->steps++)
            if (route_find(route, leniency, random, moves)) return true;
    return false;
}

static const char *refusal_of_length(Arena *arena, Design *design, size_t steps, Random *random) {
    Move moves[LIMIT_INVENTED_STEPS];
    size_t first = steps >= design->ending_steps ? steps - design->ending_steps + 1 : 1;
    for (size_t length = first; steps > 0 && length <= first + FURTHER_LENGTHS; length++)
        if (find_route(&design->route, length, length, 0, random, moves))
            return format_string(arena, "no trick of %zu step%s was found for that order; try --steps %zu",
                                 steps, steps == 1 ? "" : "s", length + design->ending_steps);
    return "no trick was found for that order in which every number on the way is whole and positive";
}

static Invention devise(Arena *arena, const Order *order, size_t strictest, Random *random) {
    Design design = design_for(arena, order, random);
    if (design.refusal) return (Invention){.refusal = design.refusal};
    Move moves[LIMIT_INVENTED_STEPS];
    bool is_found = false;
    if (order->steps == 0) {
        size_t usual = SHORTEST_USUAL_ROUTE + random_index(random, USUAL_LENGTHS) - (design.ending_steps > 0);
        is_found = find_route(&design.route, usual, usual + FURTHER_LENGTHS, strictest, random, moves);
    } else if (order->steps >= design.ending_steps) {
        size_t length = order->steps - design.ending_steps;
        is_found = find_route(&design.route, length, length, strictest, random, moves);
    }
    return is_found ? written(arena, &design, moves, random)
                    : (Invention){.refusal = refusal_of_length(arena, &design, order->steps, random)};
}

static Invention devise_another(Arena *arena, const Order *order, Random *random, const Strings *earlier) {
    bool is_surprise = !order->rule && value_is_none(order->ends_on);
    const char *refusal = NULL;
    for (size_t attempt = 0; attempt < TRIES_FOR_A_NEW_TRICK; attempt++) {
        /* Once the easiest tricks are used up, harder ones have to do. */
        Invention invention =
            devise(arena, order, attempt * ROUTE_LENIENCIES / TRIES_FOR_A_NEW_TRICK, random);
        if (invention.script && !strings_contain(earlier, invention.steps)) return invention;
        /* A surprise may have drawn a goal that this many steps cannot reach. */
        if (invention.refusal && earlier->count == 0 && !is_surprise) return invention;
        if (!refusal) refusal = invention.refusal;
    }
    if (earlier->count > 0)
        refusal = format_string(arena, "only %zu different trick%s found for that order; allow more --steps",
                                earlier->count, earlier->count == 1 ? " was" : "s were");
    return (Invention){.refusal = refusal};
}

static Verdict prove_script(Arena *arena, const char *script, const Fuel *fuel) {
    const Source *source = source_of_text(arena, "invented", script);
    const Program *program = program_compile(arena, source, &(Diagnostics){.arena = arena});
    return program ? derive(arena, program, (DeriveOptions){.need = NEED_ANY_RULE}, fuel)
                   : (Verdict){.kind = VERDICT_ERROR};
}

Collection invention_collect(Arena *arena, const Order *order, uint64_t seed, size_t count,
                             const Fuel *fuel) {
    Collection collection = {.verdicts = ARENA_ARRAY(arena, Verdict, count)};
    Strings earlier = {0};
    for (; collection.count < count; collection.count++) {
        Random random = random_stream(seed, collection.count);
        Invention invention = devise_another(arena, order, &random, &earlier);
        collection.refusal = invention.refusal;
        if (collection.refusal) break;
        ARRAY_PUSH(arena, &earlier, invention.steps);
        Verdict *verdict = &collection.verdicts[collection.count];
        *verdict = prove_script(arena, invention.script, fuel);
        if (verdict->kind == VERDICT_WORKS) continue;
        collection.ran_out_of_time = verdict->kind == VERDICT_UNDECIDED;
        collection.refusal = collection.ran_out_of_time
                                 ? "a trick was found, but it could not be proved within --timeout"
                                 : "no trick was found for that order that works for every spectator";
        break;
    }
    return collection;
}
