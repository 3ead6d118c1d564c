#include "report/values.h"

#include "report/decimals.h"
#include "syntax/expr.h"

#include <string.h>

enum { LONGEST_SHOWN = 200, KEPT_AT_EACH_END = 40 };

const char *report_shortened(Arena *arena, const char *text) {
    const size_t length = strlen(text);
    if (length <= LONGEST_SHOWN) return text;
    int head = KEPT_AT_EACH_END;
    while (!starts_character(text[head])) head++;
    const char *tail = text + length - KEPT_AT_EACH_END;
    while (!starts_character(*tail)) tail++;
    return format_string(arena, "%.*s ... %s", head, text, tail);
}

const char *report_value(Arena *arena, Value value) {
    return report_shortened(arena, value_string(arena, value));
}

const char *report_value_in(Arena *arena, const Program *program, Value value) {
    return report_shortened(arena, decimals_as_in_script(arena, program, value_string(arena, value)));
}

const char *report_target_value(Arena *arena, const Program *program, size_t target, Value value) {
    if ((value_is(value, 0) || value_is(value, 1)) && expr_is_condition(program->targets.items[target]))
        return value.small ? "yes" : "no";
    return report_value_in(arena, program, value);
}

const char *report_everyone(Arena *arena, uint64_t population) {
    if (population == 1) return "the only spectator";
    if (population == 2) return "both spectators";
    return format_string(arena, "all %s spectators", format_count(arena, population));
}
