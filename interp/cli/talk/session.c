#include "cli/talk/session.h"

#include "base/path.h"
#include "base/unicode.h"
#include "cli/system/process.h"
#include "cli/system/style.h"
#include "report/columns.h"
#include "stage/perform/reply.h"

#include <string.h>
#include <unistd.h>

/* So that the rows of one line stand under those of the last. */
enum { STEP_WIDTH = 18, ALGEBRA_WIDTH = 14 };

static const char *padded(Arena *arena, const char *text, size_t width) {
    Buffer out = {.arena = arena};
    size_t used = unicode_width(text);
    buffer_add(&out, text);
    buffer_repeat(&out, " ", used < width ? width - used : 0);
    return buffer_string(&out);
}

void session_show_working(Session *session, size_t start) {
    Invocation *invocation = session->invocation;
    Arena *arena = invocation->arena;
    Fuel fuel = invocation_fuel(invocation);
    Working working = worked_draft_rows(&session->worked, arena, session->draft.program, start, &fuel);
    if (invocation_interrupted(invocation)) return;
    Columns table = {.arena = arena, .count = 3, .gap = 2, .indent = 2};
    for (size_t i = 0; i < working.rows.count; i++) {
        const WorkingRow *row = &working.rows.items[i];
        columns_add(&table, format_string(arena, STYLE_DIM "%s" STYLE_PLAIN,
                                          padded(arena, row->step, *row->number ? STEP_WIDTH : 0)));
        columns_add(&table, format_string(arena, STYLE_BOLD "%s" STYLE_PLAIN,
                                          padded(arena, row->algebra, *row->number ? ALGEBRA_WIDTH : 0)));
        columns_add(&table, row->number);
    }
    Buffer out = {.arena = arena};
    columns_print(&out, &table);
    for (size_t i = 0; i < working.notes.count; i++) buffer_format(&out, "  %s\n", working.notes.items[i]);
    output_text(invocation, buffer_string(&out));
}

static void say(Session *session, const char *line) {
    output_text(session->invocation, format_string(session->invocation->arena, "%s\n", line));
}

static void undo(Session *session) {
    Arena *arena = session->invocation->arena;
    const char *gone = draft_undo(&session->draft, arena);
    if (!gone) {
        say(session, "There is nothing to undo.");
        return;
    }
    gone += strspn(gone, " \t\n");
    size_t length = strcspn(gone, "\n");
    say(session, *gone ? format_string(arena, "Undone: %.*s%s", (int)length, gone,
                                       strlen(gone) > length + 1 ? " ..." : "")
                       : "The script is back.");
}

static void list(Session *session) {
    Arena *arena = session->invocation->arena;
    Buffer out = {.arena = arena};
    const char *text =
        format_string(arena, "%s%s", session->draft.program->source->text, session->draft.pending);
    if (!*text) buffer_add(&out, "The script is empty. Start with: think x\n");
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        buffer_format(&out, STYLE_DIM "%3zu" STYLE_PLAIN "  %.*s\n", number, (int)length, text);
        text += length + (text[length] != '\0');
    }
    output_text(session->invocation, buffer_string(&out));
}

static void list_steps(Session *session) {
    const Program *program = session->draft.program;
    Arena *arena = session->invocation->arena;
    Strings steps = {0};
    for (size_t i = 0; i < program->phrases.count; i++)
        ARRAY_PUSH(arena, &steps, phrase_string(arena, program->phrases.items[i]));
    Buffer out = {.arena = arena};
    columns_print_list(&out, &steps);
    output_text(session->invocation, buffer_string(&out));
}

static void clear(Session *session) {
    draft_clear(&session->draft);
    say(session, "The script is empty again; `undo` brings it back.");
}

static void quit(Session *session) {
    session->is_over = true;
}

