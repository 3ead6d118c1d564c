/* What an order comes to: a route of easy steps, and the lines around it. */
#ifndef BACHET_STAGE_INVENT_DESIGN_H
#define BACHET_STAGE_INVENT_DESIGN_H

#include "stage/invent/invention.h"
#include "stage/invent/route.h"

typedef struct Design {
    RouteGoal route;
    const char *secret;  /* the name that the route calls x */
    const char *opening; /* the choices */
    Strings ending;      /* the lines after the route, up to the last question */
    size_t ending_steps; /* among those lines */
    const char *answer;  /* the name of the last answer; NULL in a prediction */
    const char *reveal;  /* after that word */
    const char *refusal; /* NULL if the order can be met */
} Design;

Design design_for(Arena *arena, const Order *order, Random *random);
/* The part of it for an order with a rule. */
Design design_for_rule(Arena *arena, const Order *order);

/* Aims the route at times * x + plus, for any fractions, and sets the opening to those x for which that is
 * whole, at least `least` and, unless `below` is 0, less than `below`. */
void design_aim(Arena *arena, Design *design, Value times, Value plus, Value least, int64_t below);
void design_add_step(Arena *arena, Design *design, const char *step);

/* The script, with its title and patter. */
const char *design_write(Arena *arena, const Design *design, const Move *moves, Random *random);
/* "add 7", "halve", "take away x" */
const char *design_move_text(Arena *arena, Move move, const char *secret);

#endif
