#include "api/prompt_commands.h"

#include <string.h>

/* So that the rows of one line stand under those of the last. */
enum { STEP_WIDTH = 18, ALGEBRA_WIDTH = 14 };

static void show_working(Session *session, size_t start) {
    BachetCall *call = session->call;
    Arena *arena = call->arena;
    Fuel fuel = call_fuel(call);
    Working working = worked_draft_rows(&session->worked, arena, session->draft.program, start, &fuel);
    if (call_is_cancelled(call)) return;
    TextColumns table = {.arena = arena, .count = 3, .gap = 2, .indent = 2};
    for (size_t i = 0; i < working.rows.count; i++) {
        const WorkingRow *row = &working.rows.items[i];
        if (*row->number) table.least_widths[0] = STEP_WIDTH, table.least_widths[1] = ALGEBRA_WIDTH;
        columns_add(&table, format_string(arena, STYLE_DIM "%s" STYLE_PLAIN, row->step));
        columns_add(&table, format_string(arena, STYLE_BOLD "%s" STYLE_PLAIN, row->algebra));
        columns_add(&table, row->number);
    }
    report_working(&call->out, &table, &working);
}

static void add_aside(BachetCall *call, const char *words) {
    layout_add(&call->out, "aside", STYLE_DIM "(%s)" STYLE_PLAIN "\n", words);
}

static void explain_refusal(Session *session, const Receipt *receipt) {
    BachetCall *call = session->call;
    /* Nobody at the end of a pipe will mend the block. */
    if (!call->host->is_live) session->draft.pending = "";
    if (*session->draft.pending)
        output_remark(call,
                      "The block is still open: see `list`, then `undo` a line, or Ctrl-C to drop it.\n");
    else if (receipt->lines > 1)
        output_remark(call, "An open bracket held %zu lines together, so all of them are left out.\n",
                      receipt->lines);
}

/* With NULL, a block that was left open gets its error. */
static void enter(Session *session, const char *line) {
    BachetCall *call = session->call;
    Receipt receipt = draft_enter(&session->draft, call->arena, line);
    output_diagnostics(call, &receipt.diagnostics);
    if (receipt.reception == RECEPTION_REFUSED) explain_refusal(session, &receipt);
    /* A brace is usually left open on purpose. */
    if (receipt.reception == RECEPTION_OPEN && call->host->is_live && receipt.lines == 1 &&
        !strchr(session->draft.pending, '{'))
        add_aside(call, "A bracket is open: close it, or Ctrl-C drops the line.");
    if (receipt.reception != RECEPTION_ADDED) return;
    const Statement *reveal = session->draft.program->reveal;
    bool reveals_now = reveal && reveal->span.start >= receipt.start;
    if (receipt.took_back_reveal && !reveals_now) add_aside(call, "The reveal is taken back, to make room.");
    show_working(session, receipt.start);
    if (reveals_now) call_report_verdict(call, session->draft.program, false);
}

static BachetStatus end_turn(Session *session) {
    static const char *const yes_or_no[] = {"yes", "no", NULL};
    BachetCall *call = session->call;
    const bool is_live = call->host->is_live;
    if (!is_live && call_is_cancelled(call)) return BACHET_CANCELLED;
    if (session->is_over) {
        enter(session, NULL);
        return BACHET_WORKS;
    }
    BachetQuestion *question = &call->report.question;
    question->kind = BACHET_ANSWER_SCRIPT;
    if (is_live) question->prompt = *session->draft.pending ? "   ...> " : "bachet> ";
    if (session->to_replace)
        *question =
            (BachetQuestion){BACHET_ANSWER_TRUTH, "Replace it?", "", yes_or_no, "Replace it? (yes or no) "};
    return BACHET_WAITING;
}

static BachetStatus start(BachetCall *call) {
    if (!call_has_no_more(call)) return BACHET_ERROR;
    if (!call->wants_text)
        return output_error(call, "the prompt has no --json; give the script to `bachet derive --json`");
    Session *session = call->state = ARENA_NEW(call->arena, Session);
    session->call = call;
    draft_start(&session->draft, call->host->files);
    /* Only the draft is kept from line to line. */
    call->arena = &call->turn;
    if (call->host->is_live)
        layout_add(&call->out, "sentence",
                   "Type a trick, starting with `think x`. `help` shows how; Ctrl-D leaves.\n");
    if (call->script) enter(session, call->script);
    return end_turn(session);
}

static BachetStatus answer(BachetCall *call, const char *line) {
    Session *session = call->state;
    if (session->to_replace) {
        session_take_consent(session, line);
    } else if (line) {
        if (!session_obey(session, line)) enter(session, line);
        if (call->host->is_live && call_is_cancelled(call))
            layout_add(&call->out, "sentence", "\nStopped. The script is kept.\n");
    } else if (call_is_cancelled(call)) {
        session->draft.pending = "";
    } else {
        session->is_over = true;
    }
    return end_turn(session);
}

static Completion complete(BachetCall *call, const char *typed) {
    const Session *session = call->state;
    const Strings commands = session_command_names(call->arena);
    return completion_find(call->arena, session->draft.program, &commands, typed);
}

static void end(void *state) {
    Session *session = state;
    draft_free(&session->draft);
    arena_free(&session->worked.arena);
}

const Command prompt_command = {
    .about = {.name = "prompt",
              .usage = "",
              .summary = "type steps and watch the algebra; `bachet` alone does the same",
              .examples = "bachet\n"
                          "bachet prompt -e 'think x; double'\n",
              .has_no_json = true},
    .start = start,
    .answer = answer,
    .complete = complete,
    .end = end,
};
