#include "property/generator.h"

#include "property/digit_generator.h"
#include "property/forgetful_generator.h"
#include "property/template.h"

typedef struct Writer {
    Arena *arena;
    Random *random;
    Buffer out;
    Vocabulary all, known; /* what the spectator may read, and what the performer may */
    Strings secrets;
    int choices, names;
    bool has_cards;
} Writer;

static const char *const small_domains[] = {
    "in 1..9",         "in -4..4",           "in 0..12",
    "from 8 to 21",    "between 95 and 104", "in [1/2, -3, 7/4, 2]",
    "in [2, 3, 5, 8]", "in -7..-1",          "in [0, 0.5, 1, 1.5]",
    "in 0..1",         "in 1..30",
};
static const char *const later_domains[] = {
    "in 1..3",       "in -2..2",    "in [yes, no]",          "in [1/3, -1, 4]", "in 0..@u mod 4",
    "in @w..@w + 2", "in [@n, @k]", "in floor(@v) mod 3..3", "in 1..5",         "in 1..@w mod 4",
};
static const char *const endless_domains[] = {"",        "",        "in 0..", "in integers", "in fractions",
                                              "in -5..", "in 100.."};
static const char *const steps[] = {
    "add @n",
    "add @k",
    "subtract @n",
    "take away @v",
    "multiply by @k",
    "multiply by @d",
    "divide by @d",
    "multiply by @v",
    "divide by @n",
    "double",
    "triple",
    "halve",
    "square",
    "negate",
    "round up",
    "round down",
    "subtract from @k",
    "divide by @d ignoring remainder",
    "keep remainder after dividing by @d",
    "take @n",
    "take @u; add digits",
    "take @u; cast out nines",
    "take @u; reverse digits",
    "drop last digit",
    "tack on @p",
    "let it = @n",
    "triple; halve; round up",
};
static const char *const loops[] = {
    "repeat @p",           "repeat 2 times", "repeat @u mod 3",
    "repeat @w mod 4 - 1", "for turn in @l", "for turn in 1..2",
};
static const char *const whiles[] = {
    "take @u mod 40; while it > 1 { halve; round down }",
    "take @u; while it > 9 { add digits }",
    "take @w mod 7; while it != 3 { let it = (it + @p) mod 6 }",
    "take min(it, 20); while it > @k { subtract @d }",
};

/* A step that can be undone, and how the performer undoes it. */
static const struct {
    const char *step, *before, *after;
} reversible[] = {
    {"add 7", "(", " - 7)"},
    {"multiply by 3", "(", " / 3)"},
    {"subtract from 20", "(20 - ", ")"},
    {"divide by -4", "(-4 * ", ")"},
    {"cube", "root(", ", 3)"},
    {"multiply by 10; add @w mod 10", "(", " div 10)"},
    {"multiply by 5; add 2; halve; round down", "((2 * ", " - 1) div 5)"},
    {"square", "sqrt(", ")"},
    {"add it^2", "isqrt(", ")"},
    {"let it = if it is odd then 2it + 1 else 2it", "(", " div 2)"},
};

static bool chance(const Writer *writer, uint64_t percent) {
    return random_below(writer->random, 100) < percent;
}

static const char *fill(const Writer *writer, const Vocabulary *vocabulary, const char *pattern) {
    return template_expand(vocabulary, pattern, (int)random_below(writer->random, 3));
}

static void line(Writer *writer, const char *pattern) {
    buffer_format(&writer->out, "%s\n", fill(writer, &writer->all, pattern));
}

static const char *new_name(Writer *writer, const char *stem) {
    return format_string(writer->arena, "%s%d", stem, ++writer->names);
}

static void learn(Writer *writer, const char *name, bool is_list, bool is_known) {
    Strings *names = is_list ? &writer->all.lists : &writer->all.numbers;
    ARRAY_PUSH(writer->arena, names, name);
    names = is_list ? &writer->known.lists : &writer->known.numbers;
    if (is_known) ARRAY_PUSH(writer->arena, names, name);
}

