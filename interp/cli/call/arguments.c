#include "cli/call/arguments.h"

#include "cli/call/command_table.h"
#include "syntax/nearest.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_TIMEOUT = 10;
static const double LONGEST_TIMEOUT = 1e6;

/* What getopt_long returns for an operand, and for the first option by its long name. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

const Option COMMON_OPTIONS[COMMON_COUNT] = {
    [COMMON_EVAL] = {"eval", 'e', "TEXT", "the script itself, in place of SCRIPT"},
    [COMMON_JSON] = {"json", 0, NULL, "print one JSON object"},
    [COMMON_TIMEOUT] = {"timeout", 0, "SECONDS", "how long to look for a verdict (default: 10)"},
    [COMMON_HELP] = {"help", 'h', NULL, "show this help"},
    [COMMON_VERSION] = {"version", 0, NULL, "show the version"},
};

typedef struct Reader {
    Invocation *invocation;
    size_t option_count;        /* the common ones, then the command's */
    const char **values;        /* for each of those */
    const char *mistake, *hint; /* the first; it waits until --json is known */
} Reader;

static const Command *find_command(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++)
        if (strcmp((*command)->name, name) == 0) return *command;
    return NULL;
}

const char *arguments_nearest_command(const char *typed) {
    Nearest nearest = {.typed = typed};
    for (const Command *const *command = COMMANDS; *command; command++)
        nearest_offer(&nearest, (*command)->name);
    nearest_offer(&nearest, "help");
    return strcmp(typed, "version") == 0 ? "--version" : nearest.word;
}

static bool is_spelt(const Option *option, const char *typed) {
    return typed[1] == '-' ? strcmp(option->name, typed + 2) == 0 : option->letter == typed[1] && !typed[2];
}

static const Option *option_among(const Option *options, size_t count, const char *typed) {
    for (size_t i = 0; i < count; i++)
        if (is_spelt(&options[i], typed)) return &options[i];
    return NULL;
}

/* In any command, since options may come before its name. */
static bool takes_next_word(const char *typed) {
    const Option *option = option_among(COMMON_OPTIONS, COMMON_COUNT, typed);
    for (const Command *const *command = COMMANDS; *command && !option; command++)
        option = option_among((*command)->options, (*command)->option_count, typed);
    return option && option->argument;
}

/* The place of the first word after any options, or `count`. */
static int first_operand(int count, char *const *words) {
    int at = 1;
    while (at < count && words[at][0] == '-' && words[at][1] && strcmp(words[at], "--") != 0)
        at += takes_next_word(words[at]) ? 2 : 1;
    return at < count ? at : count;
}

static const Option *option_at(const Reader *reader, size_t index) {
    return index < COMMON_COUNT ? &COMMON_OPTIONS[index]
                                : &reader->invocation->command->options[index - COMMON_COUNT];
}

static bool find_option(const Reader *reader, int code, size_t *index) {
    for (*index = 0; code && *index < reader->option_count; ++*index)
        if (code == CODE_FIRST_OPTION + (int)*index || code == option_at(reader, *index)->letter) return true;
    return false;
}

static void note_mistake(Reader *reader, const char *message, const char *hint) {
    if (reader->mistake) return;
    reader->mistake = message;
    reader->hint = hint;
}

static const char *commands_that_take(Arena *arena, const char *typed) {
    Strings names = {0};
    for (const Command *const *command = COMMANDS; *command; command++)
        if (option_among((*command)->options, (*command)->option_count, typed))
            ARRAY_PUSH(arena, &names, (*command)->name);
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        buffer_add_separator(&out, i, names.count);
        buffer_format(&out, "`%s`", names.items[i]);
    }
    return names.count ? format_string(arena, "it belongs to %s", buffer_string(&out)) : NULL;
}

/* `word` is the whole argument, and `letter` the short option in it that is unknown, if any. */
static void note_unknown_option(Reader *reader, const char *word, int letter) {
    Arena *arena = reader->invocation->arena;
    const char *name = reader->invocation->command->name;
    const bool is_letter = letter && strlen(word) == 2;
    const char *typed = arena_string(arena, word, strcspn(word, "="));
    Nearest nearest = {.typed = typed + strspn(typed, "-")};
    for (size_t i = 0; i < reader->option_count && !is_letter; i++)
        nearest_offer(&nearest, option_at(reader, i)->name);
    const char *hint = is_letter || !letter ? commands_that_take(arena, typed) : NULL;
    if (!hint && nearest.word) hint = format_string(arena, "did you mean --%s?", nearest.word);
    if (!hint) hint = format_string(arena, "`bachet %s --help` lists the options", name);
    note_mistake(reader, format_string(arena, "`%s` has no option %s", name, typed), hint);
}

