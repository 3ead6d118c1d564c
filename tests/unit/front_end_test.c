/* What a compiled program holds, how places are shown, and the limits on a script's text. */
#include "support/support.h"

#include "base/limits.h"
#include "syntax/embedded.h"
#include "syntax/expr.h"
#include "syntax/nearest.h"

#include <string.h>

static Diagnostics diagnose(Arena *arena, const char *bytes, size_t length) {
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){.name = "test", .text = bytes, .length = length};
    Diagnostics diagnostics = {.arena = arena};
    const Program *program = program_compile(arena, source, &diagnostics);
    assert_true((program == NULL) == (diagnostics.errors > 0));
    return diagnostics;
}

static void assert_refused(Arena *arena, const char *text, const char *words) {
    const Diagnostics diagnostics = diagnose(arena, text, strlen(text));
    assert_int_equal(diagnostics.errors, 1);
    if (!strstr(diagnostics.list.items[0].message, words)) fail_msg("%s", diagnostics.list.items[0].message);
}

static const char *nested(Arena *arena, const char *start, const char *open, const char *middle,
                          const char *close, size_t times) {
    Buffer text = {.arena = arena};
    buffer_add(&text, start);
    buffer_repeat(&text, open, times);
    buffer_add(&text, middle);
    buffer_repeat(&text, close, times);
    buffer_add(&text, "\nreveal");
    return buffer_string(&text);
}

