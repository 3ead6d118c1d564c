/* Encodings, quotes, and signs that the language does not have. */
#include "grammar/mistakes.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "syntax/nearest.h"

#include <string.h>
#include <utf8proc.h>

static const WordHint stray_signs[] = {
    {"**", "a power is written \"x^2\""},
    {"// /*", "a comment starts with \"#\", and \"div\" divides and rounds down"},
    {"&& &", "write \"and\""},
    {"||", "write \"or\""},
    {"|", "write \"abs(x)\" for the size of a number, or \"or\" between conditions"},
    {"<>", "write \"!=\""},
    {"=>", "write \">=\""},
    {"=<", "write \"<=\""},
    {":=", "write \"let y = ...\""},
    {"+= -= *= /=", "write a step, such as \"add 3\", or \"let y = y + 3\""},
    {"-> →", "write \";\" between steps, and \"gives\" in an example"},
    {"... …", "a range has two dots: \"1..9\""},
    {"' ‘ ’ ` ´ „ « » ” ″", "text goes between straight double quotes: \"like this\""},
    {"— ‐ ‑ ‒", "write \"-\""},
    {"∗ ⋅ ∙ ✕ ✖", "write \"*\""},
    {"∕ ⁄ \\", "write \"/\""},
    {"√", "write \"sqrt(x)\""},
    {"∈", "write \"in\""},
    {"∞", "a range with no end is written \"1..\""},
    {"$ £ € ¥ °", "write the number alone, without its unit"},
    {"•", "remove the bullet; between two numbers, write \"*\""},
    {"?", "a question goes in quotes: ask r \"What did you get?\""},
    {"!", "remove it; write \"not\" to deny a condition, and \"product(1..n)\" for a factorial"},
    {"{", "a list goes in square brackets: \"[1, 2, 3]\""},
};

static const char RICH_TEXT_MARK[] = "{\\rtf";
static const char SAVE_AGAIN[] = "save it again as plain text, with the encoding UTF-8";

static bool refuse(const Source *source, size_t at, Diagnostics *diagnostics, const char *message,
                   const char *hint) {
    diagnostics_error(diagnostics, (Span){source, (uint32_t)at, (uint32_t)at + 1}, message, hint);
    return false;
}

bool check_encoding(const Source *source, Diagnostics *diagnostics) {
    const uint8_t *text = (const uint8_t *)source->text;
    if (source->length > LIMIT_SOURCE_BYTES)
        return refuse(source, 0, diagnostics,
                      format_string(diagnostics->arena, "the script is longer than %s bytes",
                                    format_count(diagnostics->arena, LIMIT_SOURCE_BYTES)),
                      "use a loop, or move definitions to a file of their own");
    if (strncmp(source->text, RICH_TEXT_MARK, strlen(RICH_TEXT_MARK)) == 0)
        return refuse(source, 0, diagnostics, "the script is saved as rich text", SAVE_AGAIN);
    for (size_t at = 0; at < source->length;) {
        int32_t character = text[at];
        const utf8proc_ssize_t size =
            character < 0x80
                ? 1
                : utf8proc_iterate(text + at, (utf8proc_ssize_t)(source->length - at), &character);
        if (size < 0) return refuse(source, at, diagnostics, "the script is not saved as UTF-8", SAVE_AGAIN);
        if (character == 0)
            return refuse(source, at, diagnostics, "the script holds a NUL byte, so it is not UTF-8 text",
                          SAVE_AGAIN);
        at += (size_t)size;
    }
    return true;
}

static Diagnostic unclosed_text(const Mistake *mistake, Span span) {
    const char *text = span_text(mistake->arena, span);
    const bool is_straight = text[0] == '"';
    const bool is_mixed = strstr(text, is_straight ? "”" : "\"") != NULL;
    uint32_t size = 0;
    first_character(span, &size);
    span.end = span.start + size;
    return error_at(span, "this quote is never closed",
                    format_string(mistake->arena,
                                  is_mixed
                                      ? "text ends at the kind of quote that opened it, so end it with %s"
                                      : "end the text with %s on the same line",
                                  is_straight ? "\"" : "”"));
}

static Diagnostic percent(const Mistake *mistake) {
    const Token *before = mistake_token(mistake, -1);
    const Token *sign = mistake_token(mistake, 0);
    const int after = mistake_token(mistake, 1)->kind;
    if (before->kind != TOKEN_NUMBER || after == TOKEN_NUMBER || after == TOKEN_NAME ||
        after == TOKEN_OPEN_ROUND)
        return error_at(sign->span, "there is no \"%\" sign", "write \"mod\" for a remainder");
    const char *number = span_excerpt(mistake->arena, before->span);
    return error_at(span_join(before->span, sign->span), "a percentage does not say what it is a part of",
                    format_string(mistake->arena, "write \"it * %s/100\" for %s%% of the running number",
                                  number, number));
}

static Diagnostic full_stop(const Mistake *mistake) {
    const Token *stop = mistake_token(mistake, 0);
    const bool is_last = mistake_token(mistake, 1)->kind == TOKEN_END;
    return error_at(stop->span, "a statement does not end with a full stop",
                    is_last ? "remove it" : "separate steps with \";\", or give each its own line");
}

static const char *colon_hint(const Mistake *mistake) {
    const char *form = statement_form(&mistake->tokens[0]);
    if (form) return format_string(mistake->arena, "write: %s", form);
    return mistake_token(mistake, 1)->kind == TOKEN_END ? "a block goes between \"{\" and \"}\""
                                                        : "write \"/\" to divide";
}

/* Full-width brackets and the like have a plain twin. */
static const char *plain_twin_hint(Arena *arena, const char *sign) {
    const char *twin = unicode_plain_forms(arena, sign);
    const bool is_plain = strcmp(twin, sign) != 0 && twin[0] > ' ' && twin[0] < 0x7F;
    return is_plain ? format_string(arena, "write \"%s\"", twin) : NULL;
}

static Diagnostic unknown_sign(const Mistake *mistake, Span span) {
    Arena *arena = mistake->arena;
    uint32_t size = 0;
    const int32_t character = first_character(span, &size);
    const utf8proc_category_t category = utf8proc_category(character);
    if (category >= UTF8PROC_CATEGORY_ZL && category <= UTF8PROC_CATEGORY_CO)
        return error_at(
            span, format_string(arena, "there is an invisible character here, U+%04X", (unsigned)character),
            "delete it, or type the line again");
    const char *sign = span_excerpt(arena, span);
    const char *message = format_string(arena, "\"%s\" has no meaning here", sign);
    if (character == ':' && span.end - span.start == 1) return error_at(span, message, colon_hint(mistake));
    if (category == UTF8PROC_CATEGORY_ND)
        return error_at(span, message, "write numbers with the digits 0 to 9");
    const char *hint = word_hint(stray_signs, COUNT_OF(stray_signs), sign);
    return error_at(span, message, hint ? hint : plain_twin_hint(arena, sign));
}

Diagnostic stray_character(const Mistake *mistake) {
    const Token *token = mistake_token(mistake, 0);
    if (token->kind == TOKEN_OPEN_TEXT) return unclosed_text(mistake, token->span);
    if (token->kind != TOKEN_STRAY) return (Diagnostic){0};
    if (token_is(token, "%")) return percent(mistake);
    return token_is(token, ".") ? full_stop(mistake) : unknown_sign(mistake, token->span);
}
