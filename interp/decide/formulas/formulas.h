/* Answering a question from a model, which has a formula for every value of the script. */
#ifndef BACHET_DECIDE_FORMULAS_FORMULAS_H
#define BACHET_DECIDE_FORMULAS_FORMULAS_H

#include "decide/question.h"
#include "symbolic/model.h"

/* For a question that is answered by yes or no. */
Attempt formulas_answer(Arena *arena, Model *model, Question question, unsigned jobs, const Fuel *fuel);

#endif
