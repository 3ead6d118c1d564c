/* Values on the command line: `x=6`. */
#include "base/unicode.h"
#include "cli/command.h"

#include <string.h>

static bool is_allowed(const Indices *allowed, size_t slot) {
    for (size_t i = 0; i < allowed->count; i++)
        if (allowed->items[i] == slot) return true;
    return false;
}

static const char *allowed_names(Arena *arena, const Program *program, const Indices *allowed) {
    if (!allowed->count) return "this script takes none";
    Buffer out = {.arena = arena};
    buffer_add(&out, "this script takes ");
    for (size_t i = 0; i < allowed->count; i++) {
        buffer_add_separator(&out, i, allowed->count);
        buffer_add(&out, program->names.items[allowed->items[i]].name);
    }
    return buffer_string(&out);
}

/* The shell takes the quotes off hand="left", so words that are no expression count as text. */
static bool is_words(const char *text) {
    const bool starts_with_letter = (*text | 0x20) >= 'a' && (*text | 0x20) <= 'z';
    return (starts_with_letter || (unsigned char)*text >= 0xC3) && !strpbrk(text, "\"()[]+*/^=");
}

static Value read_value(Invocation *invocation, const char *name, const char *text) {
    Arena *arena = invocation->arena;
    const Source *source = source_of_text(arena, name, text);
    Diagnostics diagnostics = {.arena = arena};
    const Expr *expr = program_compile_expression(arena, NULL, REACH_NOTHING, source, &diagnostics);
    if (!expr && is_words(text)) return value_text(text);
    if (!expr) {
        invocation_report(invocation, &diagnostics);
        return value_none();
    }
    const Fuel fuel = invocation_fuel(invocation);
    const Value value = evaluate(arena, NULL, expr, NULL, &fuel);
    if (!value_is_fault(value)) return value;
    invocation_error(invocation, "%s=%s has no value: %s", name, text, fault_cause(arena, value.fault));
    return value_none();
}

static bool refuse(Invocation *invocation, const char *message, const char *hint) {
    invocation_error_at(invocation, (Span){0}, message, hint);
    return false;
}

static bool bind_one(Invocation *invocation, const Program *program, const Indices *allowed,
                     const char *operand, Value *values) {
    Arena *arena = invocation->arena;
    const char *names = allowed_names(arena, program, allowed);
    const char *sign = strchr(operand, '=');
    if (!sign || sign == operand || !sign[1])
        return refuse(invocation,
                      format_string(arena, "\"%s\" should be NAME=VALUE, with no spaces", operand), names);
    const char *name = unicode_lower(arena, operand, (size_t)(sign - operand));
    size_t slot = 0;
    if (!program_find_name(program, name, &slot) || !is_allowed(allowed, slot))
        return refuse(invocation,
                      format_string(arena, "`%s` takes no value for \"%s\"", invocation->command->name, name),
                      names);
    if (!value_is_none(values[slot]))
        return refuse(invocation, format_string(arena, "\"%s\" is given twice", name),
                      program->names.items[slot].repeated
                          ? format_string(arena, "give them as one list: %s=[1,2,3]", name)
                          : NULL);
    values[slot] = read_value(invocation, name, sign + 1);
    return !value_is_none(values[slot]);
}

Value *invocation_bindings(Invocation *invocation, const Program *program, const Indices *allowed) {
    Value *values = ARENA_ARRAY(invocation->arena, Value, program->names.count);
    for (size_t i = 0; i < invocation->operands.count; i++)
        if (!bind_one(invocation, program, allowed, invocation->operands.items[i], values)) return NULL;
    invocation->operands.count = 0;
    return values;
}
