#include "cli/talk/line_editor.h"

#include "base/memory.h"
#include "report/columns.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum { REMEMBERED_LINES = 1000 };

struct LineEditor {
    Invocation *invocation;
    EditLine *line;
    History *history;
    char *prompt;
    Completer *completer;
    void *context;
};

static LineEditor *editor_of(EditLine *line) {
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *current_prompt(EditLine *line) {
    return editor_of(line)->prompt;
}

static void list_candidates(const LineEditor *editor, Arena *arena, const Strings *candidates) {
    Buffer out = {.arena = arena};
    buffer_add(&out, "\n");
    columns_print_list(&out, candidates);
    output_text(editor->invocation, buffer_string(&out));
}

static unsigned char complete_at_cursor(EditLine *line, wint_t key) {
    (void)key;
    const LineEditor *editor = editor_of(line);
    const LineInfo *info = el_line(line);
    Arena arena = {0};
    const char *typed = arena_string(&arena, info->buffer, (size_t)(info->cursor - info->buffer));
    unsigned char action = CC_ERROR;
    if (typed[strspn(typed, " ")] == '\0') {
        /* Pasted scripts are indented with tabs. */
        action = el_insertstr(line, "  ") == 0 ? CC_REFRESH : CC_ERROR;
    } else {
        Completion completion = editor->completer(editor->context, &arena, typed);
        if (*completion.insertion) {
            action = el_insertstr(line, completion.insertion) == 0 ? CC_REFRESH : CC_ERROR;
        } else if (completion.candidates.count > 1) {
            list_candidates(editor, &arena, &completion.candidates);
            action = CC_REDISPLAY;
        }
    }
    arena_free(&arena);
    return action;
}

LineEditor *line_editor_open(Invocation *invocation, Completer *completer, void *context) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) return NULL;
    /* libedit decodes by the locale, and scripts are UTF-8 whatever that is. */
    if (!setlocale(LC_CTYPE, "C.UTF-8")) (void)setlocale(LC_CTYPE, "");
    LineEditor *editor = ARENA_NEW(invocation->arena, LineEditor);
    *editor = (LineEditor){
        invocation, el_init("bachet", stdin, stdout, stderr), history_init(), NULL, completer, context};
    if (!editor->line || !editor->history) memory_exhausted();
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, REMEMBERED_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, current_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    /* The narrow form makes copies of these names, and never frees them. */
    el_wset(editor->line, EL_ADDFN, L"bachet-complete", L"Complete a step or a name", complete_at_cursor);
    el_set(editor->line, EL_BIND, "^I", "bachet-complete", NULL);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor->line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    el_source(editor->line, NULL);
    return editor;
}

void line_editor_close(LineEditor *editor) {
    if (!editor) return;
    el_end(editor->line);
    history_end(editor->history);
}

const char *line_editor_read(LineEditor *editor, Arena *arena, const char *prompt) {
    editor->prompt = arena_string(arena, prompt, strlen(prompt));
    int count = 0;
    const char *typed = NULL;
    /* Ctrl-Z, and a resized window, interrupt the read too. */
    do typed = el_gets(editor->line, &count);
    while (!typed && count < 0 && errno == EINTR && !invocation_interrupted(editor->invocation));
    if (!typed) return NULL;
    const char *line = arena_string(arena, typed, strcspn(typed, "\r\n"));
    HistEvent event;
    if (*line) history(editor->history, &event, H_ENTER, line);
    return line;
}