static void note_bad_option(Reader *reader, int code, const char *word) {
    Arena *arena = reader->invocation->arena;
    size_t index = 0;
    if (!find_option(reader, optopt, &index)) {
        note_unknown_option(reader, word, optopt);
        return;
    }
    const Option *option = option_at(reader, index);
    if (code == ':')
        note_mistake(reader, format_string(arena, "%s needs a value: %s %s", word, word, option->argument),
                     NULL);
    else
        note_mistake(reader, format_string(arena, "--%s takes no value", option->name), NULL);
}

static void set_option(Reader *reader, size_t index, const char *value) {
    /* Each -e is a line of the script. */
    if (index == COMMON_EVAL && reader->values[index])
        value = format_string(reader->invocation->arena, "%s\n%s", reader->values[index], value);
    reader->values[index] = value ? value : "";
}

static void read_options(Reader *reader, int count, char **words) {
    Arena *arena = reader->invocation->arena;
    struct option *table = ARENA_ARRAY(arena, struct option, reader->option_count + 1);
    Buffer letters = {.arena = arena};
    buffer_add(&letters, "-:");
    for (size_t i = 0; i < reader->option_count; i++) {
        const Option *option = option_at(reader, i);
        table[i] = (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                                   CODE_FIRST_OPTION + (int)i};
        if (option->letter) buffer_format(&letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    Strings *operands = &reader->invocation->operands;
    for (;;) {
        const char *word = words[optind];
        const int code = getopt_long(count, words, buffer_string(&letters), table, NULL);
        size_t index = 0;
        if (code == -1) break;
        if (code == CODE_OPERAND)
            ARRAY_PUSH(arena, operands, optarg);
        else if (find_option(reader, code, &index))
            set_option(reader, index, optarg);
        else
            note_bad_option(reader, code, word);
    }
    for (int at = optind; at < count; at++) ARRAY_PUSH(arena, operands, words[at]);
}

static double read_timeout(Reader *reader) {
    const char *text = reader->values[COMMON_TIMEOUT];
    if (!text) return DEFAULT_TIMEOUT;
    char *end = NULL;
    const double seconds = strtod(text, &end);
    if (!*end && seconds > 0) return seconds < LONGEST_TIMEOUT ? seconds : LONGEST_TIMEOUT;
    note_mistake(reader,
                 format_string(reader->invocation->arena,
                               "--timeout takes a number of seconds above 0, such as 60 or 0.5, not \"%s\"",
                               text),
                 NULL);
    return DEFAULT_TIMEOUT;
}

/* Chooses the command, and takes its name out of the words. `bachet help run` is `bachet run --help`. */
static bool take_command(Invocation *invocation, int *count, char **words) {
    bool wants_help = false;
    for (int at = first_operand(*count, words); at < *count && !invocation->command;) {
        invocation->command = find_command(words[at]);
        if (!invocation->command && strcmp(words[at], "help") != 0) break;
        wants_help = wants_help || !invocation->command;
        memmove(words + at, words + at + 1, (size_t)(*count - at) * sizeof *words);
        --*count;
    }
    invocation->command_implied = !invocation->command;
    if (!invocation->command && *count == 1) invocation->command = find_command("prompt");
    if (!invocation->command) invocation->command = find_command("derive");
    return wants_help;
}

Request arguments_read(Invocation *invocation, int count, char **words) {
    const bool wants_help = take_command(invocation, &count, words);
    Reader reader = {.invocation = invocation,
                     .option_count = COMMON_COUNT + invocation->command->option_count};
    reader.values = ARENA_ARRAY(invocation->arena, const char *, reader.option_count);
    read_options(&reader, count, words);
    invocation->values = reader.values + COMMON_COUNT;
    invocation->inline_text = reader.values[COMMON_EVAL];
    invocation->json = reader.values[COMMON_JSON] != NULL;
    invocation->timeout = read_timeout(&reader);
    if (wants_help || reader.values[COMMON_HELP]) return REQUEST_HELP;
    if (reader.values[COMMON_VERSION]) return REQUEST_VERSION;
    if (!reader.mistake) return REQUEST_COMMAND;
    invocation_error_at(invocation, (Span){0}, reader.mistake, reader.hint);
    return REQUEST_REFUSED;
}
