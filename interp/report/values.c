#include "report/values.h"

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

const char *report_name_value(Arena *arena, const Program *program, size_t slot, Value value) {
    return report_shortened(arena,
                            value_string_as(arena, value, type_in_figures(program->names.items[slot].type)));
}

const char *report_target_value(Arena *arena, const Program *program, size_t target, Value value) {
    return report_shortened(arena, value_string_as(arena, value, program_target_type(program, target)));
}

const char *report_everyone(Arena *arena, uint64_t population) {
    if (population == 1) return "the only spectator";
    if (population == 2) return "both spectators";
    return format_string(arena, "all %s spectators", format_count(arena, population));
}
