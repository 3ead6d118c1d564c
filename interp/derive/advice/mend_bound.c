/* Mending by a bound on a choice. */
#include "derive/advice/narrowing.h"

enum { MOST_NARROWINGS = 12, FEWEST_OPTIONS = 3 };

/* The range without the failure's largest (or smallest) choice in this statement, and all beyond it. */
static Interval cut_off(Arena *arena, const Narrowable *choice, const Verdict *failure, bool from_above) {
    Value extreme = value_none();
    for (size_t who = 0; who < 2 && failure->witnesses[who]; who++) {
        for (size_t i = 0; i < choice->statement->variables.count; i++) {
            const Value value = failure->witnesses[who]->names[choice->statement->variables.items[i].slot];
            if (!value_is_number(value)) return interval_of(1, 0);
            if (value_is_none(extreme) || (number_compare(value, extreme) > 0) == from_above) extreme = value;
        }
    }
    if (value_is_none(extreme)) return interval_of(1, 0);
    const Value end =
        number_add(arena, number_floor(arena, value_copy(arena, extreme)), value_small(from_above ? -1 : 1));
    return interval_meet(choice->range,
                         from_above ? (Interval){value_none(), end} : (Interval){end, value_none()});
}

static bool narrow_until_it_works(const Mender *mender, Narrowable choice, bool from_above) {
    Arena scratch = {0};
    Verdict verdict = *mender->verdict;
    for (size_t round = 0; round < MOST_NARROWINGS && verdict.kind == VERDICT_FAILS; round++) {
        if (value_is_none(choice.range.low) && round == 0 && !from_above &&
            choice.statement->domain.kind == DOMAIN_FRACTIONS) {
            choice.range = (Interval){0};
        } else {
            choice.range = cut_off(mender->arena, &choice, &verdict, from_above);
            if (value_is_none(choice.range.low) ||
                interval_count(mender->arena, choice.range) < FEWEST_OPTIONS)
                break;
        }
        const Edit edit = domain_edit(mender->arena, choice.statement, choice.range);
        const Edits edits = one_edit(mender->arena, edit.span, edit.replacement);
        arena_free(&scratch);
        verdict = mender_try(mender, &scratch, &edits, NEED_VERDICT);
    }
    arena_free(&scratch);
    return verdict.kind == VERDICT_WORKS && offer_range(mender, choice.statement, choice.range);
}

/* Gives every choice that has more about this many options. */
static bool offer_bounds(const Mender *mender, const Narrowables *choices, int64_t options) {
    Arena *arena = mender->arena;
    Edits edits = {0};
    Buffer change = {.arena = arena};
    for (size_t i = 0; i < choices->count; i++) {
        Interval range = choices->items[i].range;
        if (interval_count(arena, range) <= (uint64_t)options) continue;
        const Interval whole = range;
        if (value_is_none(range.low)) range.low = value_small(-options);
        range.high = value_small(options);
        while (interval_count(arena, range) < (uint64_t)options / 2 && number_bits(range.high) < 60)
            range.high.small *= 10;
        if (interval_count(arena, range) > 2 * (uint64_t)options + 1 || interval_is_empty(range))
            range.high = number_add(arena, range.low, value_small(options - 1));
        ARRAY_PUSH(arena, &edits,
                   domain_edit(arena, choices->items[i].statement, interval_meet(range, whole)));
        add_narrowing(&change, choices->items[i].statement, &edits.items[edits.count - 1]);
    }
    return edits.count && mender_offer(mender, MEND_DOMAIN, &edits, buffer_string(&change));
}

void mend_by_bound(const Mender *mender) {
    const Narrowables choices = narrowables(mender);
    if (mender->verdict->kind == VERDICT_UNDECIDED) {
        for (int64_t options = 10000; options >= 10; options /= 10)
            if (offer_bounds(mender, &choices, options)) return;
        return;
    }
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < choices.count && !fuel_is_out(mender->fuel); i++)
            if (narrow_until_it_works(mender, choices.items[i], side == 0)) return;
}
