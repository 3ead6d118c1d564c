/* The built-in functions of lists whose items depend on the choices. */
#include "symbolic/modeller/modeller.h"

/* For what only the plain interpreter defines, such as sorting lists of lists. */
static Form unusual(Modeller *m) {
    modeller_give_up(m, "it gives a function something that algebra cannot follow");
    return (Form){0};
}

/* The first or the last item that is present. */
static Form end_item(Modeller *m, BuiltinId id, Form list, const Term *const *present) {
    Form found = {0};
    const Term *any = term_small(m->graph, 0);
    for (size_t i = 0; i < list.count; i++) {
        const size_t at = id == BUILTIN_LAST ? i : list.count - 1 - i;
        found = modeller_merge(m, present[at], list.items[at], found);
        if (form_is_none(found)) return found;
        any = term_or(m->graph, any, present[at]);
    }
    return modeller_hazard(m, term_not(m->graph, any)) ? found : (Form){0};
}

Form modeller_fold(Modeller *m, BuiltinId id, Form list, const Term *const *present) {
    if (id == BUILTIN_FIRST || id == BUILTIN_LAST) return end_item(m, id, list, present);
    TermGraph *graph = m->graph;
    if (id != BUILTIN_LENGTH && !form_has_only_numbers(list)) return unusual(m);
    const bool extreme = id == BUILTIN_MIN || id == BUILTIN_MAX;
    const TermKind kind = id == BUILTIN_MIN       ? TERM_MIN
                          : id == BUILTIN_MAX     ? TERM_MAX
                          : id == BUILTIN_PRODUCT ? TERM_MULTIPLY
                                                  : TERM_ADD;
    const Term *neutral = term_small(graph, id == BUILTIN_PRODUCT), *one = term_small(graph, 1);
    const Term *result = neutral, *any = term_small(graph, 0);
    for (size_t i = 0; i < list.count; i++) {
        const Term *item = id == BUILTIN_LENGTH ? one : list.items[i].term,
                   *here = present ? present[i] : one;
        if (extreme)
            result = term_if(graph, here, term_if(graph, any, term_binary(graph, kind, result, item), item),
                             result);
        else
            result = term_binary(graph, kind, result, term_if(graph, here, item, neutral));
        if (extreme) any = term_or(graph, any, here);
    }
    if (extreme && !modeller_hazard(m, term_not(graph, any))) return (Form){0};
    return modeller_spend(m, list.count) ? form_number(result) : (Form){0};
}

/* Batcher's merge exchange: which pairs are compared does not depend on the items. */
static Form sorted(Modeller *m, Form list) {
    if (!form_has_only_numbers(list)) return unusual(m);
    const size_t count = list.count;
    Form *items = arena_copy(m->arena, list.items, count, sizeof(Form));
    size_t top = 1;
    while (2 * top < count) top *= 2;
    for (size_t p = top; p > 0; p /= 2) {
        for (size_t q = top, phase = 0, gap = p; q >= p; gap = q - p, q /= 2, phase = p) {
            if (!modeller_spend(m, count)) return (Form){0};
            for (size_t i = 0; i + gap < count; i++) {
                if ((i & p) != phase) continue;
                const Term *a = items[i].term, *b = items[i + gap].term;
                items[i].term = term_binary(m->graph, TERM_MIN, a, b);
                items[i + gap].term = term_binary(m->graph, TERM_MAX, a, b);
            }
        }
    }
    return form_list(items, count);
}

static Form backwards(Modeller *m, Form list) {
    Form *items = ARENA_ARRAY(m->arena, Form, list.count);
    for (size_t i = 0; i < list.count; i++) items[i] = list.items[list.count - 1 - i];
    return modeller_new_list(m, items, list.count);
}

static Form all_differ(Modeller *m, Form list) {
    const Term *repeat = term_small(m->graph, 0);
    for (size_t i = 0; i < list.count; i++) {
        if (!modeller_spend(m, i)) return (Form){0};
        for (size_t j = 0; j < i; j++)
            repeat = term_or(m->graph, repeat, forms_equal(m->graph, list.items[j], list.items[i]));
    }
    return form_number(term_not(m->graph, repeat));
}