static void limits_are_exact(void **state) {
    static const struct {
        const char *start, *open, *middle, *close;
        size_t most;
        const char *words;
    } limits[] = {
        {"take ", "(", "1", ")", LIMIT_NESTING, "brackets and blocks"},
        {"take 1;", "repeat 1 {", "double", "}", LIMIT_NESTING, "brackets and blocks"},
        {"take ", "1 + ", "1", "", LIMIT_EXPRESSION_DEPTH, "operations on top"},
        {"take ", "-", "1", "", LIMIT_EXPRESSION_DEPTH, "operations on top"},
        {"take 1;", "if it { double } else ", "{ halve }", "", LIMIT_EXPRESSION_DEPTH, "branches"},
        {"take ", "9", "", "", LIMIT_NUMBER_DIGITS, "digits"},
        {"take 1", " ", "", "", LIMIT_SOURCE_BYTES - sizeof "take 1\nreveal" + 1, "longer than"},
        {"take ", "(1 < ", "2", " < 3)", 17, "chained comparisons"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        for (size_t past = 0; past < 2; past++) {
            const char *text = nested(*state, limits[i].start, limits[i].open, limits[i].middle,
                                      limits[i].close, limits[i].most + past);
            if (past)
                assert_refused(*state, text, limits[i].words);
            else
                support_compile(*state, text);
        }
}

static const char *phrase_tower(Arena *arena, size_t height, const char *second) {
    Buffer text = {.arena = arena};
    buffer_add(&text, "to p0 { }\n");
    for (size_t i = 0; i < height; i++) {
        buffer_format(&text, "to p%zu { p%zu", i + 1, i);
        if (second) buffer_format(&text, "%sp%zu", second, i);
        buffer_add(&text, " }\n");
    }
    buffer_format(&text, "take 1; p%zu; reveal", height);
    return buffer_string(&text);
}

static void towers_of_phrases_are_bounded(void **state) {
    support_compile(*state, phrase_tower(*state, LIMIT_CALL_DEPTH, NULL));
    assert_refused(*state, phrase_tower(*state, LIMIT_CALL_DEPTH + 1, NULL), "steps and blocks");
    support_compile(*state, phrase_tower(*state, 16, "; "));
    assert_refused(*state, phrase_tower(*state, 60, "; "), "checking the script");
}

static void errors_stop_at_their_limit(void **state) {
    const char *text = nested(*state, "think x\n", "add 007\n", "", "", 1000);
    assert_int_equal(diagnose(*state, text, strlen(text)).errors, LIMIT_DIAGNOSTICS);
}

static void bytes_that_are_no_text_are_refused(void **state) {
    static const char nul[] = "think x\nsay \"a\0b\"; reveal";
    const Diagnostics diagnostics = diagnose(*state, nul, sizeof nul - 1);
    assert_non_null(strstr(diagnostics.list.items[0].message, "NUL"));
    assert_int_equal(span_position(diagnostics.list.items[0].span).line, 2);
    assert_refused(*state, "\xFF\xFEt", "UTF-8");
    assert_refused(*state, "think x # caf\xE9\nreveal", "UTF-8");
    assert_refused(*state, "think x; reveal \xE2\x80", "UTF-8");
    assert_refused(*state, "{\\rtf1\\ansi think x\\par}", "rich text");
    assert_refused(*state, "", "empty");
}

static const char *first_error(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    diagnostic_print(&out, &diagnose(arena, text, strlen(text)).list.items[0], false);
    return buffer_string(&out);
}

static void places_count_characters_and_marks_count_columns(void **state) {
    assert_string_equal(first_error(*state, "\xEF\xBB\xBFthink 数;\thalf"),
                        "test:1:10: error: there is no step \"half\"\n"
                        "  1 | think 数; half\n"
                        "    |           ^^^^ write \"halve\"\n");
    assert_string_equal(first_error(*state, "think x\r\n\rhalf # \033[2J\r\n"),
                        "test:3:1: error: there is no step \"half\"\n"
                        "  3 | half # \xEF\xBF\xBD[2J\n"
                        "    | ^^^^ write \"halve\"\n");
    assert_true(strlen(first_error(*state, nested(*state, "think x;", "double;", "half", ";double", 500))) <
                400);
}

static void every_way_of_saving_gives_the_same_program(void **state) {
    const Program *program = support_compile(
        *state,
        "\xEF\xBB\xBF\r\n\tTHINK\xC2\xA0OF Gro\xCC\x88ße ;;\rAdd GRÖßE\xE2\x80\x89× 2 \r\nReveal größe");
    assert_int_equal(program->body.count, 3);
    assert_string_equal(expr_string(*state, program->body.items[1]->arguments.items[0]), "größe * 2");
    assert_true(expr_equal(support_expression(*state, NULL, "\"e\xCC\x81\""),
                           support_expression(*state, NULL, "“é”")));
}

static void a_bare_reveal_has_two_readings(void **state) {
    const Program *program = support_compile(*state, "given m; think x, y; reveal; say \"done\"");
    const Program *asking = program->if_no_prediction;
    assert_string_equal(expr_string(*state, program->targets.items[0]), "it");
    assert_int_equal(program->known.count, 1);
    assert_true(asking->asks_result);
    assert_int_equal(asking->targets.count, 2);
    assert_int_equal(asking->names.count, program->names.count);
    assert_string_equal(asking->names.items[asking->known.items[1]].name, "result");
    assert_int_equal(asking->body.items[2]->kind, STATEMENT_ASK);
    assert_null(support_compile(*state, "take 5; reveal")->if_no_prediction);
    assert_null(support_compile(*state, "think x, y; reveal as 5")->if_no_prediction);
    assert_true(support_compile(*state, "think x; double; reveal as result/2")->asks_result);
    asking = support_compile(*state, "think result; double; reveal")->if_no_prediction;
    assert_string_equal(asking->names.items[asking->known.items[0]].name, "final_result");
}

static void a_draft_needs_no_reveal_and_lists_every_step(void **state) {
    Diagnostics diagnostics = {.arena = *state};
    const Source *source = support_source(*state, "to double { add it }; to wait { }; define f(n) = n");
    const Program *draft = program_compile_draft(*state, source, &diagnostics);
    const Program *empty = program_compile_draft(*state, support_source(*state, ""), &diagnostics);
    assert_null(draft->reveal);
    assert_int_equal(empty->phrases.count, 39);
    assert_int_equal(draft->phrases.count, empty->phrases.count + 1);
    assert_int_equal(draft->functions.count, 1);
}

static void every_module_compiles(void **state) {
    assert_true(standard_library.count > 1);
    for (size_t i = 0; i < standard_library.count; i++) {
        const char *path = standard_library.items[i].path;
        if (strcmp(path, "prelude.trick") != 0)
            support_compile(*state,
                            format_string(*state, "use %.*s; take 1; reveal", (int)strcspn(path, "."), path));
    }
}

static void a_lone_expression_reads_only_what_is_known(void **state) {
    static const char *const wrong[] = {"x", "it", "r +", "", "r; r", "r }", "f(r)"};
    const Program *program = support_compile(*state, "define f(n) = n; think x; ask r; reveal");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Diagnostics diagnostics = {.arena = *state};
        assert_null(program_compile_expression(*state, program, REACH_KNOWN, support_source(*state, wrong[i]),
                                               &diagnostics));
        assert_int_equal(diagnostics.errors, 1);
    }
}

static void only_near_words_are_suggested(void **state) {
    (void)state;
    Nearest nearest = {.typed = "trpile"};
    nearest_offer(&nearest, "halve");
    assert_null(nearest.word);
    nearest_offer(&nearest, "triples");
    nearest_offer(&nearest, "triple");
    nearest_offer(&nearest, "treble");
    assert_string_equal(nearest.word, "triple");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(limits_are_exact),
        ARENA_TEST(towers_of_phrases_are_bounded),
        ARENA_TEST(errors_stop_at_their_limit),
        ARENA_TEST(bytes_that_are_no_text_are_refused),
        ARENA_TEST(places_count_characters_and_marks_count_columns),
        ARENA_TEST(every_way_of_saving_gives_the_same_program),
        ARENA_TEST(a_bare_reveal_has_two_readings),
        ARENA_TEST(a_draft_needs_no_reveal_and_lists_every_step),
        ARENA_TEST(every_module_compiles),
        ARENA_TEST(a_lone_expression_reads_only_what_is_known),
        cmocka_unit_test(only_near_words_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
