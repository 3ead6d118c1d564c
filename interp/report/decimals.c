#include "report/decimals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLACES = 12, MOST_DIGITS = 18 };
static const char DIGITS[] = "0123456789";

static bool expr_has_point(const Expr *expr) {
    if (!expr) return false;
    const Span span = expr->span;
    if (expr->kind == EXPR_CONSTANT && value_is_number(expr->value) && span.source)
        return memchr(span.source->text + span.start, '.', span.end - span.start) != NULL;
    for (size_t i = 0; i < expr->parts.count; i++)
        if (expr_has_point(expr->parts.items[i])) return true;
    return false;
}

static bool any_has_point(const Exprs *exprs) {
    for (size_t i = 0; i < exprs->count; i++)
        if (expr_has_point(exprs->items[i])) return true;
    return false;
}

static bool block_has_point(const Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind == STATEMENT_TO && block_has_point(&statement->phrase->body)) return true;
        if (statement->kind == STATEMENT_DEFINE && expr_has_point(statement->function->body)) return true;
        if (expr_has_point(statement->value) || expr_has_point(statement->domain.list) ||
            any_has_point(&statement->arguments) || any_has_point(&statement->rules) ||
            block_has_point(&statement->body) || block_has_point(&statement->otherwise))
            return true;
    }
    return false;
}

static void add_fraction(Buffer *out, uint64_t numerator, uint64_t denominator) {
    char places[MOST_PLACES + 1] = "";
    uint64_t rest = numerator % denominator;
    for (size_t i = 0; i < MOST_PLACES && rest; i++) {
        places[i] = DIGITS[rest * 10 / denominator];
        rest = rest * 10 % denominator;
    }
    if (rest || !*places)
        buffer_format(out, "%" PRIu64 "/%" PRIu64, numerator, denominator);
    else
        buffer_format(out, "%" PRIu64 ".%s", numerator / denominator, places);
}

/* Adds the number that starts here, or else one character, and gives its length. */
static size_t add_next(Buffer *out, const char *at) {
    const size_t above = strspn(at, DIGITS);
    const size_t below = above && at[above] == '/' ? strspn(at + above + 1, DIGITS) : 0;
    const size_t length = above ? above + (below ? below + 1 : 0) : 1;
    const uint64_t denominator = below && below <= MOST_DIGITS ? strtoull(at + above + 1, NULL, 10) : 0;
    if (denominator && above <= MOST_DIGITS)
        add_fraction(out, strtoull(at, NULL, 10), denominator);
    else
        buffer_add_bytes(out, at, length);
    return length;
}

const char *decimals_as_in_script(Arena *arena, const Program *program, const char *text) {
    const char *sign = strstr(text, " = ");
    const char *at = sign ? sign + strlen(" = ") : text;
    if (!strchr(at, '/') || at[strspn(at, "0123456789/-[], ")] || !block_has_point(&program->body))
        return text;
    Buffer out = {.arena = arena};
    buffer_add_bytes(&out, text, (size_t)(at - text));
    while (*at) at += add_next(&out, at);
    return buffer_string(&out);
}
