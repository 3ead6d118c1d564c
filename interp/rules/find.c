/* The search for one target's rule: guess on some of the evidence, try the guess on the rest, ask the judge,
 * and guess again with whoever broke it. */
#include "rules/find.h"

#include "base/random.h"
#include "rules/finder.h"
#include "rules/table.h"

enum {
    TINY_SIZE = 5,
    USUAL_ROWS = 160,
    ROWS_FOR_EACH_COLUMN = 3,
    MOST_ROWS = 1200,
    MOST_QUICK_ROUNDS = 3,
    MOST_ROUNDS = 40,
    ROUNDS_BEFORE_MORE_EVIDENCE = 3,
    MISFITS_IN_A_ROUND = 12,
    MOST_FORMS_REFUSED = 3,
    MOST_ENDLESS_ROWS = 100000,
    MOST_TABLE_ENTRIES = 250000,
    /* A unit of work takes a nanosecond or two. */
    QUICK_WORK = 3000000,
    WORK_IN_A_ROUND = 120000000,
    FULL_WORK = 400000000,
};

/* The rounds of guessing and asking, for one target. */
typedef struct Quest {
    Search search;
    const Judge *judge;
    Effort effort;
    Indices rows; /* the spectators that the finders see, by their places in the evidence */
    RuleForms refused;
    uint64_t work_left;
    bool stopped;
} Quest;

static const Spectators *spectators_of(const Quest *quest) {
    return &quest->search.evidence->spectators;
}

static void add_row(Quest *quest, size_t place) {
    for (size_t i = 0; i < quest->rows.count; i++)
        if (quest->rows.items[i] == place) return;
    ARRAY_PUSH(quest->search.arena, &quest->rows, place);
}

/* The smallest spectators, who show the edges, and others from all over the evidence. */
static void add_rows(Quest *quest, size_t wanted) {
    const size_t count = spectators_of(quest)->count;
    const bool all = count <= wanted + wanted / 2;
    for (size_t i = 0; i < (all ? count : wanted / 4); i++) add_row(quest, i);
    Random random = {wanted};
    for (size_t i = wanted / 4; !all && i < wanted; i++) add_row(quest, (size_t)random_below(&random, count));
    add_row(quest, count - 1);
}

static void look_further(Quest *quest, size_t wanted) {
    if (!quest->search.evidence->complete && spectators_of(quest)->count < wanted)
        quest->judge->gather(quest->judge->context, wanted);
    add_rows(quest, wanted);
}

static size_t rows_needed(const Quest *quest) {
    const Program *program = quest->search.evidence->program;
    const Spectators *spectators = spectators_of(quest);
    size_t columns = 0;
    for (size_t i = 0; i < program->known.count; i++) {
        const Value known = spectators->items[spectators->count - 1]->names[program->known.items[i]];
        columns += known.kind == VALUE_LIST ? known.list->weight : 1;
    }
    const size_t rows = ROWS_FOR_EACH_COLUMN * columns;
    return rows < USUAL_ROWS ? USUAL_ROWS : rows < MOST_ROWS ? rows : MOST_ROWS;
}

static Task task_on(Arena *arena, Quest *quest, Indices places) {
    const Value **rows = ARENA_ARRAY(arena, const Value *, places.count);
    Value *targets = ARENA_ARRAY(arena, Value, places.count);
    for (size_t i = 0; i < places.count; i++) {
        const Spectator *spectator = spectators_of(quest)->items[places.items[i]];
        rows[i] = spectator->names;
        targets[i] = spectator->targets[quest->search.target];
    }
    Sample *sample = sample_new(arena, &quest->search, rows, places.count);
    sample->complete = quest->search.evidence->complete && places.count == spectators_of(quest)->count;
    return (Task){.sample = sample,
                  .goal = column_of_values(sample, targets),
                  .limit = COST_UNLIMITED,
                  .is_target = true,
                  .refused = &quest->refused};
}

/* A rule that a longer search could hardly better: a tiny one, or a plain sum that many rows bear out. */
static Expr *plainly_best(Task *task) {
    task->level = LEVEL_LINEAR;
    task_solve(task);
    if (task->goal->variety == 1) return task->best;
    if (task_is_content(task) && rule_is_snug(task->best) && !(rule_form(task->best) & RULE_FORM_LOOP) &&
        (expr_size(task->best) <= TINY_SIZE || task->sample->count > expr_size(task->best) / 2 + 4))
        return task->best;
    if (!task->best) find_relation(task);
    return task_is_content(task) && expr_size(task->best) <= TINY_SIZE ? task->best : NULL;
}

static Expr *best_of_all(Task *task) {
    task->level = LEVEL_ALL;
    task_solve(task);
    return task->best;
}

static Expr *guess(Quest *quest) {
    Search *search = &quest->search;
    const uint64_t work = quest->work_left < WORK_IN_A_ROUND ? quest->work_left : WORK_IN_A_ROUND;
    search->work_left = work;
    Arena arena = {0};
    Task task = task_on(&arena, quest, quest->rows);
    Expr *rule = quest->effort == EFFORT_QUICK ? plainly_best(&task) : best_of_all(&task);
    if (rule) rule = expr_copy(search->arena, rule);
    arena_free(&arena);
    quest->work_left -= work - search->work_left;
    return rule;
}