static void help(Session *session) {
    say(session, "Type a trick line by line, and watch the algebra beside a worked number:\n"
                 "  think x\n  double; add 10\n  halve; subtract x\n  reveal\n"
                 "`reveal` gives the verdict and the rule. A block in { } may take several lines.\n\n"
                 "  undo         take back the last line\n"
                 "  list         the script so far\n"
                 "  steps        the steps that you can use\n"
                 "  save FILE    write the script to FILE.trick\n"
                 "  clear        start a new trick\n"
                 "  quit         leave (or Ctrl-D)\n\n"
                 "Tab completes steps and names, the arrow keys bring back earlier lines,\n"
                 "and Ctrl-C drops what you are typing or stops long work.");
}

static bool agrees_to_replace(Session *session, const char *path) {
    Invocation *invocation = session->invocation;
    say(session, format_string(invocation->arena, "\"%s\" exists already.", path));
    const char *line = line_editor_read(session->editor, invocation->arena, "Replace it? (yes or no) ");
    if (!line) say(session, "");
    process_take_interrupt();
    return line && value_is(reply_read(invocation->arena, &(Expectation){.shape = SHAPE_TRUTH}, line,
                                       &invocation->unlimited),
                            1);
}

static void save(Session *session, const char *name) {
    Invocation *invocation = session->invocation;
    Arena *arena = invocation->arena;
    size_t length = strlen(name);
    if (length >= 2 && (*name == '"' || *name == '\'') && name[length - 1] == *name)
        name = arena_string(arena, name + 1, length - 2);
    if (!*name || session->draft.program->source->length == 0) {
        invocation_error(invocation,
                         *name ? "there is nothing to save yet" : "say where to save it: save my.trick");
        return;
    }
    const char *path = path_is_script(name) ? name : format_string(arena, "%s.trick", name);
    bool replaces = session->editor && access(path, F_OK) == 0;
    if (replaces && !agrees_to_replace(session, path)) {
        say(session, "Not saved.");
        return;
    }
    bool is_complete = false;
    const char *script = draft_script(&session->draft, arena, &is_complete);
    if (!output_file(invocation, path, script, replaces)) return;
    const char *remark = is_complete ? ", with `reveal` as its last line" : "; it still needs a `reveal`";
    say(session, format_string(arena, "Saved %s%s.", path, session->draft.program->reveal ? "" : remark));
}

typedef struct PromptCommand {
    const char *name;
    void (*run)(Session *session);
} PromptCommand;

static const PromptCommand COMMANDS[] = {{"undo", undo},   {"list", list}, {"steps", list_steps},
                                         {"clear", clear}, {"help", help}, {"?", help},
                                         {"quit", quit},   {"exit", quit}};

bool session_obey(Session *session, const char *line) {
    Arena *arena = session->invocation->arena;
    /* Other prompts want a colon first. */
    line += strspn(line, " \t:");
    size_t length = strcspn(line, " \t");
    const char *word = unicode_lower(arena, line, length);
    const char *rest = line + length + strspn(line + length, " \t");
    size_t rest_length = strlen(rest);
    while (rest_length > 0 && strchr(" \t", rest[rest_length - 1])) rest_length--;
    if (draft_has_verb(&session->draft, word)) return false;
    if (strcmp(word, "q") == 0 && rest_length == 0 && !*session->draft.pending) word = "quit";
    if (strcmp(word, "save") == 0) {
        save(session, arena_string(arena, rest, rest_length));
        return true;
    }
    /* In an open bracket, `steps + 1` may be part of a formula. */
    if (rest_length > 0 && *session->draft.pending) return false;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i].name) != 0) continue;
        if (rest_length == 0 || COMMANDS[i].run == help)
            COMMANDS[i].run(session);
        else
            invocation_error(session->invocation, "`%s` stands alone on its line", word);
        return true;
    }
    return false;
}

Strings session_command_names(Arena *arena) {
    Strings names = {0};
    ARRAY_PUSH(arena, &names, "save ");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) ARRAY_PUSH(arena, &names, COMMANDS[i].name);
    return names;
}
