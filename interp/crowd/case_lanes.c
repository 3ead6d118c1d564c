#include "crowd/case_lanes.h"

#include "run/draw.h"

enum {
    FEWEST_POINTS = 128,         /* below this, compiling costs more than it saves */
    ALWAYS_QUICK = 1 << 18,      /* points */
    POINTS_FOR_ONE_RUN = 200,    /* about how many lanes cost as much as one plain run */
    POINTS_FOR_ONE_CASE = 16000, /* and as much as compiling one case */
};

bool case_axes(Arena *arena, const Case *in, size_t choices, Axes *axes) {
    *axes = (Axes){0};
    for (size_t i = 0; i < choices; i++) {
        const Term *variable = in->choices.items[i].variable;
        if (!term_is_constant(variable) && !axes_add(arena, axes, variable)) return false;
    }
    return true;
}

bool cases_count_points(const Model *model, uint64_t *points) {
    Arena arena = {0};
    bool finite = true;
    *points = 0;
    for (size_t i = 0; finite && i < model->cases.count; i++) {
        Axes axes;
        finite = case_axes(&arena, &model->cases.items[i], model->cases.items[i].choices.count, &axes);
        *points += axes_points(&axes);
        finite = finite && *points < GRID_MOST_POINTS;
    }
    arena_free(&arena);
    return finite;
}

bool cases_suit_batches(const Crowd *crowd, uint64_t *points) {
    if (!crowd->model || !cases_count_points(crowd->model, points)) return false;
    if (*points < FEWEST_POINTS) return false;
    const double cost = (double)*points + POINTS_FOR_ONE_CASE * (double)crowd->model->cases.count;
    return cost <= ALWAYS_QUICK ||
           cost <= POINTS_FOR_ONE_RUN * spectator_estimate_runs(crowd->program, crowd->fuel);
}

Value case_form_value(const Model *model, Form form, Batch *batch, size_t lane, size_t *root) {
    if (form.kind != FORM_LIST) {
        const Value number = batch_value(batch, (*root)++, lane);
        return form.kind == FORM_TEXT && number.kind == VALUE_SMALL
                   ? value_text(model->texts.items[number.small])
                   : number;
    }
    Value *items = arena_reserve(&batch->scratch, form.count, sizeof *items);
    for (size_t i = 0; i < form.count; i++)
        items[i] = case_form_value(model, form.items[i], batch, lane, root);
    return value_list(&batch->scratch, items, form.count);
}

Spectator case_replay(Arena *arena, const Crowd *crowd, const Case *in, const Value *variables,
                      size_t choices) {
    Case opening = *in;
    opening.choices.count = choices;
    const Picks picks = model_picks(arena, crowd->model, &opening, variables);
    return spectator_replay(arena, crowd->program, &picks, crowd->fuel);
}
