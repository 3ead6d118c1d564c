#include "cli/talk/dialogue.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "cli/system/style.h"
#include "report/report.h"
#include "stage/perform/reply.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { INDENT = 4, NARROWEST_LINE = 20, WIDEST_LINE = 100 };

void dialogue_show(Invocation *invocation, const char *text) {
    (invocation->json ? output_remark : output_text)(invocation, text);
}

static int talk_descriptor(const Invocation *invocation) {
    return invocation->json ? STDERR_FILENO : STDOUT_FILENO;
}

static bool is_live(const Invocation *invocation) {
    return isatty(STDIN_FILENO) && isatty(talk_descriptor(invocation));
}

/* SIZE_MAX where lines are not to be broken. */
static size_t line_width(const Invocation *invocation) {
    struct winsize size = {0};
    if (ioctl(talk_descriptor(invocation), TIOCGWINSZ, &size) != 0 || size.ws_col < NARROWEST_LINE)
        return SIZE_MAX;
    return size.ws_col > WIDEST_LINE ? WIDEST_LINE : size.ws_col - 1U;
}

static void add_wrapped(Buffer *out, const char *line, size_t indent, size_t width) {
    size_t column = indent;
    buffer_repeat(out, " ", indent);
    for (const char *at = line; *at;) {
        size_t gap = strspn(at, " ");
        size_t length = strcspn(at + gap, " ");
        size_t needed = gap + unicode_width(arena_string(out->arena, at + gap, length));
        if (column > indent && column + needed > width) {
            buffer_add(out, "\n");
            buffer_repeat(out, " ", indent);
            column = indent;
            needed -= gap;
        } else {
            buffer_repeat(out, " ", gap);
        }
        unicode_add_printable(out, at + gap, length);
        column += needed;
        at += gap + length;
    }
}

static void write_line(void *context, Tone tone, size_t depth, const char *line) {
    static const char *const styles[] = {[TONE_PLAIN] = "",
                                         [TONE_ASIDE] = STYLE_DIM,
                                         [TONE_STRONG] = STYLE_BOLD,
                                         [TONE_GOOD] = STYLE_GOOD,
                                         [TONE_DOUBT] = STYLE_DOUBT};
    Dialogue *dialogue = context;
    Arena scratch = {0};
    Buffer out = {.arena = &scratch};
    buffer_add(&out, styles[tone]);
    add_wrapped(&out, line, depth * INDENT, line_width(dialogue->invocation));
    buffer_add(&out, tone == TONE_PLAIN ? "\n" : STYLE_PLAIN "\n");
    dialogue_show(dialogue->invocation, buffer_string(&out));
    arena_free(&scratch);
}

const char *dialogue_read_line(Invocation *invocation, Arena *arena) {
    Buffer line = {.arena = arena};
    int next = getchar();
    if (next == EOF) return NULL;
    for (; next != EOF && next != '\n' && line.length <= LIMIT_SOURCE_BYTES; next = getchar()) {
        /* A NUL would hide the rest of the line; as another control character it is refused with it. */
        char byte = (char)(next == '\0' ? '\x01' : next);
        buffer_add_bytes(&line, &byte, 1);
    }
    if (line.length > LIMIT_SOURCE_BYTES)
        output_remark(invocation, format_string(arena, "bachet: error: a line of input may have %s bytes\n",
                                                format_count(arena, LIMIT_SOURCE_BYTES)));
    if (ferror(stdin) || line.length > LIMIT_SOURCE_BYTES) return NULL;
    bool ends_in_return = line.length > 0 && line.bytes[line.length - 1] == '\r';
    return arena_string(arena, buffer_string(&line), line.length - ends_in_return);
}

static const char *read_answer(void *context, Arena *arena, const char *name) {
    Dialogue *dialogue = context;
    Invocation *invocation = dialogue->invocation;
    if (invocation_interrupted(invocation)) return NULL;
    dialogue_show(invocation, dialogue->shows_names && name ? format_string(arena, "%s = ", name) : "> ");
    const char *line = dialogue_read_line(invocation, arena);
    /* What no terminal has echoed is shown, so that the output reads as the whole talk. */
    if (!invocation_interrupted(invocation) && (!line || !is_live(invocation)))
        write_line(context, TONE_PLAIN, 0, line ? line : "");
    return line;
}

