#include "api/prompt_commands.h"

#include "base/path.h"
#include "base/unicode.h"
#include "stage/perform/reply.h"

#include <string.h>

static void say(Session *session, const char *line) {
    layout_add(&session->call->out, "sentence", "%s\n", line);
}

static void undo(Session *session) {
    Arena *arena = session->call->arena;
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
    Arena *arena = session->call->arena;
    const char *text =
        format_string(arena, "%s%s", session->draft.program->source->text, session->draft.pending);
    if (!*text) say(session, "The script is empty. Start with: think x");
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        layout_add(&session->call->out, "code", STYLE_DIM "%3zu" STYLE_PLAIN "  %.*s\n", number, (int)length,
                   text);
        text += length + (text[length] != '\0');
    }
}

static void list_steps(Session *session) {
    const Program *program = session->draft.program;
    Arena *arena = session->call->arena;
    Strings steps = {0};
    for (size_t i = 0; i < program->phrases.count; i++)
        ARRAY_PUSH(arena, &steps, phrase_string(arena, program->phrases.items[i]));
    const TextColumns table = columns_of_list(arena, &steps);
    layout_table(&session->call->out, "table", &table);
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

static void write_script(Session *session, const char *path, bool may_replace) {
    Arena *arena = session->call->arena;
    bool is_complete = false;
    const char *script = draft_script(&session->draft, arena, &is_complete);
    if (!output_file(session->call, path, script, may_replace)) return;
    const char *remark = is_complete ? ", with `reveal` as its last line" : "; it still needs a `reveal`";
    say(session, format_string(arena, "Saved %s%s.", path, session->draft.program->reveal ? "" : remark));
}

void session_take_consent(Session *session, const char *line) {
    const Expectation yes_or_no = {.type.kind = TYPE_TRUTH};
    if (line && value_is(reply_read(session->call->arena, &yes_or_no, line, &session->call->unlimited), 1))
        write_script(session, session->to_replace, true);
    else
        say(session, "Not saved.");
    session->to_replace = NULL;
}

static void save(Session *session, const char *name) {
    BachetCall *call = session->call;
    Arena *arena = call->arena;
    size_t length = strlen(name);
    if (length >= 2 && (*name == '"' || *name == '\'') && name[length - 1] == *name)
        name = arena_string(arena, name + 1, length - 2);
    if (!*name || session->draft.program->source->length == 0) {
        output_error(call, *name ? "there is nothing to save yet" : "say where to save it: save my.trick");
        return;
    }
    const char *path = path_is_script(name) ? name : format_string(arena, "%s.trick", name);
    if (call->host->is_live && files_real_path(arena, call->host->files, path)) {
        say(session, format_string(arena, "\"%s\" exists already.", path));
        session->to_replace = arena_string(&call->lasting, path, strlen(path));
    } else {
        write_script(session, path, false);
    }
}

typedef struct PromptCommand {
    const char *name;
    void (*run)(Session *session);
} PromptCommand;

static const PromptCommand COMMANDS[] = {{"undo", undo},   {"list", list}, {"steps", list_steps},
                                         {"clear", clear}, {"help", help}, {"?", help},
                                         {"quit", quit},   {"exit", quit}};

bool session_obey(Session *session, const char *line) {
    Arena *arena = session->call->arena;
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
            output_error(session->call, "`%s` stands alone on its line", word);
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
