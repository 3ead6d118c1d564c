/* The rule of an order, read from text in which the answer may have any name. */
#include "grammar/parse.h"
#include "stage/invent/invention.h"
#include "syntax/expr.h"

#include <string.h>

static bool is_new_name(const void *context, const Expr *expr) {
    (void)context;
    return expr->kind == EXPR_NAME && strcmp(expr->variable.name, "it") != 0;
}

static const Program *asking_for(Arena *arena, const char *answer) {
    const char *text =
        format_string(arena, "think %s; ask %s; reveal", strcmp(answer, "x") == 0 ? "n" : "x", answer);
    const Source *source = source_of_text(arena, "invented", text);
    return program_compile(arena, source, &(Diagnostics){.arena = arena});
}

bool invention_read_rule(Arena *arena, const Source *rule, Order *order, Diagnostics *diagnostics) {
    const Expr *name =
        expr_find(parse_expression(arena, rule, &(Diagnostics){.arena = arena}), is_new_name, NULL);
    order->answer = name ? name->variable.name : "r";
    const Program *program = asking_for(arena, order->answer);
    if (!program) {
        order->answer = "r";
        program = asking_for(arena, order->answer);
    }
    order->rule = program_compile_expression(arena, program, REACH_KNOWN, rule, diagnostics);
    return order->rule != NULL;
}
