#include "property/forgetful_generator.h"

#include "property/template.h"

enum { MOST_STATEMENTS = 4 };

static const char OPENING[] = "let a = 0; let b = 1; think x in 0..2; choose s[] in 0..1\n"
                              "define peek(n) = n + b\n"
                              "define total(n) = n + sum(s)\n"
                              "to stir (n) { choose s[] in 0..2; let it = (it + n * last(s)) mod 3 }\n"
                              "to shade { let a = a + 1; choose s[] in 0..1; take (a + last(s)) mod 2 }\n";

/* Each reads or hides a value in its own way. */
static const char *const STATEMENTS[] = {
    "choose s[] in 0..2; take (it + last(s)) mod 3",
    "think s[] in 0..1",
    "choose s[] in 0..2 where last(s) != @v mod 3",
    "choose s[] in 0..@v mod 3 where last(s) > 0",
    "choose s[] in [@v mod 2, 2]; let b = last(s)",
    "choose s[] in 0..1; let a = (@v + last(s)) mod 2",
    "let a = @v mod 2",
    "let b = last(s)",
    "take peek(@v) mod 3",
    "take total(it) mod 2",
    "take length(s) mod 2",
    "take s[1]",
    "stir @v mod 3",
    "shade",
    "ask told[] = @v mod 2",
    "require @v != 2",
    "ensure @v + @v < 4",
    "if @v = 1 { let a = 2 }",
    "if @v = 1 { let b = 2 } else { let b = 0 }",
    "if @v = 1 { choose s[] in 0..1 }",
    "repeat @v mod 3 { take (it + a) mod 3; choose s[] in 0..1; let a = last(s) }",
    "repeat @v mod 2 { let b = 0 }",
    "for i in [@v, @v] { choose s[] in 0..1; take (it + i * last(s)) mod 3 }",
    "for b in 1..@v mod 3 { stir 1 }",
    "while a < 2 { choose s[] in 1..2; take (it + b) mod 3; let a = a + last(s) }",
};
static const char *const ENDINGS[] = {"ask r = @v; reveal @v", "reveal it",
                                      "given g in 0..1; choose y in 0..1; reveal @v + y as g",
                                      "choose y in 0..1; ask r = y; reveal last(s)"};

const char *generate_forgetful_script(Arena *arena, Random *random) {
    static const char *const names[] = {"it", "it", "a", "b", "x"};
    Vocabulary vocabulary = {.arena = arena, .random = random};
    for (size_t i = 0; i < COUNT_OF(names); i++) ARRAY_PUSH(arena, &vocabulary.numbers, names[i]);
    Buffer out = {.arena = arena};
    buffer_add(&out, OPENING);
    for (uint64_t left = 2 + random_below(random, MOST_STATEMENTS); left > 0; left--)
        buffer_format(&out, "%s\n", template_expand(&vocabulary, PICK(random, STATEMENTS), 0));
    buffer_add(&out, template_expand(&vocabulary, PICK(random, ENDINGS), 0));
    return buffer_string(&out);
}
