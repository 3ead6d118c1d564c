/* A name counts as public only if spectators who look alike agree on it. Random scripts are held against
 * running every spectator. */
#include "support/support.h"

#include "run/draw.h"
#include "run/walk.h"

typedef struct Writer {
    Buffer text;
    Random random;
    bool has_phrase;
} Writer;

static const char *pick(Writer *writer, const char *const *options, size_t count) {
    return options[random_below(&writer->random, count)];
}

static const char *value(Writer *writer) {
    static const char *const values[] = {
        "0",
        "1",
        "2",
        "a",
        "a",
        "b",
        "b",
        "m",
        "x",
        "y",
        "it",
        "(a + 1)",
        "(x - 1)",
        "(1 - y)",
        "length(told)",
        "length(told)",
        "sum(told)",
        "peek(1)",
        "sum([i for i in 1..b])",
        "length(open)",
    };
    return pick(writer, values, COUNT_OF(values));
}

static void write_block(Writer *writer, size_t depth);

static void write_statement(Writer *writer, size_t depth) {
    static const char *const simple[] = {"let a = ", "let b = ",      "let a = ",     "take ",
                                         "add ",     "ask told[] = ", "ask told[] = "};
    static const char *const heads[] = {"if 1 = ", "if 1 = ", "repeat ", "for b in 1..", "while a < "};
    const uint64_t kind = random_below(&writer->random, depth > 0 ? 16 : 10);
    if (kind == 0 && random_below(&writer->random, 3) == 0) {
        buffer_add(&writer->text, "given open[] in [1]");
    } else if (kind == 1) {
        buffer_format(&writer->text, "%s %s", writer->has_phrase ? "play" : "take", value(writer));
    } else if (kind < 10) {
        buffer_add(&writer->text, pick(writer, simple, COUNT_OF(simple)));
        buffer_add(&writer->text, value(writer));
    } else {
        const char *head = pick(writer, heads, COUNT_OF(heads));
        buffer_format(&writer->text, "%s%s mod 3 {", head, value(writer));
        if (head[0] != 'w') write_block(writer, depth - 1);
        buffer_add(&writer->text, head[0] == 'w' ? "let a = a + 1 }" : "}");
        if (head[0] == 'i') {
            buffer_add(&writer->text, " else {");
            write_block(writer, 0);
            buffer_add(&writer->text, "}");
        }
    }
    buffer_add(&writer->text, "\n");
}

static void write_block(Writer *writer, size_t depth) {
    for (uint64_t left = random_below(&writer->random, 3 + depth); left > 0; left--)
        write_statement(writer, depth);
}

static const char *random_script(Arena *arena, uint64_t seed) {
    Writer writer = {.text.arena = arena, .random = random_stream(1612, seed)};
    buffer_add(&writer.text, "given m in 0..1; given open[] in [1]; think x in 1..2; choose y in 0..1\n"
                             "let a = 0; let b = 1; ask told[] = 0; define peek(n) = n + a\nto play (b) {");
    write_block(&writer, 1);
    buffer_add(&writer.text, "}\n");
    writer.has_phrase = true;
    write_block(&writer, 2);
    if (seed % 4 == 0) buffer_add(&writer.text, "ask y\n");
    write_block(&writer, 2);
    buffer_add(&writer.text, "reveal x");
    return buffer_string(&writer.text);
}

typedef struct Crowd {
    Arena *arena;
    const Program *program;
    Spectators spectators;
} Crowd;

static bool keep(void *context, const Spectator *spectator) {
    Crowd *crowd = context;
    if (spectator->outcome == OUTCOME_FINISHED)
        ARRAY_PUSH(crowd->arena, &crowd->spectators, spectator_copy(crowd->arena, crowd->program, spectator));
    return true;
}

/* Gives the number of names on which these two differ. */
static size_t compare(const Program *program, const Spectator *a, const Spectator *b) {
    size_t differences = 0;
    for (size_t slot = 0; slot < program->names.count; slot++) {
        if (value_equal(a->names[slot], b->names[slot])) continue;
        const Name *name = &program->names.items[slot];
        if (name->is_public) fail_msg("%s is not public in\n%s", name->name, program->source->text);
        differences++;
    }
    return differences;
}

static void public_names_follow_from_what_is_known(void **state) {
    Arena *arena = *state;
    const Fuel fuel = *UNLIMITED_FUEL;
    size_t differences = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        const ArenaMark mark = arena_mark(arena);
        Diagnostics diagnostics = {.arena = arena};
        Crowd crowd = {
            arena,
            program_compile(arena, support_source(arena, random_script(arena, seed)), &diagnostics),
            {0}};
        if (crowd.program) walk_everyone(crowd.program, &fuel, keep, &crowd);
        const Spectator *const *spectators = crowd.spectators.items;
        for (size_t i = 0; i < crowd.spectators.count; i++)
            for (size_t j = 0; j < i; j++)
                if (spectators_look_alike(crowd.program, spectators[i], spectators[j]))
                    differences += compare(crowd.program, spectators[i], spectators[j]);
        arena_release(arena, mark);
    }
    assert_true(differences > 10000);
}

static void what_the_performer_can_work_out_is_allowed(void **state) {
    static const char *const scripts[] = {
        "think x; ask x; let h = 2x; reveal x as h/2",
        "think x; let h = x; ask r; let h = r; reveal x as h",
        "think x; ask r; take r; double; reveal x as it/2",
        "think x; ask r; repeat 2 { take r; remember as h }; reveal x as h",
        "think x; ask r; let h = 0; while h < r { let h = h + 1 }; reveal x as h",
        "think x; if x > 1 { ask a[] = 1 }; let h = length(a); reveal x as h",
        "think x; let h = 0; repeat 3 { ask a[]; let h = h + last(a) }; reveal x as h/3",
        "think x; ask a = x is odd; if a { given m[] in 1..3 }; reveal x",
        "to copy (n) { take n }; think x; ask r; copy x; copy r; reveal x as it",
        "define f(n) = n + r; think x; ask r; reveal x as f(0)",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) assert_non_null(support_compile(*state, scripts[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(public_names_follow_from_what_is_known),
        ARENA_TEST(what_the_performer_can_work_out_is_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
