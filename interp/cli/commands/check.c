#include "cli/scripts/input.h"
#include "cli/scripts/search.h"
#include "cli/system/progress.h"
#include "cli/system/style.h"
#include "crowd/jobs.h"
#include "report/report.h"

#include <pthread.h>

/* In the order of the summary. */
typedef enum Mark {
    MARK_WORKS,
    MARK_FLAWED,
    MARK_FAILS,
    MARK_NOT_FLAWED,
    MARK_UNDECIDED,
    MARK_ERROR,
    MARK_COUNT
} Mark;

typedef struct MarkWords {
    BachetStatus status;
    const char *label, *of_one, *of_many, *key;
} MarkWords;

static const MarkWords MARKS[MARK_COUNT] = {
    [MARK_WORKS] = {BACHET_WORKS, STYLE_GOOD "ok       ", "works", "work", "works"},
    [MARK_FLAWED] = {BACHET_WORKS, STYLE_GOOD "ok       ", "fails as marked", "fail as marked",
                     "fails_as_marked"},
    [MARK_FAILS] = {BACHET_FAILS, STYLE_BAD "FAILS    ", "fails", "fail", "fails"},
    [MARK_NOT_FLAWED] = {BACHET_FAILS, STYLE_BAD "WORKS    ", "works though marked flawed",
                         "work though marked flawed", "works_though_marked"},
    [MARK_UNDECIDED] = {BACHET_UNDECIDED, STYLE_DOUBT "UNDECIDED", "is undecided", "are undecided",
                        "undecided"},
    [MARK_ERROR] = {BACHET_ERROR, STYLE_BAD "ERROR    ", "has an error", "have errors", "errors"},
};

typedef struct Finding {
    const char *name;
    Diagnostics diagnostics; /* with the verdict's error, if it is one */
    Verdict verdict;         /* VERDICT_ERROR, with no program, if the script does not compile */
} Finding;

/* What is to be printed of a finding, once those before it are. */
typedef struct Entry {
    const char *line, *messages; /* NULL until the script is judged */
    json_t *json;
} Entry;

typedef struct Check {
    Strings scripts;
    unsigned jobs_for_each;
    pthread_mutex_t lock; /* over the rest, and the invocation's arena and streams */
    Invocation *invocation;
    Entry *entries;
    size_t judged, printed;
    size_t counts[MARK_COUNT];
} Check;

static Mark mark_of(const Verdict *verdict) {
    switch (verdict->kind) {
    case VERDICT_WORKS: return verdict->program->flawed ? MARK_NOT_FLAWED : MARK_WORKS;
    case VERDICT_FAILS: return verdict->program->flawed ? MARK_FLAWED : MARK_FAILS;
    case VERDICT_UNDECIDED: return MARK_UNDECIDED;
    default: return MARK_ERROR;
    }
}

static const char *first_error(const Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity == SEVERITY_ERROR) return diagnostics->list.items[i].message;
    return "";
}

static const char *detail_of(Arena *arena, const Finding *finding, Mark mark, const Fuel *fuel) {
    const Verdict *verdict = &finding->verdict;
    switch (mark) {
    case MARK_WORKS: return format_string(arena, "works, %s", report_proof(arena, verdict));
    case MARK_FLAWED: return format_string(arena, "fails as marked (%s)", reason_name(verdict->reason));
    case MARK_FAILS: return report_failure(arena, verdict, NULL, fuel);
    case MARK_NOT_FLAWED: return "marked flawed, yet proved to work";
    case MARK_UNDECIDED: return verdict->obstacle ? verdict->obstacle : "no proof and no counterexample";
    default: return first_error(&finding->diagnostics);
    }
}

static json_t *finding_json(Invocation *invocation, const Finding *finding, Mark mark, const Fuel *fuel) {
    json_t *object = json_pack("{sosb}", "path", report_text_json(finding->name), "ok",
                               MARKS[mark].status == BACHET_WORKS);
    if (mark != MARK_ERROR)
        json_object_set_new(object, "flawed", json_boolean(finding->verdict.program->flawed));
    json_object_update_new(
        object, mark == MARK_ERROR ? report_errors_json(&finding->diagnostics)
                                   : report_verdict_json(invocation->arena, &finding->verdict, NULL, fuel));
    return object;
}

static Finding judge(Arena *arena, const Check *check, const char *name, const Fuel *fuel) {
    Finding finding = {name ? name : "-e", {.arena = arena}, {.kind = VERDICT_ERROR}};
    const Source *source = name ? script_input(arena, name, &finding.diagnostics)
                                : script_inline(arena, check->invocation->inline_text);
    const Program *program = source ? program_compile(arena, source, &finding.diagnostics) : NULL;
    if (!program) return finding;
    const DeriveOptions options = {.need = NEED_VERDICT, .jobs = check->jobs_for_each};
    finding.verdict = derive(arena, program, options, fuel);
    if (finding.verdict.kind == VERDICT_ERROR) diagnostics_add(&finding.diagnostics, finding.verdict.error);
    return finding;
}

