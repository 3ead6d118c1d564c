/* Changing bytes seldom leaves a script that compiles, so most tries would never reach derive. This changes
 * numbers, operators and statements too, and keeps at it until the result compiles. */
#include "base/random.h"
#include "fuzz.h"

#include <ctype.h>
#include <string.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer's names. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

enum { MOST_TRIES = 12 };

/* In these, @ stands for the text that is replaced. */
static const char *const for_a_value[] = {"0",
                                          "1",
                                          "2",
                                          "3",
                                          "7",
                                          "9",
                                          "10",
                                          "52",
                                          "99",
                                          "1000",
                                          "2147483648",
                                          "9223372036854775807",
                                          "(2^64)",
                                          "(-@)",
                                          "(1/@)",
                                          "(@/2)",
                                          "(@ + 1)",
                                          "(@ - 1)",
                                          "(@^2)",
                                          "(2^@)",
                                          "(@ mod 3)",
                                          "(@ div 10)",
                                          "(@ < it)",
                                          "it",
                                          "x",
                                          "(@ + x)",
                                          "(@ * it)",
                                          "abs(@)",
                                          "round(@)",
                                          "isqrt(@)",
                                          "sqrt(@)",
                                          "gcd(@, it)",
                                          "max(@, it)",
                                          "prime(@)",
                                          "digits(@)",
                                          "digit_sum(@)",
                                          "digit_root(@)",
                                          "reverse(@)",
                                          "padded(@, 3)",
                                          "number(@)",
                                          "sort(@)",
                                          "sum(@)",
                                          "length(@)",
                                          "first(@)",
                                          "permutations(@)",
                                          "[@, it]",
                                          "(1..@)",
                                          "@[1]",
                                          "\"@\"",
                                          "[i for i in 1..@ where i is odd]",
                                          "(if it is odd then @ else 0)",
                                          "lookup(@, [[1, 2], [2, it]])"};
static const char *const for_an_operator[] = {"+",  "-", "*",  "/",  "^",     " div ", " mod ", "=",
                                              "!=", "<", ">=", "..", " and ", " or ",  " in "};
static const char *const for_a_statement[] = {"",
                                              "@; @",
                                              "if it is odd { @ }",
                                              "if it > 9 { @ } else { negate }",
                                              "repeat 3 { @ }",
                                              "repeat it { @ }",
                                              "while it > 9 { @ }",
                                              "for i in digits(it) { @ }",
                                              "@; halve",
                                              "@; halve; round up",
                                              "@; square",
                                              "@; add digits",
                                              "@; reverse digits",
                                              "@; drop last digit",
                                              "@; take digits(it)",
                                              "@; take sort(it)",
                                              "@; take number(it)",
                                              "@; ask said[] = it mod 4",
                                              "@; ask told = it is odd",
                                              "@; ask told",
                                              "@; require it < 50",
                                              "@; require it mod 3 != 1",
                                              "@; ensure it is whole",
                                              "@; choose more[] in 0..3",
                                              "@; choose y; add y",
                                              "@; given g in 2..9; multiply by g",
                                              "@; think y in integers",
                                              "@; think y in fractions",
                                              "@; choose y in digits(it) where y != 0; subtract y",
                                              "@; choose y in permutations(digits(it)); subtract number(y)",
                                              "@ where it is odd",
                                              "reveal"};

static bool is_in_a_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_in_a_number(char c) {
    return isdigit((unsigned char)c);
}

static bool is_in_an_operator(char c) {
    return c && strchr("+-*/^=<>!", c);
}

static bool is_in_a_statement(char c) {
    return c && !strchr(";\n{}", c);
}

typedef struct Change {
    bool (*is_inside)(char c);
    const char *const *patterns;
    size_t count;
} Change;

static const Change changes[] = {{is_in_a_word, for_a_value, COUNT_OF(for_a_value)},
                                 {is_in_a_number, for_a_value, COUNT_OF(for_a_value)},
                                 {is_in_an_operator, for_an_operator, COUNT_OF(for_an_operator)},
                                 {is_in_a_statement, for_a_statement, COUNT_OF(for_a_statement)}};

static void change_a_piece(Buffer *out, const char *text, size_t size, Change change, Random *random) {
    size_t start = random_below(random, size + 1);
    while (start < size && !change.is_inside(text[start])) start++;
    size_t end = start;
    while (start > 0 && change.is_inside(text[start - 1])) start--;
    while (end < size && change.is_inside(text[end])) end++;
    buffer_add_bytes(out, text, start);
    for (const char *at = change.patterns[random_below(random, change.count)]; *at; at++)
        buffer_add_bytes(out, *at == '@' ? text + start : at, *at == '@' ? end - start : 1);
    buffer_add_bytes(out, text + end, size - end);
}

static const Source *mutant(Arena *arena, const uint8_t *data, size_t size, size_t max_size, Random *random) {
    const size_t kind = random_below(random, COUNT_OF(changes) + 1);
    if (kind == COUNT_OF(changes)) {
        uint8_t *bytes = memcpy(ARENA_ARRAY(arena, uint8_t, size + max_size), data, size);
        return fuzz_source(arena, bytes, LLVMFuzzerMutate(bytes, size, max_size));
    }
    Buffer text = {.arena = arena};
    change_a_piece(&text, (const char *)data, size, changes[kind], random);
    return fuzz_source(arena, buffer_string(&text), text.length < max_size ? text.length : max_size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Arena arena = {0};
    Random random = {seed};
    const Source *script = NULL;
    for (size_t i = 0; i < MOST_TRIES; i++) {
        script = mutant(&arena, data, size, max_size, &random);
        if (program_compile(&arena, script, &(Diagnostics){.arena = &arena})) break;
    }
    size = script->length;
    memcpy(data, script->text, size);
    arena_free(&arena);
    return size;
}
