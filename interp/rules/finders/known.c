/* The goal is a constant, or one of the things that the performer is told. */
#include "rules/finder.h"

void find_known(Task *task) {
    const Sample *sample = task->sample;
    if (task->goal->variety == 1) {
        /* However long, a constant asks for no work in the head. */
        task_offer_at(task, make_constant(sample->arena, task->goal->values[0]), COST_OF_NODE);
        return;
    }
    for (size_t i = 0; i < sample->knowns.count; i++)
        if (sample->knowns.items[i]->variety == task->goal->variety)
            task_offer(task, sample->knowns.items[i]->expr);
}
