#include "cli/cli.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns for an operand, and for the first option by its long name. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

const BachetOption COMMON_OPTIONS[COMMON_COUNT] = {
    [COMMON_EVAL] = {"eval", 'e', "TEXT", "the script itself, in place of SCRIPT"},
    [COMMON_JSON] = {"json", 0, NULL, "print one JSON object"},
    [COMMON_TIMEOUT] = {"timeout", 0, "SECONDS", "how long to look for a verdict (default: 10)"},
    [COMMON_HELP] = {"help", 'h', NULL, "show this help"},
    [COMMON_VERSION] = {"version", 0, NULL, "show the version"},
};

static const BachetCommand *find_command(const char *name) {
    size_t index = 0;
    while (bachet_command(index) && strcmp(bachet_command(index)->name, name) != 0) index++;
    return bachet_command(index);
}

static const char *nearest_command(const char *typed) {
    if (strcmp(typed, "version") == 0) return "--version";
    size_t count = 0;
    while (bachet_command(count)) count++;
    const char **names = allocated(calloc(count + 2, sizeof *names));
    for (size_t i = 0; i < count; i++) names[i] = bachet_command(i)->name;
    names[count] = "help";
    const char *nearest = bachet_nearest(typed, names);
    free(names);
    return nearest;
}

static bool is_spelt(const BachetOption *option, const char *typed) {
    return typed[1] == '-' ? strcmp(option->name, typed + 2) == 0 : option->letter == typed[1] && !typed[2];
}

static const BachetOption *option_among(const BachetOption *options, size_t count, const char *typed) {
    for (size_t i = 0; i < count; i++)
        if (is_spelt(&options[i], typed)) return &options[i];
    return NULL;
}

static const BachetOption *option_of(const BachetCommand *command, const char *typed) {
    return option_among(command->options, command->option_count, typed);
}

/* In any command, since options may come before its name. */
static bool takes_next_word(const char *typed) {
    const BachetOption *option = option_among(COMMON_OPTIONS, COMMON_COUNT, typed);
    for (size_t i = 0; bachet_command(i) && !option; i++) option = option_of(bachet_command(i), typed);
    return option && option->argument;
}

/* The place of the first word after any options, or `count`. */
static int first_operand(int count, char *const *words) {
    int at = 1;
    while (at < count && words[at][0] == '-' && words[at][1] && strcmp(words[at], "--") != 0)
        at += takes_next_word(words[at]) ? 2 : 1;
    return at < count ? at : count;
}

/* The common ones, then the command's; NULL past the last. */
static const BachetOption *option_at(const CommandLine *line, size_t index) {
    if (index < COMMON_COUNT) return &COMMON_OPTIONS[index];
    return index - COMMON_COUNT < line->command->option_count ? &line->command->options[index - COMMON_COUNT]
                                                              : NULL;
}

static bool find_option(const CommandLine *line, int code, size_t *index) {
    for (*index = 0; code && option_at(line, *index); ++*index)
        if (code == CODE_FIRST_OPTION + (int)*index || code == option_at(line, *index)->letter) return true;
    return false;
}

static char *commands_that_take(const char *typed) {
    size_t left = 0;
    for (size_t i = 0; bachet_command(i); i++) left += option_of(bachet_command(i), typed) != NULL;
    char *hint = NULL;
    for (size_t i = 0; left; i++) {
        if (!option_of(bachet_command(i), typed)) continue;
        char *so_far = hint;
        const char *separator = --left ? ", " : " and ";
        hint = formatted("%s%s`%s`", so_far ? so_far : "it belongs to ", so_far ? separator : "",
                         bachet_command(i)->name);
        free(so_far);
    }
    return hint;
}

static const char *nearest_option(const CommandLine *line, const char *typed) {
    const char **names = allocated(calloc(COMMON_COUNT + line->command->option_count + 1, sizeof *names));
    for (size_t i = 0; option_at(line, i); i++) names[i] = option_at(line, i)->name;
    const char *nearest = bachet_nearest(typed + strspn(typed, "-"), names);
    free(names);
    return nearest;
}

/* `word` is the whole argument, and `letter` the short option in it that is unknown, if any. */
static void note_unknown_option(CommandLine *line, const char *word, int letter) {
    const char *name = line->command->name;
    const bool is_letter = letter && strlen(word) == 2;
    char *typed = allocated(strndup(word, strcspn(word, "=")));
    const char *nearest = is_letter ? NULL : nearest_option(line, typed);
    line->mistake = formatted("`%s` has no option %s", name, typed);
    if (is_letter || !letter) line->hint = commands_that_take(typed);
    if (!line->hint && nearest) line->hint = formatted("did you mean --%s?", nearest);
    if (!line->hint) line->hint = formatted("`bachet %s --help` lists the options", name);
    free(typed);
}

