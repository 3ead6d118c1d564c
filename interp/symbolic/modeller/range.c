#include "symbolic/modeller/modeller.h"
#include "symbolic/traverse.h"

/* What `variable < constant`, `constant < variable` or the opposite of either says. */
static Interval stated_range(Arena *arena, const Term *condition, const Term *variable) {
    const bool strict = condition->kind != TERM_NOT;
    const Term *less = strict ? condition : condition->parts[0];
    if (less->kind != TERM_LESS || (less->parts[0] != variable && less->parts[1] != variable))
        return (Interval){0};
    const bool variable_first = less->parts[0] == variable;
    const Interval other = less->parts[variable_first]->range;
    const bool steps = strict && term_is_whole(less->parts[0]) && term_is_whole(less->parts[1]);
    if (variable_first == strict)
        return interval_add(arena, (Interval){value_none(), other.high}, interval_of(-steps, -steps));
    return interval_add(arena, (Interval){other.low, value_none()}, interval_of(steps, steps));
}

Interval modeller_range(Modeller *m, const Term *term) {
    const PathCondition *facts = m->guards ? facts_with(m->arena, m->facts, modeller_guard(m)) : m->facts;
    if (!facts) return term->range;
    const Terms variables = term_variables(m->arena, term);
    Terms narrowed = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        Interval range = variable->range;
        for (const PathCondition *fact = facts; fact && modeller_spend(m, 1); fact = fact->earlier)
            range = interval_meet(range, stated_range(m->arena, fact->condition, variable));
        range = interval_snap(m->arena, range, variable->denominator);
        while (narrowed.count <= variable->index) ARRAY_PUSH(m->arena, &narrowed, NULL);
        if (!interval_is_empty(range))
            narrowed.items[variable->index] =
                term_variable(m->graph, variable->index, range, term_is_whole(variable));
    }
    return term_substitute(m->graph, term, narrowed.items, narrowed.count)->range;
}
