#include "cli/system/process.h"
#include "cli/system/style.h"
#include "cli/talk/dialogue.h"
#include "cli/talk/session.h"
#include "report/report.h"

#include <string.h>

static Completion complete_line(void *context, Arena *arena, const char *typed) {
    const Session *session = context;
    Strings commands = session_command_names(arena);
    return completion_find(arena, session->draft.program, &commands, typed);
}

static void show_verdict(Session *session) {
    Invocation *invocation = session->invocation;
    Fuel fuel = invocation_fuel(invocation);
    Verdict verdict;
    Advice advice;
    if (!invocation_advise(invocation, session->draft.program, &fuel, &verdict, &advice)) return;
    Fuel wording = fuel_for_wording(&fuel);
    Buffer out = {.arena = invocation->arena};
    report_verdict(&out, &verdict, &advice, &wording);
    if (!invocation_interrupted(invocation)) output_text(invocation, buffer_string(&out));
}

static void explain_refusal(Session *session, const Receipt *receipt) {
    Invocation *invocation = session->invocation;
    /* Nobody at the end of a pipe will mend the block. */
    if (!session->editor) session->draft.pending = "";
    if (*session->draft.pending)
        output_remark(invocation,
                      "The block is still open: see `list`, then `undo` a line, or Ctrl-C to drop it.\n");
    else if (receipt->lines > 1)
        output_remark(invocation,
                      format_string(invocation->arena,
                                    "An open bracket held %zu lines together, so all of them are left out.\n",
                                    receipt->lines));
}

/* With NULL, a block that was left open gets its error. */
static void enter(Session *session, const char *line) {
    Invocation *invocation = session->invocation;
    Receipt receipt = draft_enter(&session->draft, invocation->arena, line);
    invocation_report(invocation, &receipt.diagnostics);
    if (receipt.reception == RECEPTION_REFUSED) explain_refusal(session, &receipt);
    /* A brace is usually left open on purpose. */
    if (receipt.reception == RECEPTION_OPEN && session->editor && receipt.lines == 1 &&
        !strchr(session->draft.pending, '{'))
        output_text(invocation,
                    STYLE_DIM "(A bracket is open: close it, or Ctrl-C drops the line.)" STYLE_PLAIN "\n");
    if (receipt.reception != RECEPTION_ADDED) return;
    const Statement *reveal = session->draft.program->reveal;
    bool reveals_now = reveal && reveal->span.start >= receipt.start;
    if (receipt.took_back_reveal && !reveals_now)
        output_text(invocation, STYLE_DIM "(The reveal is taken back, to make room.)" STYLE_PLAIN "\n");
    session_show_working(session, receipt.start);
    if (reveals_now) show_verdict(session);
}

static void take_turn(Session *session) {
    Invocation *invocation = session->invocation;
    const char *line = session->editor ? line_editor_read(session->editor, invocation->arena,
                                                          *session->draft.pending ? "   ...> " : "bachet> ")
                                       : dialogue_read_line(invocation, invocation->arena);
    if (line) {
        if (!session_obey(session, line)) enter(session, line);
        if (session->editor && process_take_interrupt())
            output_text(invocation, "\nStopped. The script is kept.\n");
    } else if (session->editor && process_take_interrupt()) {
        session->draft.pending = "";
        output_text(invocation, "\n");
    } else {
        if (session->editor) output_text(invocation, "\n");
        session->is_over = true;
    }
}

static BachetStatus run_prompt(Invocation *invocation) {
    if (!invocation_done(invocation)) return BACHET_ERROR;
    if (invocation->json)
        return invocation_error(invocation,
                                "the prompt has no --json; give the script to `bachet derive --json`");
    Arena line_arena = {0};
    Invocation turn = *invocation;
    turn.arena = &line_arena;
    Session session = {.invocation = &turn};
    draft_start(&session.draft);
    session.editor = line_editor_open(invocation, complete_line, &session);
    if (session.editor)
        output_text(invocation, "Type a trick, starting with `think x`. `help` shows how; Ctrl-D leaves.\n");
    if (invocation->inline_text) enter(&session, invocation->inline_text);
    while (!session.is_over && !invocation_interrupted(invocation)) {
        take_turn(&session);
        arena_free(&line_arena);
    }
    if (!invocation_interrupted(invocation)) enter(&session, NULL);
    line_editor_close(session.editor);
    draft_free(&session.draft);
    arena_free(&session.worked.arena);
    arena_free(&line_arena);
    return BACHET_WORKS;
}

const Command prompt_command = {
    .name = "prompt",
    .usage = "",
    .summary = "type steps and watch the algebra; `bachet` alone does the same",
    .examples = "bachet\n"
                "bachet prompt -e 'think x; double'\n",
    .run = run_prompt,
    .has_no_json = true,
};
