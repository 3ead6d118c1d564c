/* A command's options, time and errors. */
#include "base/limits.h"
#include "base/random.h"
#include "cli/command.h"
#include "cli/system/progress.h"
#include "cli/system/style.h"
#include "report/report.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static const double SHARE_FOR_THE_VERDICT = 0.85;
enum { FRESH_SEEDS = 1000000000 };

const char *invocation_option(const Invocation *invocation, const char *name) {
    const Command *command = invocation->command;
    for (size_t i = 0; i < command->option_count; i++)
        if (strcmp(command->options[i].name, name) == 0) return invocation->values[i];
    return NULL;
}

/* As the command's help shows it first. */
static const char *option_spelling(const Invocation *invocation, const char *name) {
    const Command *command = invocation->command;
    for (size_t i = 0; i < command->option_count; i++)
        if (strcmp(command->options[i].name, name) == 0 && command->options[i].letter)
            return format_string(invocation->arena, "-%c", command->options[i].letter);
    return format_string(invocation->arena, "--%s", name);
}

/* Digits, which `_` may separate as in a script. */
static bool parse_count(const char *text, uint64_t *number) {
    *number = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '_' && at > text) continue;
        if (*at < '0' || *at > '9' || __builtin_mul_overflow(*number, 10U, number) ||
            __builtin_add_overflow(*number, (unsigned)(*at - '0'), number))
            return false;
    }
    return *text != '\0';
}

bool invocation_count(Invocation *invocation, const char *name, uint64_t least, uint64_t most,
                      uint64_t *number) {
    const char *text = invocation_option(invocation, name);
    if (!text) return true;
    uint64_t parsed = 0;
    if (parse_count(text, &parsed) && parsed >= least && parsed <= most) {
        *number = parsed;
        return true;
    }
    invocation_error(invocation, "%s takes a whole number from %s to %s, in plain digits, not \"%s\"",
                     option_spelling(invocation, name), format_count(invocation->arena, least),
                     format_count(invocation->arena, most), text);
    return false;
}

bool invocation_seed(Invocation *invocation, uint64_t *seed) {
    struct timespec now;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    Random random = random_stream((uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec, (uint64_t)getpid());
    /* Short enough to type again. */
    *seed = random_below(&random, FRESH_SEEDS);
    return invocation_count(invocation, "seed", 0, UINT64_MAX, seed);
}

bool invocation_jobs(Invocation *invocation, unsigned *jobs) {
    uint64_t asked = 0;
    const bool is_valid = invocation_count(invocation, "jobs", 1, LIMIT_JOBS, &asked);
    *jobs = (unsigned)asked;
    return is_valid;
}

Fuel invocation_fuel(const Invocation *invocation) {
    progress_clear(&invocation->unlimited);
    return fuel_for_timeout(&invocation->unlimited, invocation->timeout);
}

bool invocation_interrupted(const Invocation *invocation) {
    return fuel_is_cancelled(&invocation->unlimited);
}

void invocation_report(Invocation *invocation, const Diagnostics *diagnostics) {
    if (!diagnostics->list.count) return;
    if (invocation->json && diagnostics->errors) {
        output_json(invocation, report_errors_json(diagnostics));
        return;
    }
    Buffer out = {.arena = invocation->arena};
    report_diagnostics(&out, diagnostics, style_wanted(stderr));
    output_messages(invocation, buffer_string(&out));
}

BachetStatus invocation_error_at(Invocation *invocation, Span span, const char *message, const char *hint) {
    Diagnostics diagnostics = {.arena = invocation->arena};
    diagnostics_add(&diagnostics, (Diagnostic){.span = span, .message = message, .hint = hint});
    invocation_report(invocation, &diagnostics);
    return BACHET_ERROR;
}

BachetStatus invocation_error(Invocation *invocation, const char *format, ...) {
    Buffer message = {.arena = invocation->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    return invocation_error_at(invocation, (Span){0}, buffer_string(&message), NULL);
}

Verdict invocation_verdict(Invocation *invocation, const Program *program, DeriveOptions options,
                           const Fuel *fuel) {
    const Fuel most = fuel_share(fuel, SHARE_FOR_THE_VERDICT);
    progress_begin(fuel);
    const Verdict verdict = derive(invocation->arena, program, options, &most);
    progress_end(fuel);
    return verdict;
}

bool invocation_derive(Invocation *invocation, const Program *program, Need need, const Fuel *fuel,
                       Verdict *verdict) {
    DeriveOptions options = {.need = need};
    if (!invocation_jobs(invocation, &options.jobs)) return false;
    *verdict = invocation_verdict(invocation, program, options, fuel);
    if (invocation_interrupted(invocation)) return false;
    if (verdict->kind != VERDICT_ERROR) return true;
    invocation_error_at(invocation, verdict->error.span, verdict->error.message, verdict->error.hint);
    return false;
}

bool invocation_advise(Invocation *invocation, const Program *program, const Fuel *fuel, Verdict *verdict,
                       Advice *advice) {
    DeriveOptions options = {.need = NEED_BEST_RULE};
    if (!invocation_jobs(invocation, &options.jobs) ||
        !invocation_derive(invocation, program, options.need, fuel, verdict))
        return false;
    progress_begin(fuel);
    *advice = advise(invocation->arena, verdict, options, fuel);
    progress_end(fuel);
    return !invocation_interrupted(invocation);
}

const Expr *const *rules_for_every_target(const Verdict *verdict) {
    const Expr *const *rules = verdict->kind == VERDICT_ERROR ? NULL : verdict_performed_rules(verdict);
    for (size_t i = 0; rules && i < verdict->program->targets.count; i++)
        if (!rules[i]) return NULL;
    return rules;
}

bool invocation_done(Invocation *invocation) {
    if (!invocation->operands.count) return true;
    const Command *command = invocation->command;
    const char *extra = invocation->operands.items[0];
    const char *hint = format_string(invocation->arena, "usage: bachet %s %s", command->name, command->usage);
    if (strchr(extra, '='))
        hint = format_string(invocation->arena, "to follow one spectator, type: bachet run SCRIPT %s", extra);
    else if (strstr(extra, ".trick"))
        hint = "for several scripts at once, type: bachet check PATH...";
    else if (invocation->inline_text)
        hint = "put the whole script in quotes: -e 'think x; double; reveal'";
    invocation_error_at(invocation, (Span){0},
                        format_string(invocation->arena, "`%s` has no use for \"%s\"", command->name, extra),
                        hint);
    return false;
}
