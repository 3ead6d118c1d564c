#include "symbolic/model.h"

#include <math.h>

const Term *model_reaches(Model *model, const Case *in, size_t event) {
    const Term *reaches = term_small(model->graph, 1);
    for (size_t i = 0; i < event; i++) {
        const Event *earlier = &in->events.items[i];
        if (earlier->kind == EVENT_DOUBT) continue;
        const bool passes_unless = earlier->kind == EVENT_HAZARD;
        reaches = term_and(model->graph, reaches,
                           passes_unless ? term_not(model->graph, earlier->condition) : earlier->condition);
    }
    return reaches;
}

bool model_is_endless(const Model *model) {
    for (size_t i = 0; i < model->cases.count; i++)
        for (size_t j = 0; j < model->cases.items[i].choices.count; j++)
            if (!interval_is_bounded(model->cases.items[i].choices.items[j].variable->range)) return true;
    return false;
}

double model_population(const Model *model) {
    Arena scratch = {0};
    double total = 0;
    for (size_t i = 0; i < model->cases.count; i++) {
        const Case *in = &model->cases.items[i];
        double product = 1;
        for (size_t j = 0; j < in->choices.count; j++) {
            const ModelChoice *choice = &in->choices.items[j];
            const uint64_t count =
                choice->place ? interval_count(&scratch, choice->variable->range) : UINT64_MAX;
            product *= count == UINT64_MAX ? HUGE_VAL : (double)count;
        }
        total += product;
    }
    arena_free(&scratch);
    return total;
}