static void choose(Writer *writer, const char *verb, const char *domain, bool open) {
    const Vocabulary *vocabulary = open ? &writer->known : &writer->all;
    const char *name = new_name(writer, open ? "g" : "x");
    buffer_format(&writer->out, "%s %s %s", verb, name, fill(writer, vocabulary, domain));
    if (chance(writer, 12)) {
        static const char *const tests[] = {"!= @n", "> @n", "+ @v < 9", "mod 2 = @c", "* @v != @k"};
        buffer_format(&writer->out, " where %s %s", name,
                      fill(writer, vocabulary, PICK(writer->random, tests)));
    }
    buffer_add(&writer->out, "\n");
    learn(writer, name, false, open);
    if (!open) ARRAY_PUSH(writer->arena, &writer->secrets, name);
    writer->choices++;
}

static void ask(Writer *writer) {
    static const char *const answers[] = {"it", "it", "@c", "@n", "floor(it) mod @d", "it div @d"};
    const bool is_list = chance(writer, 12);
    const char *name = new_name(writer, "a");
    line(writer,
         format_string(writer->arena, "ask %s = %s", name, is_list ? "@l" : PICK(writer->random, answers)));
    learn(writer, name, is_list, true);
}

static void block(Writer *writer, const char *opening, const char *repeated, int depth) {
    line(writer, format_string(writer->arena, "%s {", opening));
    for (uint64_t left = 1 + random_below(writer->random, 2); left > 0; left--) {
        if (depth > 0 && chance(writer, 15))
            block(writer, "if @c", repeated, depth - 1);
        else
            line(writer, chance(writer, 8) ? "require @c" : PICK(writer->random, steps));
    }
    if (repeated) line(writer, repeated);
    buffer_add(&writer->out, "}\n");
}

static void compound(Writer *writer) {
    const bool asks = chance(writer, 30), branches = chance(writer, 55);
    const bool chooses = !asks && branches && writer->choices < 3 && chance(writer, 25);
    const char *name = new_name(writer, "s"), *repeated = NULL;
    if (asks) repeated = format_string(writer->arena, "ask %s[] = @c", name);
    if (chooses) repeated = format_string(writer->arena, "choose %s[] in [1, 4]; add last(%s)", name, name);
    block(writer, branches ? "if @c" : PICK(writer->random, loops), repeated, chooses ? 0 : 1);
    if (branches && chance(writer, 50)) block(writer, "else", NULL, 0);
    if (repeated) learn(writer, format_string(writer->arena, "(%s + [1])", name), true, asks);
    writer->choices += chooses;
}

static void deal(Writer *writer) {
    const char *pile = new_name(writer, "a");
    line(writer, format_string(writer->arena,
                               "let card = @u mod 6 + 1; take 1..6; cut @u mod 3; deal into 2 piles\n"
                               "ask %s = pile_of(card, it); gather with pile %s at 1; count off @p\n"
                               "take position(card, it)",
                               pile, pile));
    learn(writer, pile, false, true);
}

static void statement(Writer *writer) {
    const uint64_t kind = random_below(writer->random, 100);
    if (kind < 12 && writer->choices < 3) {
        choose(writer, kind < 4 ? "given" : "choose", PICK(writer->random, later_domains), kind < 4);
    } else if (kind < 26) {
        ask(writer);
    } else if (kind < 33) {
        const char *name = new_name(writer, "y");
        line(writer,
             format_string(writer->arena, chance(writer, 50) ? "remember as %s" : "let %s = @n", name));
        learn(writer, name, false, false);
    } else if (kind < 48) {
        compound(writer);
    } else if (kind < 53) {
        line(writer, kind < 52 ? "require @c" : "ensure @c");
    } else if (kind < 56) {
        line(writer, PICK(writer->random, whiles));
    } else if (kind < 58 && writer->choices < 3) {
        const char *name = new_name(writer, "t");
        line(writer,
             format_string(writer->arena, "choose %s in [\"left\", \"right\"]; if %s = \"left\" { add @k }",
                           name, name));
        writer->choices++;
    } else if (kind < 61 && writer->choices < 2) {
        const char *name = new_name(writer, "m");
        line(writer,
             format_string(writer->arena, "choose %s in permutations([@w, @v, @u]); take number(%s) mod @d",
                           name, name));
        learn(writer, name, true, false);
        writer->choices++;
    } else if (kind < 70 && writer->has_cards) {
        deal(writer);
    } else {
        line(writer, writer->all.has_definitions && kind < 80 ? "stir with @n" : PICK(writer->random, steps));
    }
}