static Form occurrences(Modeller *m, Form item, Form list) {
    const Term *count = term_small(m->graph, 0);
    for (size_t i = 0; i < list.count; i++)
        count = term_binary(m->graph, TERM_ADD, count, forms_equal(m->graph, item, list.items[i]));
    return modeller_spend(m, list.count) ? form_number(count) : (Form){0};
}

/* From 1. */
static const Term *first_place(Modeller *m, Form item, Form list) {
    const Term *place = term_small(m->graph, (int64_t)list.count), *found = term_small(m->graph, 0);
    for (size_t i = list.count; i > 0; i--) {
        const Term *here = forms_equal(m->graph, item, list.items[i - 1]);
        place = term_if(m->graph, here, term_small(m->graph, (int64_t)i), place);
        found = term_or(m->graph, here, found);
    }
    return modeller_spend(m, list.count) && modeller_hazard(m, term_not(m->graph, found)) ? place : NULL;
}

static Form look_up(Modeller *m, Form key, Form rows) {
    Form *keys = ARENA_ARRAY(m->arena, Form, rows.count), *values = ARENA_ARRAY(m->arena, Form, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].count != 2) return unusual(m);
        keys[i] = rows.items[i].items[0];
        values[i] = rows.items[i].items[1];
    }
    const Term *place = first_place(m, key, form_list(keys, rows.count));
    return place ? modeller_select(m, form_list(values, rows.count), term_shift(m->graph, place, -1))
                 : (Form){0};
}

static Form without(Modeller *m, Form list, Form place_form) {
    const Term *place = modeller_index(m, list, place_form);
    if (!place) return (Form){0};
    Form *items = ARENA_ARRAY(m->arena, Form, list.count - 1);
    for (size_t i = 0; i + 1 < list.count; i++) {
        const Term *before = term_less(m->graph, term_small(m->graph, (int64_t)i + 1), place);
        items[i] = modeller_merge(m, before, list.items[i], list.items[i + 1]);
        if (form_is_none(items[i])) return items[i];
    }
    return form_list(items, list.count - 1);
}

/* Arranges the places, which are known, and then picks the items. */
static Form arrangements(Modeller *m, BuiltinId id, const Form *arguments, size_t count) {
    Form of_places[2] = {modeller_places(m, arguments[0])};
    if (count == 2) {
        const Term *size = modeller_whole(m, arguments[1]);
        int64_t fixed = 0;
        if (!size || !modeller_fix(m, size, &fixed)) return (Form){0};
        of_places[1] = form_number(term_small(m->graph, fixed));
    }
    return modeller_operator(m, OPERATOR_INDEX, arguments[0], modeller_builtin(m, id, of_places, count));
}

Form modeller_list_builtin(Modeller *m, BuiltinId id, const Form *arguments, size_t count) {
    if ((id == BUILTIN_MIN || id == BUILTIN_MAX) && count > 1)
        return modeller_fold(m, id, form_list(arguments, count), NULL);
    const Form list = arguments[id == BUILTIN_POSITION || id == BUILTIN_COUNT || id == BUILTIN_LOOKUP];
    if (list.kind != FORM_LIST || id == BUILTIN_LETTERS) return unusual(m);
    switch (id) {
    case BUILTIN_LENGTH: return form_number(term_small(m->graph, (int64_t)list.count));
    case BUILTIN_FIRST: return list.count ? list.items[0] : modeller_stuck(m);
    case BUILTIN_LAST: return list.count ? list.items[list.count - 1] : modeller_stuck(m);
    case BUILTIN_SORT: return sorted(m, list);
    case BUILTIN_REVERSE: return backwards(m, list);
    case BUILTIN_DISTINCT: return all_differ(m, list);
    case BUILTIN_COUNT: return occurrences(m, arguments[0], list);
    case BUILTIN_POSITION: {
        const Term *place = first_place(m, arguments[0], list);
        return place ? form_number(place) : (Form){0};
    }
    case BUILTIN_LOOKUP: return look_up(m, arguments[0], list);
    case BUILTIN_WITHOUT: return without(m, list, arguments[1]);
    case BUILTIN_PERMUTATIONS:
    case BUILTIN_COMBINATIONS: return arrangements(m, id, arguments, count);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_SUM:
    case BUILTIN_PRODUCT: return modeller_fold(m, id, list, NULL);
    default: return unusual(m);
    }
}
