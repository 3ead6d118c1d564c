#include "property/digit_generator.h"

#include "property/template.h"

static const char *const openings[] = {"think x",
                                       "think x in 0..",
                                       "think x in 98..",
                                       "think x in 1000..; subtract digit_sum(x)",
                                       "think x; multiply by 9",
                                       "think x; tack on @p; multiply by 10"};
/* `d` is a list of digits, and `p` a number near its places. */
static const char *const steps[] = {
    "let d = reverse(d)",
    "let d = d + [@p, 0]",
    "let d = [0] + d",
    "let d = d + digits(x)",
    "let d = digits(x mod 30) + d",
    "let d = d + [x mod 12]",
    "let d = without(d, p)",
    "let d = without(d + [@p], length(d))",
    "let d = d[1..p - 1] + d[p + 1..length(d)]",
    "let d = d[p..length(d) - 1]",
    "let d = d[p + 3..p - 1]",
    "let d = d[length(d) + 2..length(d) + 1] + d",
    "let d = (d + [@p, @p])[1..2]",
    "let d = if x is odd then reverse(d) else d + [1]",
    "choose places[] in 1..length(d); let p = last(places); take d[p]",
    "choose places[] in 1..length(d) where d[last(places)] != 0; let p = last(places); take d[p]",
    "choose picked[] in d; take last(picked)",
    "choose picked[] in d where last(picked) > 0; take last(picked)",
    "let p = length(d) - @p + 2",
    "take first(d)",
    "take last(d)",
    "take abs(x - number(d)); let d = digits(it)",
    "require length(d) > @p",
};
static const char *const endings[] = {
    "reveal [number(d), sum(d), length(d), it]",
    "reveal (number(d) - sum(d)) mod 9 as 0",
    "reveal (number(d) - x) mod 9 as 0",
    "reveal (sum(d) + it) mod 9 as 0",
    "ask r = d; reveal it as 9 - sum(r) mod 9",
    "ask r = d; reveal x as number(r)",
    "ask r = d; reveal x",
    "ask r = sum(d); reveal it",
    "reveal number(d) < 10^length(d) as 1",
    "reveal first(d) > 0 as 1",
};

const char *generate_digit_script(Arena *arena, Random *random) {
    const Vocabulary vocabulary = {.arena = arena, .random = random};
    Buffer out = {.arena = arena};
    buffer_format(&out, "%s; let d = digits(it); let p = 1\n",
                  template_expand(&vocabulary, PICK(random, openings), 0));
    if (random_below(random, 4) == 0) buffer_add(&out, "choose mixed in permutations(d); let d = mixed\n");
    for (uint64_t left = random_below(random, 4); left > 0; left--)
        buffer_format(&out, "%s\n", template_expand(&vocabulary, PICK(random, steps), 0));
    buffer_add(&out, PICK(random, endings));
    return buffer_string(&out);
}
