#include "report/crowd.h"

#include "base/unicode.h"
#include "explain/recipe/recipe.h"
#include "report/report.h"
#include "report/values.h"
#include "syntax/expr.h"

enum { LONGEST_BAR = 40 };

json_t *report_crowd_json(const CrowdRun *run, const Fuel *fuel) {
    Arena *arena = run->arena;
    const Tally *tally = &run->tally;
    const Program *program = run->crowd.program;
    /* With no rule, nobody is revealed rightly. */
    const uint64_t right = run->has_rules ? tally->right : 0;
    json_t *object = json_pack("{sIsIsIsI}", "spectators", (json_int_t)tally->spectators, "right",
                               (json_int_t)right, "wrong", (json_int_t)(tally->wrong + tally->right - right),
                               "stuck", (json_int_t)tally->stuck);
    if (tally->unfinished) report_set_count(object, "unfinished", tally->unfinished);
    const Spectator *firsts[] = {tally->first_wrong, tally->first_stuck};
    for (size_t i = 0; i < COUNT_OF(firsts); i++)
        if (firsts[i])
            json_object_set_new(object, i ? "smallest_stuck" : "smallest_wrong",
                                report_names_json(arena, program, &program->choices, firsts[i]->names));
    if (!run->has_rules || !tally->spectators)
        report_set_text(object, "summary", report_headline(run->arena, run->verdict, NULL, fuel));
    return object;
}

static const char *targets_string(Arena *arena, const Program *program, const List *targets) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < targets->count; i++)
        buffer_format(&out, "%s%s", i ? ", " : "", report_target_value(arena, program, i, targets->items[i]));
    return buffer_string(&out);
}

/* One for each target: the targets themselves, or their rules. */
static const char *exprs_string(Arena *arena, const Program *program, const Expr *const *exprs) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < program->targets.count; i++)
        buffer_format(&out, "%s%s", i ? ", " : "",
                      report_shortened(arena, recipe_formula(arena, program, i, exprs[i])));
    return buffer_string(&out);
}

static void add_headline(Layout *out, const CrowdRun *run) {
    Arena *arena = run->arena;
    const Tally *tally = &run->tally;
    Buffer words = {.arena = arena};
    if (run->simulation.draws)
        buffer_format(&words, "Ran %s random spectator%s", format_count(arena, tally->spectators),
                      tally->spectators == 1 ? "" : "s");
    else
        buffer_format(&words, "Ran %s", report_everyone(arena, tally->spectators));
    const struct {
        uint64_t count;
        const char *style, *words;
    } parts[] = {
        {tally->right, run->has_rules ? STYLE_GOOD : "", run->has_rules ? "revealed rightly" : "finished"},
        {tally->wrong, STYLE_BAD, "revealed wrongly"},
        {tally->stuck, STYLE_BAD, "stuck"},
        {tally->unfinished, STYLE_DOUBT, "unfinished"}};
    for (size_t i = 0, shown = 0; i < COUNT_OF(parts); i++)
        if (parts[i].count)
            buffer_format(&words, "%s%s%s %s" STYLE_PLAIN, shown++ ? ", " : ": ", parts[i].style,
                          format_count(arena, parts[i].count), parts[i].words);
    layout_add(out, "sentence", "%s.\n", words.bytes);
}

static void add_wrong(Layout *out, const CrowdRun *run, const Fuel *fuel) {
    Arena *arena = run->arena;
    const Program *program = run->crowd.program;
    const Spectator *wrong = run->tally.first_wrong;
    const char *who = report_shortened(arena, spectator_choices_string(arena, program, wrong));
    for (size_t i = 0; i < program->targets.count; i++) {
        const Value revealed = evaluate(arena, program, run->simulation.rules[i], wrong->names, fuel);
        if (value_equal(revealed, wrong->targets[i])) continue;
        if (value_is_fault(revealed))
            layout_add(out, "sentence", "Smallest wrong:  %s: the rule cannot be worked out, since %s.\n",
                       who, fault_cause(arena, revealed.fault));
        else
            layout_add(out, "sentence", "Smallest wrong:  %s: the rule gives %s, not %s.\n", who,
                       report_target_value(arena, program, i, revealed),
                       report_target_value(arena, program, i, wrong->targets[i]));
        return;
    }
}

static void add_histogram(Layout *out, const CrowdRun *run, const char *heading) {
    Arena *arena = run->arena;
    const Bins *bins = &run->tally.histogram;
    uint64_t most = 0;
    for (size_t i = 0; i < bins->count; i++) most = bins->items[i].count > most ? bins->items[i].count : most;
    if (most <= 1) return; /* a bar for each spectator shows nothing */
    const int width = (int)unicode_width(format_count(arena, most));
    TextColumns table = {.arena = arena, .count = 2, .gap = 2};
    columns_add(&table, format_string(arena, STYLE_BOLD "%s" STYLE_PLAIN, heading));
    columns_add(&table, STYLE_BOLD "spectators" STYLE_PLAIN);
    for (size_t i = 0; i < bins->count; i++) {
        const Bin *bin = &bins->items[i];
        Buffer bar = {.arena = arena};
        buffer_format(&bar, "%*s  ", width, format_count(arena, bin->count));
        buffer_repeat(&bar, "#", 1 + (size_t)((LONGEST_BAR - 1) * ((double)bin->count / (double)most)));
        columns_add(&table, targets_string(arena, run->crowd.program, bin->targets.list));
        columns_add(&table, buffer_string(&bar));
    }
    layout_blank_line(out);
    layout_table(out, "table", &table);
}

void report_crowd_text(Layout *out, const CrowdRun *run, const Fuel *fuel) {
    Arena *arena = run->arena;
    const Program *program = run->crowd.program;
    const Tally *tally = &run->tally;
    const Simulation *simulation = &run->simulation;
    const char *targets = exprs_string(arena, program, (const Expr *const *)program->targets.items);
    if (tally->spectators)
        add_headline(out, run);
    else
        layout_add(out, "sentence", "No spectator was found.\n");
    if (simulation->pool.count)
        layout_add(out, "sentence",
                   "Nearly every choice is ruled out, so all were drawn among the %s that a search found.\n",
                   format_count(arena, simulation->pool.count));
    if (run->has_rules && tally->spectators)
        layout_add(out, "sentence", "Rule:  %s = %s\n", targets,
                   exprs_string(arena, program, simulation->rules));
    else
        layout_add(out, "sentence", "%s%s\n", tally->spectators ? "There is no rule to reveal by.\n" : "",
                   report_headline(arena, run->verdict, NULL, fuel));
    if (tally->first_wrong) add_wrong(out, run, fuel);
    if (tally->first_stuck)
        layout_add(out, "sentence", "Smallest stuck:  %s.\n",
                   report_stop(arena, program, tally->first_stuck));
    if (tally->first_unfinished)
        layout_add(out, "sentence", "Smallest unfinished:  %s.\n",
                   report_stop(arena, program, tally->first_unfinished));
    add_histogram(out, run, targets);
    if (simulation->draws && run->seed_is_fresh) report_seed(out, "crowd", simulation->seed);
}
