/* Numbers as people type them in answer to a question. */
#include "stage/perform/reply.h"

#include "value/number.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

Value reply_constant(Arena *arena, const char *text, const Fuel *fuel) {
    const Source *source = source_of_text(arena, "answer", text);
    Diagnostics diagnostics = {.arena = arena};
    const Expr *expr = program_compile_expression(arena, NULL, REACH_NOTHING, source, &diagnostics);
    Value value = expr ? evaluate(arena, NULL, expr, NULL, fuel) : value_none();
    return value_is_fault(value) ? value_none() : value;
}

/* Below twenty, and the tens; -1 for any other word. */
static int64_t word_value(const char *word) {
    static const char *const units[] = {"zero",    "one",     "two",       "three",    "four",
                                        "five",    "six",     "seven",     "eight",    "nine",
                                        "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                        "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
    static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                       "sixty",  "seventy", "eighty", "ninety"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(word, units[i]) == 0) return (int64_t)i;
    for (size_t i = 0; i < COUNT_OF(tens); i++)
        if (strcmp(word, tens[i]) == 0) return 20 + 10 * (int64_t)i;
    return strcmp(word, "none") == 0 || strcmp(word, "nought") == 0 ? 0 : -1;
}

/* Up to ninety-nine: nobody spells out more. */
static Value number_in_words(Arena *arena, const char *text) {
    size_t length = strcspn(text, " -");
    int64_t first = word_value(arena_string(arena, text, length));
    if (first < 0) return value_none();
    if (!text[length]) return value_small(first);
    int64_t second = word_value(text + length + 1);
    return first >= 20 && second >= 1 && second <= 9 ? value_small(first + second) : value_none();
}

/* The digits at the start, less the commas or spaces between thousands. Moves `text` past them. */
static Value leading_whole(Arena *arena, const char **text) {
    const char *at = *text;
    size_t length = strspn(at, DIGITS);
    if (length == 0) return value_none();
    Buffer digits = {.arena = arena};
    buffer_add_bytes(&digits, at, length);
    bool may_be_grouped = length <= 3 && at[0] != '0';
    for (at += length;
         may_be_grouped && (*at == ',' || *at == ' ') && strspn(at + 1, DIGITS) == 3 && at[4] != '/'; at += 4)
        buffer_add_bytes(&digits, at + 1, 3);
    *text = at;
    return number_parse(arena, digits.bytes, digits.length);
}

static bool is_proper_fraction(Value value) {
    return value_is_number(value) && number_sign(value) > 0 && number_compare(value, value_small(1)) < 0;
}

static Value unsigned_number(Arena *arena, const char *text, const Fuel *fuel) {
    const char *rest = text;
    Value whole = leading_whole(arena, &rest);
    if (value_is_none(whole)) whole = number_in_words(arena, text);
    if (rest == text || !*rest) return value_is_number(whole) ? whole : reply_constant(arena, text, fuel);
    if (strcmp(rest, " and a half") == 0) rest = " 1/2";
    /* What follows the whole part of 3 1/2 or 3½ starts with a digit, or with the first byte of such a sign.
     */
    const char *after_gap = rest + strspn(rest, " ");
    bool is_mixed = strspn(after_gap, DIGITS) > 0 || (unsigned char)*after_gap == 0xC2;
    Value part = is_mixed ? reply_constant(arena, after_gap, fuel) : value_none();
    if (is_proper_fraction(part)) return number_add(arena, whole, part);
    /* A sum such as 6 - 3 is more likely a list gone astray than an answer. */
    return strpbrk(rest, "+-*") ? value_none() : reply_constant(arena, text, fuel);
}

Value reply_number(Arena *arena, const char *text, const Fuel *fuel) {
    static const char *const minus[] = {"-", "−", "–", "minus ", "negative "};
    bool is_negative = false;
    for (size_t i = 0; i < COUNT_OF(minus) && !is_negative; i++) {
        is_negative = strncmp(text, minus[i], strlen(minus[i])) == 0;
        if (is_negative) text += strlen(minus[i]);
    }
    Value number = unsigned_number(arena, text + strspn(text, " +"), fuel);
    if (!value_is_number(number)) return value_none();
    return is_negative ? number_negate(arena, number) : number;
}
