#include "symbolic/modeller/modeller.h"
#include "symbolic/traverse.h"

enum { MOST_SHUFFLED = 16, MOST_ORDERS = 50000 };

static bool takes_each_once(const Terms *terms, const Value *values, Form places) {
    uint64_t taken = 0;
    for (size_t i = 0; i < places.count; i++) {
        const Value place = values[terms_place(terms, places.items[i].term)];
        if (place.kind != VALUE_SMALL || place.small < 1 || place.small > MOST_SHUFFLED) return false;
        taken |= (uint64_t)1 << (place.small - 1);
    }
    return taken == ((uint64_t)1 << places.count) - 1;
}

static bool is_always_a_shuffle(Modeller *m, Arena *scratch, Form places) {
    Terms roots = {0};
    form_collect(scratch, places, &roots);
    const Terms terms = terms_below(scratch, roots.items, roots.count);
    const Term *order = NULL;
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i]->kind != TERM_VARIABLE) continue;
        if (order) return false;
        order = terms.items[i];
    }
    const uint64_t orders = order ? interval_count(scratch, order->range) : UINT64_MAX;
    if (orders > MOST_ORDERS || !term_is_whole(order) || !modeller_spend(m, (size_t)orders * terms.count / 8))
        return false;
    Value *variables = ARENA_ARRAY(scratch, Value, order->index + 1);
    const ArenaMark mark = arena_mark(scratch);
    for (uint64_t i = 0; i < orders; i++) {
        variables[order->index] = number_add(scratch, order->range.low, value_small((int64_t)i));
        if (!takes_each_once(&terms, terms_evaluate(scratch, &terms, variables), places)) return false;
        arena_release(scratch, mark);
    }
    return true;
}

void modeller_keep_total(Modeller *m, Form list, Form places, Form *picked) {
    const size_t count = list.count;
    if (count < 2 || count > MOST_SHUFFLED || places.count != count || form_is_constant(list) ||
        !form_has_only_numbers(list) || !form_has_only_numbers(places))
        return;
    Arena scratch = {0};
    const bool shuffles = is_always_a_shuffle(m, &scratch, places);
    arena_free(&scratch);
    if (!shuffles) return;
    const Term *left = modeller_fold(m, BUILTIN_SUM, list, NULL).term;
    for (size_t i = 0; left && i + 1 < count; i++)
        left = term_binary(m->graph, TERM_SUBTRACT, left, picked[i].term);
    if (left) picked[count - 1].term = left;
}