static void record(Check *check, const Finding *finding, Entry *entry, const Fuel *fuel) {
    Invocation *invocation = check->invocation;
    const Mark mark = mark_of(&finding->verdict);
    Buffer messages = {.arena = invocation->arena};
    if (!invocation->json || mark != MARK_ERROR)
        report_diagnostics(&messages, &finding->diagnostics, style_wanted(stderr));
    entry->messages = buffer_string(&messages);
    entry->line = format_string(invocation->arena, "%s" STYLE_PLAIN " %s: %s\n", MARKS[mark].label,
                                finding->name, detail_of(finding->diagnostics.arena, finding, mark, fuel));
    if (invocation->json) entry->json = finding_json(invocation, finding, mark, fuel);
    check->counts[mark]++;
    check->judged++;
}

static void print_ready(Check *check) {
    for (; check->printed < check->scripts.count && check->entries[check->printed].line; check->printed++) {
        const Entry *entry = &check->entries[check->printed];
        if (!check->invocation->json) output_text(check->invocation, entry->line);
        if (*entry->messages) output_messages(check->invocation, entry->messages);
    }
}

/* Whatever one script is busy with, the progress shown is that of them all. */
static void show_progress(void *context, const char *activity, uint64_t done, uint64_t total) {
    (void)activity, (void)done, (void)total;
    Check *check = context;
    (void)pthread_mutex_lock(&check->lock);
    fuel_report(&check->invocation->unlimited, "checking scripts", check->judged, check->scripts.count);
    (void)pthread_mutex_unlock(&check->lock);
}

static bool check_one(void *context, const Worker *worker, uint64_t task) {
    Check *check = context;
    Meter meter = worker->meter;
    meter.supervisor.show_progress =
        check->invocation->unlimited.meter->supervisor.show_progress ? show_progress : NULL;
    meter.supervisor.context = check;
    const Fuel unlimited = fuel_unlimited(&meter);
    const Fuel fuel = fuel_for_timeout(&unlimited, check->invocation->timeout);
    Arena arena = {0};
    const Finding finding = judge(&arena, check, check->scripts.items[task], &fuel);
    const Fuel wording = fuel_for_wording(&fuel);
    meter.supervisor.show_progress = NULL;
    (void)pthread_mutex_lock(&check->lock);
    if (!invocation_interrupted(check->invocation)) record(check, &finding, &check->entries[task], &wording);
    print_ready(check);
    (void)pthread_mutex_unlock(&check->lock);
    arena_free(&arena);
    return true;
}

static void print_summary(const Check *check) {
    Invocation *invocation = check->invocation;
    const size_t total = check->scripts.count;
    if (invocation->json) {
        json_t *scripts = json_array();
        for (size_t i = 0; i < total; i++) json_array_append(scripts, check->entries[i].json);
        json_t *object = json_pack("{so}", "scripts", scripts);
        for (size_t mark = 0; mark < MARK_COUNT; mark++)
            report_set_count(object, MARKS[mark].key, check->counts[mark]);
        output_json(invocation, object);
        return;
    }
    Buffer counts = {.arena = invocation->arena};
    for (size_t mark = 0; mark < MARK_COUNT; mark++)
        if (check->counts[mark])
            buffer_format(&counts, "%s %zu %s", counts.length ? "," : "", check->counts[mark],
                          check->counts[mark] == 1 ? MARKS[mark].of_one : MARKS[mark].of_many);
    if (total > 1)
        output_text(invocation,
                    format_string(invocation->arena, "%zu scripts:%s\n", total, buffer_string(&counts)));
}

static BachetStatus worst_status(const Check *check) {
    if (check->counts[MARK_ERROR]) return BACHET_ERROR;
    if (check->counts[MARK_FAILS] || check->counts[MARK_NOT_FLAWED]) return BACHET_FAILS;
    return check->counts[MARK_UNDECIDED] ? BACHET_UNDECIDED : BACHET_WORKS;
}

static BachetStatus run(Invocation *invocation) {
    unsigned asked_jobs = 0;
    Check check = {.invocation = invocation, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!invocation_jobs(invocation, &asked_jobs) || !script_search(invocation, &check.scripts))
        return BACHET_ERROR;
    const size_t total = check.scripts.count;
    const unsigned jobs = jobs_count(asked_jobs);
    check.jobs_for_each = jobs > total ? jobs / (unsigned)total : 1;
    check.entries = ARENA_ARRAY(invocation->arena, Entry, total);
    progress_begin(&invocation->unlimited);
    work_share(&(Tasks){.run = check_one,
                        .context = &check,
                        .tasks = total,
                        .jobs = jobs,
                        .is_long = true,
                        .fuel = &invocation->unlimited});
    progress_end(&invocation->unlimited);
    if (!invocation_interrupted(invocation)) print_summary(&check);
    for (size_t i = 0; i < total; i++) json_decref(check.entries[i].json);
    return worst_status(&check);
}

static const Option OPTIONS[] = {JOBS_OPTION};

const Command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "the verdict on every script in those files and folders",
    .examples = "bachet check examples\n"
                "bachet check --timeout 60 first.trick second.trick\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = run,
};