static const char *wait_for_enter(Invocation *invocation) {
    if (invocation_interrupted(invocation)) return NULL;
    dialogue_show(invocation, STYLE_DIM "(press Enter) " STYLE_PLAIN);
    const char *line = dialogue_read_line(invocation, invocation->arena);
    FILE *stream = invocation->json ? stderr : stdout;
    /* Rubs out the request, and any secret that was typed after it. */
    if (line && style_can_redraw(stream)) (void)fputs("\033[A\033[2K", stream);
    if (!line && !invocation_interrupted(invocation)) dialogue_show(invocation, "\n");
    return line;
}

Console dialogue_console(Dialogue *dialogue) {
    return (Console){.write = write_line, .context = dialogue, .is_live = is_live(dialogue->invocation)};
}

const char *dialogue_read(const Console *console) {
    Invocation *invocation = ((Dialogue *)console->context)->invocation;
    return console->awaited.is_pause
               ? wait_for_enter(invocation)
               : read_answer(console->context, invocation->arena, console->awaited.name);
}

bool dialogue_stage(Invocation *invocation, const Program *program, StagedTrick *trick) {
    Fuel fuel = invocation_fuel(invocation);
    if (!invocation_derive(invocation, program, NEED_ANY_RULE, &fuel, &trick->verdict)) return false;
    trick->time_left = fuel_for_wording(&fuel);
    trick->routine = routine_build(invocation->arena, trick->verdict.program, &trick->time_left);
    if (!trick->routine && !invocation_interrupted(invocation)) dialogue_too_long(invocation);
    return trick->routine != NULL;
}

BachetStatus dialogue_too_long(Invocation *invocation) {
    return invocation_error(invocation,
                            "this script is too long for the stage: with its steps and loops written out, it "
                            "may have %s statements, worked out within --timeout",
                            format_count(invocation->arena, LIMIT_STAGED_STATEMENTS));
}

void dialogue_warn(Invocation *invocation, const Verdict *verdict) {
    if (verdict->kind == VERDICT_WORKS) return;
    output_remark(invocation, verdict->kind == VERDICT_FAILS
                                  ? "bachet: " STYLE_DOUBT "warning:" STYLE_PLAIN
                                    " this trick fails as it is written; `bachet derive` shows how\n"
                                  : "bachet: " STYLE_DOUBT "warning:" STYLE_PLAIN
                                    " this trick is undecided, and may fail; `bachet derive` shows why\n");
}

BachetStatus dialogue_status(const Verdict *verdict, const Divination *divination) {
    if (divination->finding == FINDING_NOBODY || divination->finding == FINDING_AMBIGUOUS)
        return BACHET_FAILS;
    if (verdict->kind != VERDICT_WORKS) return report_status(verdict);
    return divination->finding == FINDING_GUESS || divination->finding == FINDING_NOTHING ? BACHET_UNDECIDED
                                                                                          : BACHET_WORKS;
}

static json_t *targets_json(Invocation *invocation, const Verdict *verdict, const Value *targets) {
    return report_values_json(invocation->arena, targets, targets ? verdict->program->targets.count : 0);
}

json_t *dialogue_json(Invocation *invocation, const Verdict *verdict, const Divination *divination) {
    static const char *const findings[] = {
        [FINDING_CERTAIN] = "certain", [FINDING_UNCONFIRMED] = "unconfirmed",
        [FINDING_GUESS] = "guess",     [FINDING_AMBIGUOUS] = "ambiguous",
        [FINDING_NOBODY] = "nobody",   [FINDING_NOTHING] = "unknown"};
    json_t *object = json_object();
    json_object_set_new(object, "revealed",
                        targets_json(invocation, verdict, divination->rival ? NULL : divination->targets));
    if (divination->finding != FINDING_CERTAIN)
        json_object_set_new(object, "finding", json_string(findings[divination->finding]));
    if (verdict->kind != VERDICT_WORKS)
        json_object_set_new(object, "verdict", json_string(verdict_kind_name(verdict->kind)));
    if (divination->rival) {
        json_t *both = json_array();
        json_array_append_new(both, targets_json(invocation, verdict, divination->targets));
        json_array_append_new(both, targets_json(invocation, verdict, divination->rival));
        json_object_set_new(object, "candidates", both);
    }
    if (divination->finding == FINDING_NOBODY)
        json_object_set_new(object, "slips", report_texts_json(&divination->slips));
    return object;
}
