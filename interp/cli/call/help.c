#include "cli/call/help.h"

#include "cli/call/arguments.h"
#include "cli/call/command_table.h"
#include "cli/system/style.h"
#include "report/columns.h"

#include <string.h>

static const char EXAMPLES[] = "bachet -e 'think x; triple; add 1; triple; add x; reveal'\n"
                               "bachet my.trick            find the rule of a script, and prove it\n"
                               "bachet run my.trick x=6    follow one spectator\n"
                               "bachet list cards          browse the catalogue\n"
                               "bachet perform cards-21    have a trick done to you\n"
                               "bachet                     type steps and watch the algebra\n";

static const char ABOUT_SCRIPT[] =
    "\nSCRIPT is a file, a name from `bachet list`, -e 'TEXT', or - for standard input.\n";

static void add_heading(Buffer *out, const char *heading) {
    buffer_format(out, "%s" STYLE_BOLD "%s:" STYLE_PLAIN "\n", out->length ? "\n" : "", heading);
}

static void add_examples(Buffer *out, const char *lines) {
    add_heading(out, "Examples");
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        const size_t indent = strspn(lines, " ");
        buffer_format(out, "  %.*s\n", (int)(length - indent), lines + indent);
        lines += length + (lines[length] != '\0');
    }
}

static void add_option(Columns *table, const Option *option) {
    Buffer spelling = {.arena = table->arena};
    if (option->letter) buffer_format(&spelling, "-%c, ", option->letter);
    buffer_format(&spelling, "%s--%s", option->letter ? "" : "    ", option->name);
    if (option->argument) buffer_format(&spelling, " %s", option->argument);
    columns_add(table, buffer_string(&spelling));
    columns_add(table, option->help);
}

static void add_options(Buffer *out, const Command *command) {
    Columns table = {.arena = out->arena, .count = 2, .gap = 2, .indent = 2};
    for (size_t i = 0; i < command->option_count; i++) add_option(&table, &command->options[i]);
    for (size_t i = 0; i < COMMON_COUNT; i++)
        if (!(i == COMMON_EVAL && command->takes_no_script) && !(i == COMMON_JSON && command->has_no_json))
            add_option(&table, &COMMON_OPTIONS[i]);
    add_heading(out, "Options");
    columns_print(out, &table);
}

const char *help_overview(Arena *arena) {
    Buffer out = {.arena = arena};
    add_examples(&out, EXAMPLES);
    buffer_add(&out,
               "\nBachet finds the performer's rule for a number trick, and proves it for every spectator\n"
               "or shows the smallest one who breaks it.\n");
    add_heading(&out, "Usage");
    buffer_add(&out, "  bachet [COMMAND] [OPTION...] SCRIPT\n");
    add_heading(&out, "Commands");
    Columns table = {.arena = arena, .count = 2, .gap = 2, .indent = 2};
    for (const Command *const *command = COMMANDS; *command; command++) {
        columns_add(&table, (*command)->name);
        columns_add(&table, (*command)->summary);
    }
    columns_print(&out, &table);
    buffer_add(&out, "\nWith no command, it is `derive`. `bachet COMMAND --help` says more.");
    buffer_add(&out, ABOUT_SCRIPT);
    add_options(&out, &(Command){0});
    add_heading(&out, "Exit status");
    buffer_add(&out, "  0 works, 1 fails, 2 error, 3 undecided\n");
    return buffer_string(&out);
}

const char *help_on_command(Arena *arena, const Command *command) {
    Buffer out = {.arena = arena};
    if (command->examples) add_examples(&out, command->examples);
    add_heading(&out, "Usage");
    buffer_format(&out, "  bachet %s%s%s\n      %s\n", command->name, *command->usage ? " " : "",
                  command->usage, command->summary);
    if (strstr(command->usage, "SCRIPT")) buffer_add(&out, ABOUT_SCRIPT);
    add_options(&out, command);
    return buffer_string(&out);
}