/* Wrong for all, or only for a few. */
static const char *perhaps_spoilt(const Writer *writer, const char *rule) {
    static const char *const flaws[] = {" + 1",  " + (@v = @k)", " * (@v - @k) / (@v - @k)",
                                        " + @c", " mod 97",      " + 0 / (@v - @d)"};
    if (chance(writer, 65)) return rule;
    return format_string(writer->arena, "(%s)%s", rule,
                         fill(writer, &writer->known, PICK(writer->random, flaws)));
}

static void reveal_by_undoing(Writer *writer) {
    line(writer, "remember as start");
    const char *before = "", *after = "";
    for (uint64_t left = 1 + random_below(writer->random, 3); left > 0; left--) {
        const size_t which = random_below(writer->random, COUNT_OF(reversible));
        line(writer, reversible[which].step);
        before = format_string(writer->arena, "%s%s", before, reversible[which].before);
        after = format_string(writer->arena, "%s%s", reversible[which].after, after);
    }
    line(writer, "ask told");
    learn(writer, "told", false, true);
    buffer_format(&writer->out, "reveal start as %s\n",
                  perhaps_spoilt(writer, format_string(writer->arena, "%stold%s", before, after)));
}

static void reveal(Writer *writer) {
    const uint64_t kind = random_below(writer->random, 100);
    if (kind < 35) {
        reveal_by_undoing(writer);
        return;
    }
    if (kind < 90) ask(writer);
    const char *secret = writer->secrets.items[random_below(writer->random, writer->secrets.count)];
    const char *public = fill(writer, &writer->known, "@n");
    if (kind < 55)
        buffer_format(&writer->out, "reveal %s - %s + %s as %s\n", secret, secret, public,
                      perhaps_spoilt(writer, public));
    else if (kind < 65)
        buffer_format(&writer->out, "reveal %s as %s\n", secret, public);
    else if (kind < 80)
        buffer_format(&writer->out, "reveal %s\n", secret);
    else
        line(writer, kind < 86 ? "reveal it + @n, [it > @k, @c]" : "reveal");
}

const char *generate_script(Arena *arena, Random *random, Domains domains) {
    if (domains == DOMAINS_DIGITS) return generate_digit_script(arena, random);
    if (domains == DOMAINS_FORGETFUL) return generate_forgetful_script(arena, random);
    const Vocabulary empty = {.arena = arena, .random = random};
    Writer writer = {.arena = arena, .random = random, .out = {.arena = arena}, .all = empty, .known = empty};
    writer.has_cards = chance(&writer, 6);
    if (writer.has_cards) line(&writer, "use cards");
    if (chance(&writer, 15)) {
        line(&writer, "define twist(a, b) = if a > b then a - b else @d * a + b\n"
                      "define triangle(n) = if n < 1 then 0 else n + triangle(n - 1)\n"
                      "to stir with (n) { let old = it; multiply by @d; add n; subtract old }");
        writer.all.has_definitions = writer.known.has_definitions = true;
    }
    const bool endless = domains == DOMAINS_ENDLESS;
    if (chance(&writer, 10)) choose(&writer, "given", endless ? "in 2.." : "in 2..5", true);
    choose(&writer, "think", endless ? PICK(random, endless_domains) : PICK(random, small_domains), false);
    learn(&writer, "it", false, false);
    for (uint64_t left = random_below(random, 6); left > 0; left--) statement(&writer);
    reveal(&writer);
    return buffer_string(&writer.out);
}
