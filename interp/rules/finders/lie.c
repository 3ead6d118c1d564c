/* The answers are yeses and noes with at most one lie among them. Whether certain groups have an odd number
 * of yeses tells the place of the lie, and the goal follows once that answer is put right. */
#include "rules/clues.h"
#include "rules/finder.h"

enum { FEWEST_ANSWERS = 5, MOST_ANSWERS = 15, MOST_CHECKS = 1024 };

/* A set of places, as bits: of answers from the first, or of the lie from 0. */
typedef uint32_t Places;

/* A group of answers whose parity depends on the place of the lie alone. */
typedef struct Check {
    Places group;
    Places odd; /* the places of the lie that make it odd */
} Check;

typedef ARRAY(Check) Checks;

static Places *yeses_by_row(const Sample *sample, const Column *answers) {
    Places *yeses = ARENA_ARRAY(sample->arena, Places, sample->count);
    for (size_t row = 0; row < sample->count; row++) {
        const List *list = answers->values[row].list;
        for (size_t k = 0; k < list->count; k++) yeses[row] |= (Places)list->items[k].small << k;
    }
    return yeses;
}

static Checks all_checks(const Sample *sample, const Column *answers, const Column *lie) {
    const Places *yeses = yeses_by_row(sample, answers);
    Checks checks = {0};
    for (Places group = 1; group >> lie->high == 0; group++) {
        Places seen[2] = {0, 0};
        size_t row = 0;
        for (; row < sample->count && !(seen[0] & seen[1]); row++)
            seen[__builtin_parity(group & yeses[row])] |= (Places)1 << lie->wholes[row];
        if (!(seen[0] & seen[1])) ARRAY_PUSH(sample->arena, &checks, (Check){group, seen[1]});
        if (!search_spend(sample->search, 4 * row)) break;
    }
    return checks;
}

/* The places of the lie that have this binary digit. */
static Places places_with_digit(const Column *lie, int digit) {
    Places places = 0;
    for (int64_t place = lie->low; place <= lie->high; place++)
        places |= (Places)(place >> digit & 1) << place;
    return places;
}

/* Keeps the check if it tells apart two places that those before it do not. */
static void keep_if_telling(Arena *arena, Checks *kept, Check check, const Column *lie) {
    for (int64_t a = lie->low; a <= lie->high; a++) {
        for (int64_t b = lie->low; b < a; b++) {
            Places differ = 0;
            for (size_t i = 0; i < kept->count; i++)
                differ |= kept->items[i].odd >> a ^ kept->items[i].odd >> b;
            if (differ & 1 || !((check.odd >> a ^ check.odd >> b) & 1)) continue;
            ARRAY_PUSH(arena, kept, check);
            return;
        }
    }
}

/* Those that spell the place in binary if there are any, and then the smallest. */
static Checks needed_checks(Arena *arena, Checks all, const Column *lie) {
    Checks kept = {0};
    for (int digit = 31 - __builtin_clz((unsigned)lie->high); digit >= 0; digit--)
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i].odd == places_with_digit(lie, digit))
                keep_if_telling(arena, &kept, all.items[i], lie);
    for (int size = 1; size <= lie->high; size++)
        for (size_t i = 0; i < all.count; i++)
            if (__builtin_popcount(all.items[i].group) == size)
                keep_if_telling(arena, &kept, all.items[i], lie);
    return kept;
}

/* number([sum(said[g]) mod 2 for g in [[4, 5, 6, 7], ...]], 2) */
static Expr *parities_as_number(const Sample *sample, Expr *answers, Checks checks) {
    Arena *arena = sample->arena;
    Expr *groups = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (size_t i = 0; i < checks.count; i++) {
        Expr *group = expr_compound(arena, EXPR_LIST, NULL, 0);
        for (int64_t k = 0; k < MOST_ANSWERS; k++)
            if (checks.items[i].group >> k & 1) ARRAY_PUSH(arena, &group->parts, expr_small(arena, k + 1));
        ARRAY_PUSH(arena, &groups->parts, group);
    }
    Expr *name = make_loop_name(arena, &sample->search->names, "gh");
    Expr *parity =
        expr_with(arena, expr_call_on(arena, BUILTIN_SUM, expr_item(arena, answers, name)), OPERATOR_MOD, 2);
    return make_call_in_base(arena, BUILTIN_NUMBER, expr_each(arena, parity, name, groups, NULL), 2);
}

/* [said[i] != (i = place) for i in 1..7] */
static Expr *put_right(const Sample *sample, Expr *answers, const Expr *place, int64_t count) {
    Arena *arena = sample->arena;
    Expr *name = make_loop_name(arena, &sample->search->names, "ijk");
    Expr *is_lie = expr_operator(arena, OPERATOR_EQUAL, name, make_moved_inwards(arena, place));
    Expr *truth = expr_operator(arena, OPERATOR_NOT_EQUAL, expr_item(arena, answers, name), is_lie);
    return expr_each(arena, truth, name, make_range(arena, 1, expr_small(arena, count)), NULL);
}

static Expr *solve_knowing(const Task *task, const Column *goal, Expr *known) {
    Sample *sample = sample_knowing_nothing(task->sample);
    sample_add_known(sample, known);
    Expr *sum = solve_goal(sample, goal, LEVEL_LINEAR, task->limit);
    return sum ? sum : solve_goal(sample, goal, LEVEL_SEARCH, task->limit);
}

static void try_lie(Task *task, const Column *answers, const Column *lie) {
    const Sample *sample = task->sample;
    const Checks all = all_checks(sample, answers, lie);
    if (all.count == 0 || all.count > MOST_CHECKS) return;
    const Checks checks = needed_checks(sample->arena, all, lie);
    Expr *place =
        checks.count ? solve_knowing(task, lie, parities_as_number(sample, answers->expr, checks)) : NULL;
    if (!place || task_offer_trusted(task, place)) return;
    task_offer_trusted(task,
                       solve_knowing(task, task->goal, put_right(sample, answers->expr, place, lie->high)));
}

void find_lie(Task *task) {
    Sample *sample = task->sample;
    for (size_t i = 0; i < sample->lists.count && i < MOST_LISTS && sample->depth == 0; i++) {
        const Column *answers = sample->lists.items[i];
        const Contents contents = column_contents(sample, answers);
        const size_t count = column_common_length(sample, answers);
        if (!contents.are_tame || contents.low != 0 || contents.high != 1 || count < FEWEST_ANSWERS ||
            count > MOST_ANSWERS)
            continue;
        const Columns secrets = sample_clues(sample)->secrets;
        for (size_t k = 0; k < secrets.count; k++) {
            const Column *lie = secrets.items[k];
            if (column_has_no_gaps(lie) && lie->high == (int64_t)count && (lie->low == 0 || lie->low == 1))
                try_lie(task, answers, lie);
        }
    }
}