/* Shows the finders some of those whom the rule does not fit. */
static bool fits_evidence(Quest *quest, const Expr *rule) {
    const Search *search = &quest->search;
    size_t misfits = 0;
    for (size_t i = spectators_of(quest)->count; i-- > 0 && misfits < MISFITS_IN_A_ROUND;) {
        const Spectator *spectator = spectators_of(quest)->items[i];
        if (search_rule_gives(search, rule, spectator->names, spectator->targets[search->target])) continue;
        add_row(quest, i);
        misfits++;
    }
    return misfits == 0;
}

static bool is_upheld(Quest *quest, Expr *rule) {
    Search *search = &quest->search;
    const bool all_seen = quest->rows.count == spectators_of(quest)->count;
    const bool fits = all_seen || fits_evidence(quest, rule);
    const Ruling ruling =
        fits ? quest->judge->judge(quest->judge->context, search->target, rule) : RULING_BROKEN;
    if (ruling == RULING_BROKEN) ARRAY_PUSH(search->arena, &search->near_misses, rule);
    /* The finders must see who broke it; if the evidence shows nobody, another round would guess the same. */
    if (ruling == RULING_BROKEN && fits) quest->stopped = fits_evidence(quest, rule);
    if (ruling == RULING_UNKNOWN) ARRAY_PUSH(search->arena, &quest->refused, rule_form(rule));
    if (ruling == RULING_STOP || quest->refused.count == MOST_FORMS_REFUSED) quest->stopped = true;
    return ruling == RULING_HOLDS;
}

static bool may_go_on(const Quest *quest) {
    return !quest->stopped && !fuel_is_out(quest->search.fuel);
}

static Expr *guess_and_ask(Quest *quest) {
    const bool full = quest->effort == EFFORT_FULL;
    size_t wanted = rows_needed(quest);
    if (full)
        look_further(quest, wanted);
    else
        add_rows(quest, USUAL_ROWS / 2);
    for (size_t round = 1; round <= (full ? MOST_ROUNDS : MOST_QUICK_ROUNDS); round++) {
        if (!may_go_on(quest) || quest->work_left == 0) break;
        Expr *rule = guess(quest);
        if (rule && is_upheld(quest, rule)) return rule;
        const size_t before = quest->rows.count;
        if (full && wanted < MOST_ROWS && may_go_on(quest) &&
            (!rule || round % ROUNDS_BEFORE_MORE_EVIDENCE == 0)) {
            wanted = rule && 3 * wanted < MOST_ROWS ? 3 * wanted : MOST_ROWS;
            look_further(quest, wanted);
        }
        if (!rule && (quest->rows.count == before || quest->refused.count > 0)) break;
    }
    return NULL;
}

static Expr *table_of_evidence(Quest *quest) {
    Search *search = &quest->search;
    search->work_left = UINT64_MAX;
    Arena arena = {0};
    Indices all = {0};
    for (size_t i = 0; i < spectators_of(quest)->count; i++) ARRAY_PUSH(&arena, &all, i);
    Task task = task_on(&arena, quest, all);
    Columns keys = task.sample->knowns;
    if (table_needed_keys(task.sample, task.goal, &keys))
        task_accept(
            &task, table_on(task.sample, task.goal, keys, task.sample->complete ? all.count : all.count / 2));
    search->work_left = WORK_IN_A_ROUND;
    if (!task.sample->complete) find_table(&task);
    find_by_open_choices(&task);
    find_leftover(&task);
    Expr *rule = task.best ? expr_copy(search->arena, task.best) : NULL;
    arena_free(&arena);
    return rule;
}

/* The last resort: a table of everything that the performer can be told or, where that has no end, of as much
 * as it takes for the entries to repeat. */
static Expr *tabulate(Quest *quest) {
    const Judge *judge = quest->judge;
    const Evidence *evidence = quest->search.evidence;
    if (!evidence->complete) judge->gather(judge->context, SIZE_MAX);
    for (size_t rows = 4 * (size_t)MOST_ROWS; rows <= MOST_ENDLESS_ROWS && may_go_on(quest); rows *= 4) {
        if (!evidence->complete) judge->gather(judge->context, rows);
        Expr *rule = evidence->spectators.count <= MOST_TABLE_ENTRIES ? table_of_evidence(quest) : NULL;
        const Ruling ruling = rule ? judge->judge(judge->context, quest->search.target, rule) : RULING_STOP;
        if (ruling != RULING_BROKEN) return ruling == RULING_HOLDS ? rule : NULL;
    }
    return NULL;
}

Expr *find_rule(Arena *arena, const Evidence *evidence, size_t target, Effort effort, const Judge *judge,
                const Fuel *fuel) {
    if (evidence->spectators.count == 0) return NULL;
    Arena lasting = {0};
    Arena scratch = {0};
    Quest quest = {.search = {.evidence = evidence,
                              .fuel = fuel,
                              .target = target,
                              .arena = &lasting,
                              .scratch = &scratch},
                   .judge = judge,
                   .effort = effort,
                   .work_left = effort == EFFORT_QUICK ? QUICK_WORK : FULL_WORK};
    const Program *program = evidence->program;
    for (size_t i = 0; i < program->names.count; i++)
        if (program->names.items[i].name)
            ARRAY_PUSH(&lasting, &quest.search.names, program->names.items[i].name);
    Expr *rule = guess_and_ask(&quest);
    if (!rule && effort == EFFORT_FULL && may_go_on(&quest)) rule = tabulate(&quest);
    if (rule) rule = expr_copy(arena, rule);
    arena_free(&scratch);
    arena_free(&lasting);
    return rule;
}
