/* The answers are yeses and noes with at most one lie among them. Whether certain groups have an odd number
 * of yeses tells the place of the lie, and the goal follows once that answer is put right. */
#include "rules/data/encodings.h"
#include "rules/finders/finders.h"

enum { FEWEST_ANSWERS = 5, MOST_ANSWERS = 15, MOST_CHECKS = 1024 };

/* A set of places, as bits: of answers from the first, or of the lie from 0. */
typedef uint32_t Places;

/* A group of answers whose parity depends on the place of the lie alone. */
typedef struct Check {
    Places group;
    Places odd; /* the places of the lie that make it odd */
} Check;

typedef ARRAY(Check) Checks;

static Places *yeses_by_row(const Dataset *data, const Column *answers) {
    Places *yeses = ARENA_ARRAY(data->arena, Places, data->count);
    for (size_t row = 0; row < data->count; row++) {
        const List *list = answers->values[row].list;
        for (size_t k = 0; k < list->count; k++) yeses[row] |= (Places)list->items[k].small << k;
    }
    return yeses;
}

static Checks all_checks(const Dataset *data, const Column *answers, const Column *lie) {
    const Places *yeses = yeses_by_row(data, answers);
    Checks checks = {0};
    for (Places group = 1; group >> lie->high == 0; group++) {
        Places seen[2] = {0, 0};
        size_t row = 0;
        for (; row < data->count && !(seen[0] & seen[1]); row++)
            seen[__builtin_parity(group & yeses[row])] |= (Places)1 << lie->integers[row];
        if (!(seen[0] & seen[1])) ARRAY_PUSH(data->arena, &checks, (Check){group, seen[1]});
        if (!search_burn(data->search, 4 * row)) break;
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
static Expr *parities_as_number(const Dataset *data, Expr *answers, Checks checks) {
    Arena *arena = data->arena;
    Expr *groups = expr_compound(arena, EXPR_LIST, NULL, 0);
    for (size_t i = 0; i < checks.count; i++) {
        Expr *group = expr_compound(arena, EXPR_LIST, NULL, 0);
        for (int64_t k = 0; k < MOST_ANSWERS; k++)
            if (checks.items[i].group >> k & 1) ARRAY_PUSH(arena, &group->parts, expr_small(arena, k + 1));
        ARRAY_PUSH(arena, &groups->parts, group);
    }
    Expr *name = dataset_loop_name(data, "gh");
    Expr *parity =
        expr_with(arena, expr_call_on(arena, BUILTIN_SUM, expr_item(arena, answers, name)), OPERATOR_MOD, 2);
    return rule_call_in_base(arena, BUILTIN_NUMBER, expr_each(arena, parity, name, groups, NULL), 2);
}

/* [said[i] != (i = place) for i in 1..7] */
static Expr *put_right(const Dataset *data, Expr *answers, const Expr *place, int64_t count) {
    Arena *arena = data->arena;
    Expr *name = dataset_loop_name(data, "ijk");
    Expr *is_lie = expr_operator(arena, OPERATOR_EQUAL, name, rule_moved_inwards(arena, place));
    Expr *truth = expr_operator(arena, OPERATOR_NOT_EQUAL, expr_item(arena, answers, name), is_lie);
    return expr_each(arena, truth, name, rule_range(arena, 1, expr_small(arena, count)), NULL);
}

static Expr *solve_knowing(const Problem *problem, const Column *goal, Expr *known) {
    Dataset *data = dataset_knowing(problem->data, known);
    Expr *sum = solve_goal(data, goal, TIER_LINEAR, problem->limit);
    return sum ? sum : solve_goal(data, goal, TIER_SEARCH, problem->limit);
}

static void try_lie(Problem *problem, const Column *answers, const Column *lie) {
    const Dataset *data = problem->data;
    const Checks all = all_checks(data, answers, lie);
    if (all.count == 0 || all.count > MOST_CHECKS) return;
    const Checks checks = needed_checks(data->arena, all, lie);
    Expr *place =
        checks.count ? solve_knowing(problem, lie, parities_as_number(data, answers->expr, checks)) : NULL;
    if (!place || problem_offer_conclusive(problem, place)) return;
    problem_offer_conclusive(
        problem, solve_knowing(problem, problem->goal, put_right(data, answers->expr, place, lie->high)));
}

void find_by_syndrome(Problem *problem) {
    Dataset *data = problem->data;
    for (size_t i = 0; i < data->lists.count && i < MOST_LISTS && data->depth == 0; i++) {
        const Column *answers = data->lists.items[i];
        const Contents contents = column_contents(data, answers);
        const size_t count = column_common_length(data, answers);
        if (!contents.fit_words || contents.low != 0 || contents.high != 1 || count < FEWEST_ANSWERS ||
            count > MOST_ANSWERS)
            continue;
        const Columns secrets = dataset_encodings(data)->secrets;
        for (size_t k = 0; k < secrets.count; k++) {
            const Column *lie = secrets.items[k];
            if (column_has_no_gaps(lie) && lie->high == (int64_t)count && (lie->low == 0 || lie->low == 1))
                try_lie(problem, answers, lie);
        }
    }
}
