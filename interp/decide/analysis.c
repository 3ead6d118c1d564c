#include "decide/analysis.h"

#include "run/draw.h"

#include <math.h>

Analysis *analysis_of(Arena *arena, const Program *program, unsigned jobs) {
    const Analysis analysis = {
        .arena = arena, .program = program, .jobs = jobs, .sample = sample_of(arena, program)};
    return arena_copy(arena, &analysis, 1, sizeof analysis);
}

Model *analysis_model(Analysis *analysis, const Fuel *fuel) {
    if (!analysis->model && !analysis->misfit.cause)
        analysis->model = model_build(analysis->arena, analysis->program, fuel, &analysis->misfit);
    return analysis->model;
}

Model *analysis_simple_model(Analysis *analysis, const Fuel *fuel) {
    if (!analysis->model && !analysis->misfit.cause && !analysis->has_tried_simple_model)
        analysis->model = model_build_if_simple(analysis->arena, analysis->program, fuel);
    analysis->has_tried_simple_model = true;
    return analysis->model;
}

CrowdSize analysis_crowd_size(Analysis *analysis, const Fuel *fuel) {
    if (analysis->crowd_size == SIZE_NOT_KNOWN) {
        const double runs = spectator_probe(analysis->program, &(Random){0}, 1, fuel).runs;
        analysis->crowd_size = runs <= SMALL_CROWD_RUNS ? SIZE_SMALL
                               : isinf(runs)            ? SIZE_ENDLESS
                                                        : SIZE_LARGE;
    }
    return analysis->crowd_size;
}

Crowd analysis_crowd(const Analysis *analysis, const Fuel *fuel) {
    return (Crowd){
        .program = analysis->program, .model = analysis->model, .fuel = fuel, .jobs = analysis->jobs};
}