static void note_bad_option(CommandLine *line, int code, const char *word) {
    size_t index = 0;
    if (!find_option(line, optopt, &index))
        note_unknown_option(line, word, optopt);
    else if (code == ':')
        line->mistake = formatted("%s needs a value: %s %s", word, word, option_at(line, index)->argument);
    else
        line->mistake = formatted("--%s takes no value", option_at(line, index)->name);
}

static void set_option(CommandLine *line, size_t index, const char *value, const char **common) {
    if (index == COMMON_EVAL) {
        /* Each -e is a line of the script. */
        char *so_far = line->script;
        line->script = formatted("%s%s%s", so_far ? so_far : "", so_far ? "\n" : "", value);
        free(so_far);
    } else if (index < COMMON_COUNT) {
        common[index] = value;
    } else {
        const char *name = option_at(line, index)->name;
        const char **pair = line->options;
        while (*pair && *pair != name) pair += 2;
        pair[0] = name;
        pair[1] = value;
    }
}

static void read_options(CommandLine *line, int count, char **words, const char **common) {
    const size_t known = COMMON_COUNT + line->command->option_count;
    struct option *table = allocated(calloc(known + 1, sizeof *table));
    char *letters = allocated(calloc(2 * known + 3, 1));
    char *end = stpcpy(letters, "-:");
    for (size_t i = 0; i < known; i++) {
        const BachetOption *option = option_at(line, i);
        table[i] = (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                                   CODE_FIRST_OPTION + (int)i};
        if (option->letter) *end++ = option->letter;
        if (option->letter && option->argument) *end++ = ':';
    }
    for (;;) {
        const char *word = words[optind];
        const int code = getopt_long(count, words, letters, table, NULL);
        size_t index = 0;
        if (code == -1) break;
        if (code == CODE_OPERAND)
            line->operands[line->operand_count++] = optarg;
        else if (find_option(line, code, &index))
            set_option(line, index, optarg ? optarg : "", common);
        else if (!line->mistake)
            note_bad_option(line, code, word);
    }
    for (int at = optind; at < count; at++) line->operands[line->operand_count++] = words[at];
    free(letters);
    free(table);
}

static void read_timeout(CommandLine *line, const char *text) {
    char *end = NULL;
    line->timeout = strtod(text, &end);
    if ((*end || !(line->timeout > 0)) && !line->mistake)
        line->mistake =
            formatted("--timeout takes a number of seconds above 0, such as 60 or 0.5, not \"%s\"", text);
}

/* Chooses the command, and takes its name out of the words. `bachet help run` is `bachet run --help`. */
static void take_command(CommandLine *line, int *count, char **words) {
    for (int at = first_operand(*count, words); at < *count && !line->command;) {
        line->command = find_command(words[at]);
        if (!line->command && strcmp(words[at], "help") != 0) break;
        line->wants_help |= !line->command;
        memmove(words + at, words + at + 1, (size_t)(*count - at) * sizeof *words);
        --*count;
    }
    line->names_command = line->command != NULL;
    if (!line->command) line->command = find_command(*count == 1 ? "prompt" : "derive");
}

CommandLine arguments_read(int count, char **words) {
    CommandLine line = {.operands = allocated(calloc((size_t)count + 1, sizeof *line.operands))};
    const char *common[COMMON_COUNT] = {0};
    take_command(&line, &count, words);
    line.options = allocated(calloc(2 * line.command->option_count + 1, sizeof *line.options));
    read_options(&line, count, words, common);
    if (common[COMMON_TIMEOUT]) read_timeout(&line, common[COMMON_TIMEOUT]);
    line.wants_help |= common[COMMON_HELP] != NULL;
    line.wants_version = common[COMMON_VERSION] != NULL;
    line.request = (BachetRequest){
        .command = line.command->name,
        .script = line.script,
        .operands = line.operands,
        .options = line.options,
        .format = common[COMMON_JSON] ? BACHET_AS_JSON : BACHET_AS_TEXT,
        .near_command = !line.names_command && line.operand_count ? nearest_command(line.operands[0]) : NULL};
    return line;
}

void arguments_free(CommandLine *line) {
    free(line->mistake);
    free(line->hint);
    free(line->script);
    free(line->operands);
    free(line->options);
}
