/* The goal is a constant, or one of the things that the performer is told. */
#include "rules/finders/finders.h"

void find_known(Problem *problem) {
    const Dataset *data = problem->data;
    if (problem->goal->distinct == 1) {
        /* However long, a constant asks for no work in the head. */
        problem_offer_at(problem, rule_constant(data->arena, problem->goal->values[0]), COST_OF_NODE);
        return;
    }
    for (size_t i = 0; i < data->knowns.count; i++)
        if (data->knowns.items[i]->distinct == problem->goal->distinct)
            problem_offer(problem, data->knowns.items[i]->expr);
}
