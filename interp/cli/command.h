/* What every command is given, and the work that they share. A command is one file, cli/commands/NAME.c,
 * that defines `const Command NAME_command`; the build lists those files. */
#ifndef BACHET_CLI_COMMAND_H
#define BACHET_CLI_COMMAND_H

#include "report/report.h"

/* A long option that only some commands take. --json, --timeout, --help and -e are everyone's. */
typedef struct Option {
    const char *name;
    char letter;          /* 0 for none */
    const char *argument; /* "N"; NULL for a switch */
    const char *help;
} Option;

#define JOBS_OPTION                                                                                          \
    { "jobs", 0, "N", "threads to use (default: every core)" }

typedef struct Invocation Invocation;

typedef struct Command {
    const char *name;
    const char *usage;    /* after the name: "SCRIPT [x=6 ...]" */
    const char *summary;  /* one line */
    const char *examples; /* lines that open its --help */
    const Option *options;
    size_t option_count;
    BachetStatus (*run)(Invocation *invocation);
    bool takes_no_script, has_no_json; /* so that its --help offers neither -e nor --json in vain */
} Command;

struct Invocation {
    Arena *arena;
    const Command *command;
    bool command_implied;    /* none was named, so a SCRIPT that is not found may be a misspelt command */
    Strings operands;        /* invocation_script takes SCRIPT off the front */
    const char *inline_text; /* of -e, or NULL */
    const char **values;     /* for each of the command's options: NULL if absent, "" for a switch */
    bool json;
    bool colour; /* on standard output */
    double timeout;
    Fuel unlimited; /* ends only with Ctrl-C; shows progress on a terminal */
};

/* The value of one of the command's options, or NULL. */
const char *invocation_option(const Invocation *invocation, const char *name);
/* Leaves `number` alone if the option is absent. False, once the error is reported, if it is out of range. */
bool invocation_count(Invocation *invocation, const char *name, uint64_t least, uint64_t most,
                      uint64_t *number);
/* --seed, or a fresh one. */
bool invocation_seed(Invocation *invocation, uint64_t *seed);
/* --jobs, or 0 for every core. */
bool invocation_jobs(Invocation *invocation, unsigned *jobs);
/* --timeout, from now. A command takes one for each trick, and shares it out. */
Fuel invocation_fuel(const Invocation *invocation);

/* Shows progress, and reports nothing. Some of the fuel is kept for what follows a verdict, which an
 * undecided trick needs most. */
Verdict invocation_verdict(Invocation *invocation, const Program *program, DeriveOptions options,
                           const Fuel *fuel);
/* verdict_performed_rules, or NULL unless every target has one. */
const Expr *const *rules_for_every_target(const Verdict *verdict);

/* Whether Ctrl-C was pressed. The command then returns, and the program ends as that signal ends it. */
bool invocation_interrupted(const Invocation *invocation);

/* Reports an error in the call, as text or JSON. */
BachetStatus invocation_error(Invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
/* Reports them as text or, if there are errors and --json is given, as JSON. */
void invocation_report(Invocation *invocation, const Diagnostics *diagnostics);
/* Reports one error in a script. */
BachetStatus invocation_error_at(Invocation *invocation, Span span, const char *message, const char *hint);

/* Each of these reports its errors and then gives NULL or false. */
/* SCRIPT: a file, `-`, -e, or a catalogue name. */
const Program *invocation_script(Invocation *invocation);
/* invocation_verdict with --jobs. False for VERDICT_ERROR, and after Ctrl-C. */
bool invocation_derive(Invocation *invocation, const Program *program, Need need, const Fuel *fuel,
                       Verdict *verdict);
/* The same for the best rule, with advice from the rest of the fuel. */
bool invocation_advise(Invocation *invocation, const Program *program, const Fuel *fuel, Verdict *verdict,
                       Advice *advice);
/* The operands that are left, `x=6`, by global slot; only the slots in `allowed` may be named. */
Value *invocation_bindings(Invocation *invocation, const Program *program, const Indices *allowed);
/* An error if any operands are left. */
bool invocation_done(Invocation *invocation);

/* To standard output, with control characters made harmless; colour codes from cli/system/style.h pass. */
void output_text(Invocation *invocation, const char *text);
/* The same to standard error. */
void output_remark(Invocation *invocation, const char *text);
/* To standard error as it is, for text that is printable already, such as that of diagnostics. */
void output_messages(const Invocation *invocation, const char *text);
/* One line on standard output; takes the reference. */
void output_json(Invocation *invocation, json_t *object);
/* Writes the file whole or not at all. Unless `overwrite`, one that exists is an error. */
bool output_file(Invocation *invocation, const char *path, const char *text, bool overwrite);

#endif
